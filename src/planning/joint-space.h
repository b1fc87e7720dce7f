/* The joints that a plan may move. It is immutable, and may be used from any thread.
 *
 * A point of it has a coordinate for each: radians, or a slide as a share of the robot's size. All
 * other joints stay as the scene has them. */
#pragma once

#include "kinematics/kinematic-tree.h"

typedef struct {
  const MtPart *part; /* The one that hangs on the joint. */
  double unit;        /* The joint's value for a coordinate of 1. */
  MtSpan range;       /* Of the coordinate, which no plan leaves. */
} MtCoordinate;

/* A coordinate's share in the value of a link's joint. */
typedef struct {
  guint link;
  guint coordinate;
  double gain;
} MtGain;

typedef struct {
  const MtKinematicTree *tree;
  MtCoordinate *coordinates;
  guint n_coordinates;
  double *saved; /* The scene's own point. */

  MtTransform *frames; /* Of all links, at that point. */
  double size;         /* The unit of a slide. */

  GArray *gains;  /* MtGain, in the order of their links. */
  GArray *moving; /* The links (guint) that move, parents first. */
  GArray *ends;   /* Those of them whose own joints move, and none beyond. */
  guint *groups;  /* See mt_kinematic_tree_group (). */
} MtJointSpace;

/* It borrows @tree. The joints of @parts (MtPartId) can be set, and drive no linkage. Its ranges
 * hold the tree's own pose, and each of the @n_goals sets of variables in @goals. */
MtJointSpace *mt_joint_space_new (const MtKinematicTree *tree, const GArray *parts,
                                  const double *goals, guint n_goals);
void mt_joint_space_free (MtJointSpace *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtJointSpace, mt_joint_space_free)

/* From the variables of the kinematic tree. */
void mt_joint_space_locate (const MtJointSpace *self, const double *variables, double *point);

/* How much the joint of each link that moves changes on the way between two points. */
void mt_joint_space_find_changes (const MtJointSpace *self, const double *from, const double *to,
                                  double *changes);

/* The values that the link's joint can take. */
MtSpan mt_joint_space_get_values (const MtJointSpace *self, guint link);

/* Sets the @frames of the links that move. The others must be there. */
void mt_joint_space_place (const MtJointSpace *self, const double *point, MtTransform *frames);

/* Sets @shifted to a point at which the @link has gone about @way, in the space's sizes, and has
 * hardly turned. */
void mt_joint_space_shift (const MtJointSpace *self, const double *point, guint link, MtVec3 way,
                           double *shifted);
