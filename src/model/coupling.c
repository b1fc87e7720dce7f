#include "model/coupling.h"

#include "base/number.h"
#include "base/tolerance.h"
#include "model/draft.h"
#include "model/ids.h"

static void
append_sign (GString *text, double value)
{
  if (text->len > 0)
    g_string_append (text, value < 0 ? " − " : " + ");
  else if (value < 0)
    g_string_append (text, "−");
}

char *
mt_coupling_describe (const MtScene *scene, MtPartId id)
{
  const MtJoint *joint = &mt_scene_get_part (scene, id)->joint;
  g_autofree char *offset = mt_joint_type_format (joint->type, fabs (joint->offset));
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < mt_joint_count_leaders (joint); i++) {
    const MtCouplingTerm term = mt_joint_leader (joint, i);
    const MtJoint *leader = &mt_scene_get_part (scene, term.leader)->joint;
    const MtNumberText ratio =
      mt_number_significant (fabs (term.ratio) / mt_coupling_unit (joint->type, leader->type), 6);

    append_sign (text, term.ratio);
    if (!g_str_equal (ratio.text, "1"))
      g_string_append_printf (text, "%s × ", ratio.text);
    g_string_append (text, leader->name);
  }

  if (!g_str_equal (mt_number (mt_joint_type_to_user (joint->type, joint->offset)).text, "0")) {
    append_sign (text, joint->offset);
    g_string_append (text, offset);
  }

  return g_string_free (text, FALSE);
}

void
mt_couplings_warn (const MtScene *scene, MtWarnings *warnings)
{
  for (guint i = 0; i < mt_scene_count_parts (scene); i++) {
    const MtPart *part = mt_scene_part_at (scene, i);
    g_autoptr (GError) error = NULL;

    if ((part->joint.leaders || part->joint.passive) &&
        !mt_joint_check_value (&part->joint, mt_scene_get_value (scene, part->id), &error))
      mt_warn_at (warnings, NULL, 0,
                  part->joint.passive ? _ ("%s It follows its loop all the same.")
                                      : _ ("%s It follows its coupling all the same."),
                  error->message);
  }
}

static gboolean
waits_for_any (const MtJoint *joint, GHashTable *waiting)
{
  for (guint i = 0; i < mt_joint_count_leaders (joint); i++)
    if (g_hash_table_contains (waiting, GUINT_TO_POINTER (mt_joint_leader (joint, i).leader)))
      return TRUE;

  return FALSE;
}

GArray *
mt_couplings_order (const MtScene *scene, GError **error)
{
  g_autoptr (GArray) order = mt_ids_new ();
  g_autoptr (GHashTable) waiting = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < mt_scene_count_parts (scene); i++)
    if (mt_scene_part_at (scene, i)->joint.leaders)
      g_hash_table_add (waiting, GUINT_TO_POINTER (mt_scene_part_at (scene, i)->id));

  while (g_hash_table_size (waiting) > 0) {
    const guint before = order->len;
    const MtPart *stuck = NULL;

    for (guint i = 0; i < mt_scene_count_parts (scene); i++) {
      const MtPart *part = mt_scene_part_at (scene, i);

      if (waits_for_any (&part->joint, waiting))
        stuck = part;
      else if (g_hash_table_remove (waiting, GUINT_TO_POINTER (part->id)))
        g_array_append_val (order, part->id);
    }

    if (stuck && order->len == before) {
      mt_refuse (
        error, _ ("The coupling of the joint “%s” leads in a cycle: a joint cannot follow itself."),
        stuck->joint.name);
      return NULL;
    }
  }

  return g_steal_pointer (&order);
}

/* The leader stood at @value, which reads as @after from now on. */
static void
remap_leader (MtScene *draft, const MtPart *follower, MtPartId leader, double factor, double value,
              double after)
{
  g_autoptr (GArray) terms = g_array_new (FALSE, FALSE, sizeof (MtCouplingTerm));
  double offset = follower->joint.offset;
  gboolean leads = FALSE;

  for (guint i = 0; i < mt_joint_count_leaders (&follower->joint); i++) {
    MtCouplingTerm term = mt_joint_leader (&follower->joint, i);

    if (term.leader == leader) {
      leads = TRUE;
      offset += term.ratio * value;
      term.ratio = factor != 0 ? term.ratio / factor : 0;
      offset -= term.ratio * after;
    }
    if (term.leader != leader || factor != 0)
      g_array_append_val (terms, term);
  }

  if (leads)
    mt_joint_set_coupling (&mt_draft_edit_part (draft, follower->id)->joint, terms, offset);
}

void
mt_draft_remap_couplings (MtScene *draft, MtPartId id, MtRemap remap)
{
  const double value = mt_scene_get_value (draft, id);
  const double after = mt_remap_apply (remap, value);
  MtJoint *joint = &mt_draft_edit_part (draft, id)->joint;
  g_autoptr (GArray) terms =
    joint->leaders && remap.factor != 0 ? g_array_copy (joint->leaders) : NULL;

  for (guint i = 0; terms && i < terms->len; i++)
    g_array_index (terms, MtCouplingTerm, i).ratio *= remap.factor;
  mt_joint_set_coupling (joint, terms, after + remap.factor * (joint->offset - value));

  for (guint i = 0; i < mt_scene_count_parts (draft); i++)
    if (mt_scene_part_at (draft, i)->joint.leaders)
      remap_leader (draft, mt_scene_part_at (draft, i), id, remap.factor, value, after);
}
