/* Puts an arm into one pose after another, and tells where its tip is, how that moves, and whether
 * the pose is free. A poser serves one thread. */
#pragma once

#include "analysis/checker.h"
#include "kinematics/arm.h"

typedef struct MtPoser MtPoser;

/* How the tip moves for a radian or a millimetre of one joint: a column of the Jacobian. */
typedef struct {
  MtVec3 linear;
  MtVec3 angular;
} MtTwist;

/* It borrows @arm, and starts in the saved pose. */
MtPoser *mt_poser_new (const MtArm *arm);
void mt_poser_free (MtPoser *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtPoser, mt_poser_free)

const MtArm *mt_poser_get_arm (const MtPoser *self);

/* A linkage goes to each pose from the last. After this it starts from the saved one again, and no
 * answer depends on what was asked before. */
void mt_poser_reset (MtPoser *self);

/* FALSE if a linkage cannot get there. */
gboolean mt_poser_move (MtPoser *self, const double *pose);

/* Moves there too, and is also FALSE if the pose collides. Beside the pairs that `check` skips, it
 * skips those that the arm cannot move against each other. */
gboolean mt_poser_is_free (MtPoser *self, const double *pose);

/* The rest is about the pose that it was last moved to. */

MtTransform mt_poser_get_tip (const MtPoser *self);

/* An MtTwist for each joint, which lasts until the next call. */
const MtTwist *mt_poser_get_jacobian (MtPoser *self);

/* Yoshikawa's measure of the tip's position: the product of the Jacobian's largest @rank singular
 * values, of at most three. */
double mt_poser_get_manipulability (MtPoser *self, guint rank);

/* These move the poser. */

/* In how many independent ways the tip moves in most poses: up to 3, or @with_turns up to 6. */
guint mt_poser_find_rank (MtPoser *self, gboolean with_turns);

/* The normal of the plane that the tip stays in, or zero if there is none. */
MtVec3 mt_poser_find_plane (MtPoser *self);

/* Whether it has nearly lost one of those in @pose. */
gboolean mt_poser_is_singular (MtPoser *self, const double *pose, gboolean with_turns);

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
MtFaults mt_poser_find_faults (MtPoser *self);
