#include "edit/seal.h"

#include "kinematics/loop-mobility.h"
#include "kinematics/settle.h"
#include "model/measures.h"
#include "model/rules.h"
#include "model/scene-private.h"
#include "model/solids.h"

MtScene *
mt_draft_seal (MtScene *draft, GError **error)
{
  if (!mt_rules_check_settings (draft->settings, error))
    return NULL;

  for (guint i = 0; i < draft->entries->len; i++)
    if (mt_scene_entry_at (draft, i)->edited &&
        !mt_rules_check_part (draft, mt_scene_entry_at (draft, i)->part, error))
      return NULL;

  for (guint i = 0; i < draft->entries->len; i++) {
    MtPart *part = mt_scene_entry_at (draft, i)->part;

    if (mt_scene_entry_at (draft, i)->edited)
      mt_formulas_settle (&part->joint.formulas, part->placement, draft->dimensions);
  }

  mt_draft_prune_loops (draft);
  if (!mt_draft_solve_values (draft, error))
    return NULL;

  mt_draft_choose_solids (draft);
  mt_draft_place_parts (draft);
  return mt_scene_ref (draft);
}
