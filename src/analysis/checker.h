/* Finds the collisions of a whole robot, pose after pose.
 *
 * It leaves out the pairs within one link, those that the scene allows, and obstacles among
 * themselves. The floor stops every link that does not stand firm. A checker serves one thread. */
#pragma once

#include "kinematics/rig.h"
#include "model/allowed.h"

typedef struct MtChecker MtChecker;

typedef enum {
  MT_CHECK_ADJACENT = 1 << 0, /* Also links that a joint joins directly. */
} MtCheckFlags;

typedef struct {
  MtPartPair pair;
  MtVec3 where; /* A point in the overlap. */
} MtCollision;

/* It borrows @rig. */
MtChecker *mt_checker_new (const MtRig *rig, MtCheckFlags flags);

/* Also leaves out the pairs within one of @groups, the floor for those that stay still, and those
 * that are absent altogether; see mt_rig_group (). */
MtChecker *mt_checker_new_for_groups (const MtRig *rig, MtCheckFlags flags, const guint *groups);

void mt_checker_free (MtChecker *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtChecker, mt_checker_free)

/* Refuses a scene that lacks the mesh of a shape that collides, as it could not be judged. */
gboolean mt_checker_check_meshes (const MtScene *scene, GError **error);

/* Whether the pair of parts is one that it tests. */
gboolean mt_checker_tests (const MtChecker *self, MtPartId a, MtPartId b);

/* A pair that has not moved against itself since it was last tested keeps its result. A checker can
 * take those results over from another whose rig still lives, or forget them. */
void mt_checker_inherit (MtChecker *self, MtChecker *other);
void mt_checker_forget (MtChecker *self);

/* How many pairs have had to be tested so far. */
guint64 mt_checker_count_tests (const MtChecker *self);

/* Each takes the frames of the links in one pose. */

gboolean mt_checker_collides (MtChecker *self, const MtTransform *frames);

/* MtCollision, in the order of their pairs. */
GArray *mt_checker_list (MtChecker *self, const MtTransform *frames);

/* The same for one pose's settings; NULL if a linkage cannot reach that from the saved pose. */
GArray *mt_checker_list_at (MtChecker *self, const double *settings);

/* The smallest gap, within MT_GAP_TOLERANCE, of a pose that does not collide; INFINITY if there is
 * no pair to test. */
double mt_checker_measure (MtChecker *self, const MtTransform *frames);

/* "forearm and base", "wheel and the floor". */
char *mt_collision_describe (const MtScene *scene, MtPartPair pair);
