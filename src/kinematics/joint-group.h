/* The joints that move a tip. An arm is immutable, and may be used from any thread.
 *
 * A pose of it is a value for each of its joints. All other joints stay as the scene has them. */
#pragma once

#include "kinematics/kinematic-tree.h"

typedef struct {
  MtPartId tip;         /* Its origin is the point that reaches. */
  const GArray *locked; /* MtPartId: the parts whose joints stay. May be NULL. */
  MtPartId partner;     /* The tip of another arm, which gets out of the way; or MT_NO_PART. */
} MtJointGroupSpec;

typedef struct {
  const MtPart *part; /* The one that hangs on it. */
  guint variable;
  MtSpan limits;    /* Endless if it has none. */
  MtSpan range;     /* What poses are drawn from. */
  double unit;      /* The change that counts as one: a radian, or the arm's size. */
  gboolean repeats; /* A whole turn changes nothing. */
} MtGroupJoint;

typedef struct {
  MtKinematicTree *tree;
  MtPartId tip;

  MtGroupJoint *joints;
  double *saved; /* The scene's own pose. */
  guint n_joints;

  guint *path; /* The links from the root to the tip. */
  guint n_path;
  double *gains;     /* For each of those, how its value follows each joint's. */
  gboolean has_loop; /* Its joints drive a linkage, so that gains do not tell. */

  guint *groups;   /* See mt_kinematic_tree_group (). */
  double size;     /* About how far it reaches. */
  MtVec3 approach; /* The axis of the tip's own that points away from the last joint. */
} MtJointGroup;

/* Refuses a tip that no joint moves. */
MtJointGroup *mt_joint_group_new (const MtScene *scene, MtJointGroupSpec spec, GError **error);
void mt_joint_group_free (MtJointGroup *arm);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtJointGroup, mt_joint_group_free)

/* The part at the end of the most joints that move, a plain frame for choice; or MT_NO_PART. */
MtPartId mt_joint_group_guess_tip (const MtScene *scene);

/* The same, counting only the joints that do not carry @tip. Failing any, @tip itself. */
MtPartId mt_joint_group_guess_partner (const MtScene *scene, MtPartId tip);

/* Fills a pose evenly from the ranges; see base/random.h. */
void mt_joint_group_draw_pose (const MtJointGroup *arm, guint64 *random, double *pose);

/* Takes off or adds the whole turns that bring @pose nearest to the saved one, within the limits.
 */
void mt_joint_group_unwind (const MtJointGroup *arm, double *pose);

/* Works as the edits of edit/part.h do. @scene is the arm's, or that in another pose. */
MtScene *mt_joint_group_take_pose (const MtJointGroup *arm, const MtScene *scene,
                                   const double *pose, GError **error);

/* Moves each joint toward the middle of its range, by @step of its units. */
void mt_joint_group_bend (const MtJointGroup *self, const double *pose, double step, double *bent);

/* Moves each joint some way at random. */
void mt_joint_group_shake (const MtJointGroup *self, guint64 random, double *pose);

static inline void
mt_joint_group_copy_pose (const MtJointGroup *self, const double *from, double *to)
{
  for (guint k = 0; k < self->n_joints; k++)
    to[k] = from[k];
}
