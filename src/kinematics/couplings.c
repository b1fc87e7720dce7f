#include "kinematics/couplings.h"

#include "model/scene-private.h"

static double
get_value (gconstpointer scene, MtPartId leader)
{
  return mt_scene_get_value (scene, leader);
}

void
mt_scene_apply_couplings (MtScene *draft, const GArray *followers)
{
  for (guint i = 0; i < followers->len; i++) {
    MtSceneEntry *entry = mt_scene_get_entry (draft, g_array_index (followers, MtPartId, i));
    const MtJoint *joint = &entry->part->joint;

    entry->value = joint->offset + mt_coupling_sum (joint, get_value, draft);
  }
}
