/* Finds the collisions of a whole robot, pose after pose, among the pairs of its collision world.
 * It serves one thread. */
#pragma once

#include "contact/collision-world.h"
#include "kinematics/kinematic-tree.h"
#include "model/part-pair.h"

typedef struct MtCollisionChecker MtCollisionChecker;

typedef struct {
  MtPartPair pair;
  MtVec3 where; /* A point in the overlap. */
} MtCollision;

/* It borrows @tree. */
MtCollisionChecker *mt_collision_checker_new (const MtKinematicTree *tree, MtCheckFlags flags);

/* Also leaves out the pairs within one of @groups, the floor for those that stay still, and those
 * that are absent altogether; see mt_kinematic_tree_group (). */
MtCollisionChecker *mt_collision_checker_new_for_groups (const MtKinematicTree *tree,
                                                         MtCheckFlags flags, const guint *groups);

void mt_collision_checker_free (MtCollisionChecker *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtCollisionChecker, mt_collision_checker_free)

/* A pair that has not moved against itself since it was last tested keeps its result. A checker can
 * take those results over from another whose kinematic tree still lives, or forget them. */
void mt_collision_checker_inherit (MtCollisionChecker *self, MtCollisionChecker *other);
void mt_collision_checker_forget (MtCollisionChecker *self);

/* How many pairs have had to be tested so far. */
guint64 mt_collision_checker_count_tests (const MtCollisionChecker *self);

/* Each takes the frames of the links in one pose. */

gboolean mt_collision_checker_collides (MtCollisionChecker *self, const MtTransform *frames);

/* MtCollision, in the order of their pairs. */
GArray *mt_collision_checker_list (MtCollisionChecker *self, const MtTransform *frames);

/* The same for one pose's settings; NULL if a linkage cannot reach that from the saved pose. */
GArray *mt_collision_checker_list_at (MtCollisionChecker *self, const double *settings);

/* The smallest gap, within MT_GAP_TOLERANCE, of a pose that does not collide; INFINITY if there is
 * no pair to test. */
double mt_collision_checker_measure (MtCollisionChecker *self, const MtTransform *frames);
