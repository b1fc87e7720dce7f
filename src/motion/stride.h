/* What meets what as a mechanism goes from one pose to another near by. Within such a stride, each
 * pair of parts is taken to move as a screw: that is exact for one joint, and very nearly so for
 * several. */
#pragma once

#include "analysis/checker.h"

/* In degrees: no joint should turn further in a stride. */
#define MT_LONGEST_TURN 2.0

typedef struct MtStrides MtStrides;

/* Parts of one group never meet; see mt_rig_group (). None goes further than @travel from where the
 * rig's scene has it. Pairs that the scene allows do not count, nor those that @filter, which may
 * be NULL, does not test. It borrows @rig and @filter. */
MtStrides *mt_strides_new (const MtRig *rig, const guint *groups, const MtChecker *filter,
                           double travel);
void mt_strides_free (MtStrides *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtStrides, mt_strides_free)

/* From now on the bores about the joint of that part are round; see features/bores.h. */
void mt_strides_round_bores (MtStrides *self, const MtRig *rig, MtPartId id);

/* From now on the pairs that overlap in the rig's scene do not count. Returns them, as MtPartPair.
 */
GArray *mt_strides_skip_overlaps (MtStrides *self);

/* Sets the stride. Returns the angle by which a joint or a part turns at most. */
double mt_strides_place (MtStrides *self, const MtScene *before, const MtScene *after);

/* The share of the stride that is free. If that is not all, it sets @met to a part that moves and
 * what it runs into, which is MT_NO_PART for the floor. */
double mt_strides_try (const MtStrides *self, MtPartId met[2]);
