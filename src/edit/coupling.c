#include "edit/coupling.h"

#include "base/error.h"
#include "edit/seal.h"
#include "model/draft.h"

MtScene *
mt_edit_couple (const MtScene *scene, MtPartId id, const GArray *terms, double offset,
                GError **error)
{
  g_autoptr (MtScene) draft = mt_draft_fork (scene);

  mt_joint_set_coupling (&mt_draft_edit_part (draft, id)->joint, terms, offset);
  return mt_draft_seal (draft, error);
}

MtScene *
mt_edit_uncouple (const MtScene *scene, MtPartId id, GError **error)
{
  const MtPart *part = mt_scene_get_part (scene, id);

  if (part->joint.leaders)
    return mt_edit_couple (scene, id, NULL, 0, error);

  mt_refuse (error, _ ("The joint “%s” follows no other."), part->joint.name);
  return NULL;
}

MtScene *
mt_edit_set_leader (const MtScene *scene, MtPartId id, MtCouplingTerm term, GError **error)
{
  const MtJoint *joint = &mt_scene_get_part (scene, id)->joint;
  g_autoptr (GArray) terms = g_array_new (FALSE, FALSE, sizeof (MtCouplingTerm));

  for (guint i = 0; i < mt_joint_count_leaders (joint); i++)
    if (mt_joint_leader (joint, i).leader != term.leader)
      g_array_append_vals (terms, (MtCouplingTerm[]){ mt_joint_leader (joint, i) }, 1);
  if (term.ratio != 0)
    g_array_append_val (terms, term);

  if (terms->len > 0)
    return mt_edit_couple (scene, id, terms, joint->leaders ? joint->offset : 0, error);
  return joint->leaders ? mt_edit_uncouple (scene, id, error) : mt_scene_ref (scene);
}
