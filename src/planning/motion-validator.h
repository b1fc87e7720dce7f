/* Proves that straight lines in a joint space are free, for the pairs of its collision world. It
 * serves one thread. docs/internals/planning.md gives the method. */
#pragma once

#include "model/part-pair.h"
#include "planning/joint-space.h"

typedef struct MtMotionValidator MtMotionValidator;

/* It borrows @space. Each pair is to keep a gap of @clearance, which must be positive. */
MtMotionValidator *mt_motion_validator_new (const MtJointSpace *space, double clearance);
void mt_motion_validator_free (MtMotionValidator *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtMotionValidator, mt_motion_validator_free)

const MtJointSpace *mt_motion_validator_get_space (const MtMotionValidator *self);

/* Makes @point fit to be the end of a path: a pair that is closer there than the clearance need
 * only keep most of that gap from now on. FALSE if the point collides. */
gboolean mt_motion_validator_admit (MtMotionValidator *self, const double *point);

/* While this is on, pairs keep a little more than they must, which leaves room to round corners. */
void mt_motion_validator_leave_room (MtMotionValidator *self, gboolean leaves_room);

/* Whether all pairs keep their margins there. */
gboolean mt_motion_validator_is_clear (MtMotionValidator *self, const double *point);

/* @from must have been admitted, or be on a line that is free. */
gboolean mt_motion_validator_is_free (MtMotionValidator *self, const double *from,
                                      const double *to);

/* The pair for which the answer was last no. */
MtPartPair mt_motion_validator_get_culprits (const MtMotionValidator *self);
