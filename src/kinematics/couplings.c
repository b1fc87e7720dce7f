#include "kinematics/couplings.h"

#include "model/scene-private.h"

void
mt_scene_apply_couplings (MtScene *draft, const GArray *followers)
{
  for (guint i = 0; i < followers->len; i++) {
    MtSceneEntry *entry = mt_scene_get_entry (draft, g_array_index (followers, MtPartId, i));
    const MtJoint *joint = &entry->part->joint;

    entry->value = joint->offset;
    for (guint k = 0; k < mt_joint_count_leaders (joint); k++)
      entry->value += mt_joint_leader (joint, k).ratio *
                      mt_scene_get_value (draft, mt_joint_leader (joint, k).leader);
  }
}
