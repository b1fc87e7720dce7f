/* What meets what as a mechanism goes from one pose to another near by. Within such a stride, each
 * pair of parts is taken to move as a screw: that is exact for one joint, and very nearly so for
 * several. */
#pragma once

#include "contact/collision-checker.h"

/* In degrees: no joint should turn further in a stride. */
#define MT_LONGEST_TURN 2.0

typedef struct MtContinuousChecker MtContinuousChecker;

/* Parts of one group never meet; see mt_kinematic_tree_group (). None goes further than @travel
 * from where the kinematic tree's scene has it. Pairs that the scene allows do not count, nor those
 * that @filter, which may be NULL, does not test. It borrows @tree and @filter. */
MtContinuousChecker *mt_continuous_checker_new (const MtKinematicTree *tree, const guint *groups,
                                                const MtCollisionChecker *filter, double travel);
void mt_continuous_checker_free (MtContinuousChecker *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtContinuousChecker, mt_continuous_checker_free)

/* From now on the bores about the joint of that part are round; see features/bores.h. */
void mt_continuous_checker_round_bores (MtContinuousChecker *self, const MtKinematicTree *tree,
                                        MtPartId id);

/* From now on the pairs that overlap in the kinematic tree's scene do not count. Returns them, as
 * MtPartPair.
 */
GArray *mt_continuous_checker_skip_overlaps (MtContinuousChecker *self);

/* Sets the stride. Returns the angle by which a joint or a part turns at most. */
double mt_continuous_checker_place (MtContinuousChecker *self, const MtScene *before,
                                    const MtScene *after);

/* The share of the stride that is free. If that is not all, it sets @met to a part that moves and
 * what it runs into, which is MT_NO_PART for the floor. */
double mt_continuous_checker_try (const MtContinuousChecker *self, MtPartId met[2]);
