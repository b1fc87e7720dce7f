/* How an arm with joints to spare can move while its tip stays at a goal. Each function takes a
 * @pose that has the tip there. */
#pragma once

#include "reach/ik.h"

gboolean mt_self_motion_exists (MtRobotState *state, const MtGoal *goal, const double *pose);

/* Brings @pose as near to @wanted as it gets without running into something. */
void mt_self_motion_approach (MtRobotState *state, const MtGoal *goal, const double *wanted,
                              double *pose);

/* The swing of the elbow: even steps, from one limit or obstacle to the other, or once round. */
typedef struct {
  GArray *poses; /* Doubles: for each step, one for each joint. */
  guint n_steps;
  guint own; /* The step of the pose that it was traced from. */
} MtSwing;

/* It has that one step alone if the elbow cannot swing. */
MtSwing mt_swing_trace (MtRobotState *state, const MtGoal *goal, const double *pose);
void mt_swing_clear (MtSwing *swing);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MtSwing, mt_swing_clear)

const double *mt_swing_get_step (const MtSwing *swing, guint step);

/* The pose at @place: 0 is its own, and -1 and 1 are the ends. */
const double *mt_swing_get_pose (const MtSwing *swing, double place);
