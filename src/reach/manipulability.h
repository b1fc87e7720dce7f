/* How freely a tip's position moves: Yoshikawa's measure, and its ellipsoid. @rank is in how many
 * ways it moves in most poses; see mt_robot_state_find_rank (). */
#pragma once

#include "reach/robot-state.h"

/* In the pose that @state was last moved to: the product of the Jacobian's largest @rank singular
 * values. It is exactly 0 in a singular pose. */
double mt_manipulability_measure (MtRobotState *state, guint rank);

/* In that pose: where joint speeds of length 1 take the tip in a second. Its axes are half axes,
 * the longest first. */
MtTransform mt_manipulability_find_ellipsoid (MtRobotState *state);

/* Within the limits, and blind to collisions. It moves @state. */
double mt_manipulability_find_greatest (MtRobotState *state, guint rank);

/* "mm²" or the like. Radians are left out, so a slide takes a millimetre away. */
const char *mt_manipulability_name_unit (const MtJointGroup *arm, guint rank);
