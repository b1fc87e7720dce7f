/* Takes a tip along a straight line, blind to collisions. */
#pragma once

#include "reach/ik.h"

/* In millimetres: how far the tip may leave the line between two poses. */
#define MT_LINE_TOLERANCE 0.01

/* The poses (doubles, one for each joint) that follow the arm's saved one, up to one at @goal. The
 * tip turns evenly. If the goal is only a place, it keeps its rotation where the arm can do so all
 * the way. Refuses a line that the arm cannot follow, and says how far it gets. */
GArray *mt_straight_line_trace (MtRobotState *state, const MtGoal *goal, GError **error);
