/* Inverse kinematics, for any number of joints and within their limits. Each function starts from
 * @pose, and leaves the best that it found there. The same question always gets the same answer. */
#pragma once

#include "reach/robot-state.h"

/* A goal counts as reached within these: millimetres and degrees. */
#define MT_REACHED_DISTANCE 0.005
#define MT_REACHED_DEGREES 0.005

typedef enum {
  MT_AIM_POSITION,
  MT_AIM_DIRECTION, /* Also the arm's approach along the goal's z. */
  MT_AIM_FRAME,
} MtAim;

typedef struct {
  MtAim aim;
  MtTransform frame;
} MtGoal;

typedef struct {
  double distance; /* INFINITY if no pose was found at all. */
  double angle;
} MtMiss;

static inline gboolean
mt_miss_is_reached (MtMiss miss)
{
  return miss.distance <= MT_REACHED_DISTANCE && miss.angle <= mt_radians (MT_REACHED_DEGREES);
}

/* How far a goal was missed, translated. */
char *mt_miss_describe (MtMiss miss);

/* Goes downhill until it is within @tolerance millimetres or gets no further, blind to collisions.
 */
MtMiss mt_ik_descend (MtRobotState *state, const MtGoal *goal, double tolerance, double *pose);

/* The same, but all the way. Returns whether it has reached the goal. With @may_wrap, a joint that
 * has a whole turn may leap from one limit to the other. */
gboolean mt_ik_converge (MtRobotState *state, const MtGoal *goal, gboolean may_wrap, double *pose);

/* Takes out of @direction, which is in units of the joints, all that would take the tip off the
 * goal or a joint past a limit. */
void mt_ik_project (MtRobotState *state, const MtGoal *goal, const double *pose, double *direction);

/* Goes there in small steps, as a dragged arm should, and stops short of a collision. */
MtMiss mt_ik_follow (MtRobotState *state, const MtGoal *goal, double *pose);

/* Looks everywhere for a free pose that reaches the goal, or else for the nearest. */
MtMiss mt_ik_solve (MtRobotState *state, const MtGoal *goal, double *pose);
