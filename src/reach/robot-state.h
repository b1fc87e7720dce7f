/* Puts an arm into one pose after another, and tells where its tip is, how that moves, and whether
 * the pose is free. A robot state serves one thread. */
#pragma once

#include "kinematics/joint-group.h"

typedef struct MtRobotState MtRobotState;

/* It borrows @arm, and starts in the saved pose. */
MtRobotState *mt_robot_state_new (const MtJointGroup *arm);
void mt_robot_state_free (MtRobotState *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtRobotState, mt_robot_state_free)

const MtJointGroup *mt_robot_state_get_arm (const MtRobotState *self);

/* A linkage goes to each pose from the last. After this it starts from the saved one again, and no
 * answer depends on what was asked before. */
void mt_robot_state_reset (MtRobotState *self);

/* Only takes a linkage back to its saved pose. */
void mt_robot_state_rewind (MtRobotState *self);

/* FALSE if a linkage cannot get there. */
gboolean mt_robot_state_move (MtRobotState *self, const double *pose);

/* Moves there too, and is also FALSE if the pose collides. Beside the pairs that `check` skips, it
 * skips those that the arm cannot move against each other. */
gboolean mt_robot_state_is_free (MtRobotState *self, const double *pose);

/* The rest is about the pose that it was last moved to. */

MtTransform mt_robot_state_get_tip (const MtRobotState *self);

/* By link. Only those on the way to the tip are sure to be current. */
const MtTransform *mt_robot_state_get_frames (const MtRobotState *self);

/* An MtTwist for each joint, which lasts until the next call. */
const MtTwist *mt_robot_state_get_jacobian (MtRobotState *self);

/* These move the robot state. */

/* In how many independent ways the tip moves in most poses: up to 3, or @with_turns up to 6. */
guint mt_robot_state_find_rank (MtRobotState *self, gboolean with_turns);

/* The normal of the plane that the tip stays in, or zero if there is none. */
MtVec3 mt_robot_state_find_plane (MtRobotState *self);

/* Whether it has nearly lost one of those in @pose. */
gboolean mt_robot_state_is_singular (MtRobotState *self, const double *pose, gboolean with_turns);

typedef struct {
  GArray *pairs;      /* MtPartPair. */
  gboolean is_common; /* Nearly every pose collides; otherwise they are those of the saved pose. */
} MtFaults;

static inline void
mt_faults_clear (MtFaults *faults)
{
  g_clear_pointer (&faults->pairs, g_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MtFaults, mt_faults_clear)

/* The pairs that may cost the arm more poses than its maker meant them to. */
MtFaults mt_robot_state_find_faults (MtRobotState *self);
