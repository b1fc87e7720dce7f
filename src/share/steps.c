#include "share/steps.h"

#include "formats/xml/assembly.h"
#include "formats/xml/merge.h"

/* Each step keeps two scenes, whose lists of parts are their own. */
#define MOST_STEPS 2000U
#define MOST_LISTED_PARTS 100000U

static void
clear_step (gpointer data)
{
  const MtStep *step = data;

  g_free ((char *) step->person);
  g_free ((char *) step->label);
  mt_scene_unref ((MtScene *) step->before);
  mt_scene_unref ((MtScene *) step->after);
}

static void
release_step (gpointer step)
{
  g_rc_box_release_full (step, clear_step);
}

MtSteps *
mt_steps_new (const MtSteps *earlier)
{
  MtSteps *steps = g_ptr_array_new_full (earlier ? earlier->len + 1 : 0, release_step);

  for (guint i = 0; earlier && i < earlier->len; i++)
    g_ptr_array_add (steps, g_rc_box_acquire (earlier->pdata[i]));
  return steps;
}

/* The index of the person's last such step below @end, or -1. */
static int
find (const MtSteps *steps, int end, const char *person, gboolean is_redo)
{
  while (end-- > 0) {
    const MtStep *step = steps->pdata[end];

    if ((step->kind == MT_STEP_UNDO) == is_redo && g_str_equal (step->person, person))
      return end;
  }

  return -1;
}

/* The one before that at @index, if they are of one gesture; or -1. */
static int
find_earlier (const MtSteps *steps, int index)
{
  const MtStep *step = steps->pdata[index];
  const int earlier = step->gesture != 0 ? find (steps, index, step->person, FALSE) : -1;

  return earlier >= 0 && ((const MtStep *) steps->pdata[earlier])->gesture == step->gesture
           ? earlier
           : -1;
}

void
mt_steps_add (MtSteps *steps, MtStep step)
{
  const MtStep *last = steps->len > 0 ? steps->pdata[steps->len - 1] : NULL;
  const gboolean goes_on = last && step.gesture != 0 && step.gesture == last->gesture &&
                           last->after == step.before && g_str_equal (last->person, step.person);
  const guint most =
    CLAMP (MOST_LISTED_PARTS / (mt_scene_count_parts (step.after) + 1), 100, MOST_STEPS);
  MtStep copy = { step.kind,
                  g_strdup (step.person),
                  g_strdup (step.label),
                  step.gesture,
                  mt_scene_ref (goes_on ? last->before : step.before),
                  mt_scene_ref (step.after) };

  if (goes_on)
    g_ptr_array_remove_index (steps, steps->len - 1);
  while (step.kind == MT_STEP_EDIT && mt_steps_get_label (steps, step.person, TRUE))
    mt_steps_forget (steps, step.person, TRUE);

  g_ptr_array_add (steps, g_rc_box_dup (sizeof copy, &copy));
  if (steps->len > most)
    g_ptr_array_remove_range (steps, 0, steps->len - most);
}

const char *
mt_steps_get_label (const MtSteps *steps, const char *person, gboolean is_redo)
{
  const int index = find (steps, (int) steps->len, person, is_redo);

  return index >= 0 ? ((const MtStep *) steps->pdata[index])->label : NULL;
}

/* Nothing takes an attempt back. */
static xmlDoc *
write_without_attempts (const MtScene *scene, const char *path)
{
  xmlDoc *document = mt_assembly_to_document (scene, path);

  mt_xml_remove (mt_xml_find_child (xmlDocGetRootElement (document), "exercise"));
  return document;
}

/* All that the poses set a joint to, as one text. */
static char *
list_values (xmlDoc *document, const char *joint)
{
  GString *values = g_string_new (NULL);

  for (xmlNode *node = xmlDocGetRootElement (document); node; node = mt_xml_next_element (node))
    if (mt_xml_is (node, "set") && g_strcmp0 (mt_xml_get (node, "joint"), joint) == 0)
      g_string_append_printf (values, "%s;", mt_xml_get (node, "value"));

  return g_string_free (values, FALSE);
}

/* A value that someone has set since would mean something else along the earlier axis. */
static gboolean
check_values_keep_sense (const MtStep *step, xmlDoc *after, xmlDoc *now, GError **error)
{
  for (guint i = 0; i < mt_scene_count_parts (step->after); i++) {
    const MtPart *part = mt_scene_part_at (step->after, i);
    const MtPart *old = mt_scene_get_part (step->before, part->id);

    if (!old || !mt_part_moves (part) ||
        (old->joint.type == part->joint.type &&
         mt_vec3_distance (old->joint.axis, part->joint.axis) < 1e-6))
      continue;

    g_autofree char *then = list_values (after, part->joint.name);
    g_autofree char *present = list_values (now, part->joint.name);

    if (!g_str_equal (then, present))
      return mt_refuse (error, _ ("“%s” has been changed since."), part->joint.name);
  }

  return TRUE;
}

gboolean
mt_steps_reverse (const MtSteps *steps, const char *person, gboolean is_redo, xmlDoc *now,
                  const char *path, GError **error)
{
  for (int i = find (steps, (int) steps->len, person, is_redo); i >= 0;
       i = find_earlier (steps, i)) {
    const MtStep *step = steps->pdata[i];
    g_autoptr (xmlDoc) before = write_without_attempts (step->before, path);
    g_autoptr (xmlDoc) after = write_without_attempts (step->after, path);

    if (!check_values_keep_sense (step, after, now, error))
      return FALSE;
    /* NOLINTNEXTLINE(readability-suspicious-call-argument): it is made in reverse. */
    if (!mt_xml_merge (now, after, before, error))
      return FALSE;
  }

  return TRUE;
}

void
mt_steps_forget (MtSteps *steps, const char *person, gboolean is_redo)
{
  for (int i = find (steps, (int) steps->len, person, is_redo); i >= 0;) {
    const int earlier = find_earlier (steps, i);

    g_ptr_array_remove_index (steps, (guint) i);
    i = earlier;
  }
}
