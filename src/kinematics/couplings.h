/* Gives joints that follow others their values. */
#pragma once

#include "model/scene.h"

/* Gives each of @followers (MtPartId), in turn, the value that its leaders make. */
void mt_scene_apply_couplings (MtScene *draft, const GArray *followers);

/* The value of the joint that the part @leader hangs on, or how fast that changes. */
typedef double (*MtLeaderFunc) (gconstpointer data, MtPartId leader);

/* What a follower has from its leaders, without its offset. */
static inline double
mt_coupling_sum (const MtJoint *joint, MtLeaderFunc value_of, gconstpointer data)
{
  double sum = 0;

  for (guint i = 0; i < mt_joint_count_leaders (joint); i++)
    sum += mt_joint_leader (joint, i).ratio * value_of (data, mt_joint_leader (joint, i).leader);

  return sum;
}
