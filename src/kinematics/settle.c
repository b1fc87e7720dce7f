#include "kinematics/settle.h"

#include "base/limits.h"
#include "kinematics/couplings.h"
#include "kinematics/loop-solver.h"
#include "model/coupling.h"
#include "model/scene-private.h"

gboolean
mt_draft_solve_values (MtScene *draft, GError **error)
{
  gboolean constrained = draft->loops->len > 0;

  for (guint i = 0; i < draft->entries->len; i++) {
    MtSceneEntry *entry = mt_scene_entry_at (draft, i);

    if (entry->part->joint.leaders)
      constrained = TRUE;
    else if ((entry->moved || entry->edited) && !entry->part->joint.passive)
      entry->value = mt_joint_clamp (&entry->part->joint, entry->value);
  }

  g_autoptr (GArray) followers = constrained ? mt_couplings_order (draft, error) : NULL;

  if (!followers)
    return !constrained;

  mt_scene_apply_couplings (draft, followers);
  if (draft->loops->len > 0 && !mt_loops_solve (draft, followers, error))
    return FALSE;

  for (guint i = 0; i < draft->entries->len; i++) {
    MtSceneEntry *entry = mt_scene_entry_at (draft, i);

    entry->moved |= entry->value != entry->settled;
    /* A follower at the limit must still open once its coupling has been saved, and rounded. */
    if (!(fabs (entry->value) <= MT_MAX_MAGNITUDE + (entry->part->joint.leaders != NULL)))
      return mt_refuse (error, _ ("A number for “%s” is beyond the limit of %.0f."),
                        entry->part->name, MT_MAX_MAGNITUDE);
  }

  return TRUE;
}

void
mt_draft_place_parts (MtScene *draft)
{
  g_autoptr (GArray) outline = mt_scene_outline (draft);

  for (guint i = 0; i < outline->len; i++) {
    const MtPart *part = g_array_index (outline, MtOutlineRow, i).part;
    MtSceneEntry *entry = mt_scene_get_entry (draft, part->id);
    const MtSceneEntry *parent = mt_scene_get_entry (draft, part->joint.parent);

    entry->moved |= entry->edited || (parent && parent->moved);
    if (!entry->moved)
      continue;

    entry->edited = FALSE;
    entry->frame = mt_part_get_local_frame (part, entry->value);
    if (parent)
      entry->frame = mt_transform_compose (parent->frame, entry->frame);
  }
}

MtScene *
mt_draft_settle (MtScene *draft, GError **error)
{
  if (!mt_draft_solve_values (draft, error))
    return NULL;

  mt_draft_place_parts (draft);
  return mt_scene_ref (draft);
}
