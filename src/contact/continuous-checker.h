/* What meets what as a mechanism goes from one pose to another near by. Within such a stride, each
 * pair of parts is taken to move as a screw: that is exact for one joint, and very nearly so for
 * several. */
#pragma once

#include "contact/collision-world.h"

/* In degrees: no joint should turn further in a stride. */
#define MT_LONGEST_TURN 2.0

typedef struct MtContinuousChecker MtContinuousChecker;

/* It borrows @world, adds the floor to it, and moves its solids. None goes further than @travel
 * from where the world's scene has it. */
MtContinuousChecker *mt_continuous_checker_new (MtCollisionWorld *world, double travel);
void mt_continuous_checker_free (MtContinuousChecker *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtContinuousChecker, mt_continuous_checker_free)

/* Sets the stride. Returns the angle by which a joint or a part turns at most. */
double mt_continuous_checker_place (MtContinuousChecker *self, const MtScene *before,
                                    const MtScene *after);

/* The share of the stride that is free. If that is not all, it sets @met to a part that moves and
 * what it runs into, which is MT_NO_PART for the floor. */
double mt_continuous_checker_try (const MtContinuousChecker *self, MtPartId met[2]);
