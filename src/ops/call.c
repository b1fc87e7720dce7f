#include "ops/call.h"

#include "base/formula.h"
#include "base/user.h"
#include "edit/attempts.h"
#include "edit/dimensions.h"
#include "edit/follow-features.h"
#include "model/dimensions.h"
#include "model/ids.h"
#include "model/poses.h"
#include "model/scene-timeline.h"
#include "model/solids.h"

MtCall *
mt_call_new (const MtOperation *operation)
{
  MtCall *call = g_new (MtCall, 1);

  *call = (MtCall){
    .operation = operation,
    .values =
      g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) g_ptr_array_unref),
    .text = g_string_new (NULL),
    .json = json_object_new (),
    .warnings = mt_warnings_new (),
  };
  return call;
}

void
mt_call_free (MtCall *call)
{
  g_hash_table_unref (call->values);
  g_clear_pointer (&call->scene, mt_scene_unref);
  g_free (call->path);
  g_clear_pointer (&call->host, mt_host_free);
  g_string_free (call->text, TRUE);
  json_object_unref (call->json);
  g_ptr_array_unref (call->warnings);
  g_free (call);
}

void
mt_call_add_value (MtCall *call, const MtParameter *parameter, const char *text)
{
  if (!mt_call_has (call, parameter->name))
    g_hash_table_insert (call->values, (gpointer) parameter->name,
                         g_ptr_array_new_null_terminated (1, g_free, TRUE));

  g_ptr_array_add (g_hash_table_lookup (call->values, parameter->name), g_strdup (text));
}

static gboolean
check_values (const MtCall *call, GError **error)
{
  for (const MtParameter *parameter = call->operation->parameters; parameter->name; parameter++)
    for (guint i = 0; i < mt_call_count (call, parameter->name); i++)
      if (!mt_parameter_check (parameter, mt_call_text_at (call, parameter->name, i), call->scene,
                               error))
        return FALSE;

  return TRUE;
}

/* An attempt is named by its command, and its parts or joints. */
static gboolean
note_attempt (MtCall *call, const MtScene *start, GError **error)
{
  g_autoptr (GString) command = g_string_new (call->operation->name);
  g_autofree char *who = call->who ? g_strdup (call->who) : mt_user_get_name ();

  for (const MtParameter *parameter = call->operation->parameters; parameter->name; parameter++)
    for (guint i = 0;
         (parameter->type == MT_PARAMETER_PART || parameter->type == MT_PARAMETER_JOINT) &&
         i < mt_call_count (call, parameter->name);
         i++)
      g_string_append_printf (command, " %s", mt_call_text_at (call, parameter->name, i));

  call->has_edited = mt_call_edit (
    call, mt_edit_note_attempt (
            call->is_no ? start : call->scene, who, command->str,
            call->is_no ? json_object_get_string_member (call->json, "reason") : NULL, error));
  return call->has_edited;
}

/* What becomes of an edit that has run on an exercise. */
static gboolean
practise (MtCall *call, const MtScene *start, GError **error)
{
  if (call->operation->practice == MT_PRACTICE_ATTEMPT)
    return note_attempt (call, start, error);
  if ((call->operation->practice == MT_PRACTICE_MOVE && !mt_call_has (call, "scale")) ||
      !call->has_edited)
    return TRUE;

  call->has_edited = FALSE;
  return mt_refuse (error, _ ("In an exercise, parts are only moved and joined."));
}

gboolean
mt_call_run (MtCall *call, GError **error)
{
  const MtOperation *operation = call->operation;
  const gboolean may_edit =
    operation->robot == MT_ROBOT_EDITED || operation->robot == MT_ROBOT_CREATED;
  g_autoptr (MtScene) start = call->scene ? mt_scene_ref (call->scene) : NULL;
  g_autofree char *solids =
    operation->tests_collisions && !call->is_quiet ? mt_scene_describe_solids (start) : NULL;

  if (solids)
    mt_warn_at (call->warnings, NULL, 0, "%s", solids);

  g_autoptr (MtCancelScope) scope = mt_progress_enter (&call->progress);
  const gboolean needs_solids = operation->robot == MT_ROBOT_READ && !operation->takes_failures;
  const gboolean is_practice =
    operation->robot == MT_ROBOT_EDITED && start && mt_scene_get_goal (start);
  gboolean ran =
    (!needs_solids || mt_scene_check_built (start, error)) &&
    (!is_practice || operation->practice != MT_PRACTICE_ATTEMPT ||
     mt_call_check_absent (call, "dry-run", _ ("In an exercise, every attempt counts."), error)) &&
    check_values (call, error) && operation->run (call, error);

  call->has_edited = ran && may_edit && !call->is_no && call->scene != start;
  if (call->has_edited && start) {
    mt_scene_warn_of_lost_columns (start, call->scene, call->warnings);
    mt_scene_warn_of_lost_formulas (start, call->scene, call->warnings);
    mt_scene_warn_of_broken_mates (start, call->scene, call->warnings);
  }
  ran = ran && (!is_practice || practise (call, start, error));
  if (ran && call->has_edited && !mt_call_has (call, "dry-run"))
    return TRUE;

  if (call->has_edited)
    mt_call_say (call, "%s", _ ("This was a dry run: nothing was saved."));

  g_clear_pointer (&call->scene, mt_scene_unref);
  call->scene = g_steal_pointer (&start);
  return ran;
}

GStrv
mt_call_to_words (const MtCall *call)
{
  g_autoptr (GStrvBuilder) words = g_strv_builder_new ();

  g_strv_builder_add (words, call->operation->name);
  for (const MtParameter *option = call->operation->parameters; option->name; option++) {
    g_autofree char *name = mt_parameter_spell (option);

    for (guint i = 0; !(option->flags & MT_POSITIONAL) && i < mt_call_count (call, option->name);
         i++) {
      g_autofree char *word = g_strjoin (
        "=", name,
        option->type != MT_PARAMETER_SWITCH ? mt_call_text_at (call, option->name, i) : NULL, NULL);

      g_strv_builder_add (words, word);
    }
  }

  g_strv_builder_add (words, "--");
  for (const MtParameter *argument = call->operation->parameters; argument->flags & MT_POSITIONAL;
       argument++)
    for (guint i = 0; i < mt_call_count (call, argument->name); i++)
      g_strv_builder_add (words, mt_call_text_at (call, argument->name, i));

  return g_strv_builder_end (words);
}

void
mt_call_reset (MtCall *call)
{
  g_clear_pointer (&call->scene, mt_scene_unref);
  g_ptr_array_set_size (call->warnings, 0);
  g_string_truncate (call->text, 0);
  json_object_unref (call->json);
  call->json = json_object_new ();
  call->is_no = call->has_edited = FALSE;
}

guint
mt_call_count (const MtCall *call, const char *name)
{
  const GPtrArray *texts = g_hash_table_lookup (call->values, name);

  return texts ? texts->len : 0;
}

gboolean
mt_call_has (const MtCall *call, const char *name)
{
  return g_hash_table_contains (call->values, name);
}

guint
mt_call_count_given (const MtCall *call, const char *names)
{
  g_auto (GStrv) list = g_strsplit (names, " ", -1);
  guint count = 0;

  for (char **name = list; *name; name++)
    count += mt_call_has (call, *name);

  return count;
}

const char *
mt_call_text (const MtCall *call, const char *name)
{
  return mt_call_text_at (call, name, 0);
}

const char *
mt_call_text_at (const MtCall *call, const char *name, guint index)
{
  const GPtrArray *texts = g_hash_table_lookup (call->values, name);

  return texts && index < texts->len ? g_ptr_array_index (texts, index) : NULL;
}

/* Of a value that was given. */
static const MtParameter *
get_parameter (const MtCall *call, const char *name)
{
  const MtParameter *parameter = call->operation->parameters;

  while (!g_str_equal (parameter->name, name))
    parameter++;

  return parameter;
}

GStrv
mt_call_formulas (const MtCall *call, const char *name)
{
  return mt_call_has (call, name) ? mt_formula_split (mt_call_text (call, name), ',') : NULL;
}

guint
mt_call_numbers (const MtCall *call, const char *name, guint index, double *numbers)
{
  const char *text = mt_call_text_at (call, name, index);

  if (!text || !(get_parameter (call, name)->flags & MT_FORMULAS))
    return text ? mt_parameter_read_numbers (text, numbers) : 0;

  g_auto (GStrv) formulas = mt_formula_split (text, ',');
  guint count = 0;

  while (formulas[count] && mt_dimensions_evaluate (mt_scene_get_dimensions (call->scene),
                                                    formulas[count], &numbers[count], NULL))
    count++;
  return count;
}

double
mt_call_number (const MtCall *call, const char *name, double usual)
{
  double numbers[MT_MOST_NUMBERS];

  return mt_call_numbers (call, name, 0, numbers) == 1 ? numbers[0] : usual;
}

MtVec3
mt_call_vec3 (const MtCall *call, const char *name, MtVec3 usual)
{
  double numbers[MT_MOST_NUMBERS];

  return mt_call_numbers (call, name, 0, numbers) == 3
           ? mt_vec3 (numbers[0], numbers[1], numbers[2])
           : usual;
}

MtPlacement
mt_call_placement (const MtCall *call, MtPlacement usual)
{
  const MtVec3 degrees = mt_call_vec3 (call, "rotate", MT_VEC3_ZERO);

  return (MtPlacement){ mt_call_vec3 (call, "at", usual.at),
                        mt_call_has (call, "rotate") ? mt_vec3_scale (degrees, mt_radians (1))
                                                     : usual.rotate };
}

int
mt_call_choice (const MtCall *call, const char *name, int usual)
{
  return mt_call_has (call, name)
           ? mt_parameter_read_choice (get_parameter (call, name), mt_call_text (call, name))
           : usual;
}

static MtPartId
get_part (const MtCall *call, const char *name, guint index)
{
  return mt_parameter_read_part (get_parameter (call, name), mt_call_text_at (call, name, index),
                                 call->scene, NULL)
    ->id;
}

MtPartId
mt_call_part (const MtCall *call, const char *name)
{
  return mt_call_has (call, name) ? get_part (call, name, 0) : MT_NO_PART;
}

GArray *
mt_call_parts (const MtCall *call, const char *name)
{
  GArray *ids = mt_ids_new ();

  for (guint i = 0; i < mt_call_count (call, name); i++)
    mt_ids_add (ids, get_part (call, name, i));

  return ids;
}

GArray *
mt_call_pose (const MtCall *call)
{
  GArray *values = g_array_new (FALSE, FALSE, sizeof (MtPoseValue));

  for (guint i = 0; i < mt_call_count (call, "SETTING"); i++)
    mt_parameter_read_setting (mt_call_text_at (call, "SETTING", i), call->scene, values, NULL);

  return values;
}

gboolean
mt_call_check_absent (const MtCall *call, const char *names, const char *reason, GError **error)
{
  g_auto (GStrv) list = g_strsplit (names, " ", -1);

  for (char **name = list; *name; name++)
    if (mt_call_has (call, *name))
      return mt_refuse (error, _ ("%s%s would have no effect. %s"), (*name)[1] ? "--" : "-", *name,
                        reason);

  return TRUE;
}

gboolean
mt_call_edit (MtCall *call, MtScene *edited)
{
  return mt_scene_advance (&call->scene, edited);
}

void
mt_call_say (MtCall *call, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_string_append_vprintf (call->text, format, arguments);
  va_end (arguments);

  g_string_append_c (call->text, '\n');
}

gboolean
mt_call_answer_no (MtCall *call)
{
  call->is_no = TRUE;
  return TRUE;
}

gboolean
mt_call_go_on (const MtCall *call, double share, GError **error)
{
  return mt_progress_report (&call->progress, (guint) (1000 * share), 1000) ||
         mt_refuse (error, _ ("It was cancelled."));
}

const char *const *
mt_call_texts (const MtCall *call, const char *name)
{
  const GPtrArray *texts = g_hash_table_lookup (call->values, name);

  return texts ? (const char *const *) texts->pdata : NULL;
}

MtOpenOptions
mt_call_get_open_options (const MtCall *call)
{
  return (MtOpenOptions){ .arguments = mt_call_texts (call, "arg"),
                          .package_paths = mt_call_texts (call, "package-path") };
}
