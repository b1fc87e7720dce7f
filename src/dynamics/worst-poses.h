/* The free poses that are the hardest to hold. They are searched for, so a harder one may exist.
 * The same question always gets the same answer. Thread-safe. */
#pragma once

#include "base/progress.h"
#include "dynamics/inverse-dynamics.h"

typedef struct {
  MtScene *posed; /* NULL if no pose is free. */
  double value;
} MtWorstPose;

/* MtWorstPose, which the array clears: for each variable the one with the greatest torque either
 * way, and then the one with the least margin against tipping. Joints that move a foot stay. */
GArray *mt_worst_poses_find (const MtKinematicTree *tree, MtPayload payload,
                             const MtProgress *progress);

/* The variable that is asked the greatest share of its effort or, where no joint that has one bears
 * anything, the greatest torque. */
guint mt_worst_poses_choose (const GArray *worst, const MtKinematicTree *tree);
