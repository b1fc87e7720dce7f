/* One leg of a plan: the way from one pose to the next. For planner.c. */
#pragma once

#include "kinematics/kinematic-tree.h"
#include "planning/plan.h"
#include "planning/waypoints.h"

typedef struct {
  const MtKinematicTree *tree; /* It stands at the start. */
  const MtWaypoints *goals;    /* The tree's variables. Any of them will do. */
  const GArray *needed;        /* MtPartId: the joints that it moves. */
  const GArray *spare;         /* Those and the others that it may move if it must. */
  MtPlanOptions options;
} MtLeg;

/* Each appends to the plan's motion, or else gives its verdict and the reason. */

void mt_leg_search (const MtLeg *leg, MtPlan *plan);

/* Takes the goals as the corners of a path, in their order. */
void mt_leg_follow (const MtLeg *leg, MtPlan *plan);
