/* Integrates the overlaps of a group of solids along parallel lines. */
#pragma once

#include "geometry/union/solids.h"

/* So many sequences of lines each give an estimate of their own. */
#define MT_UNION_SEQUENCES 8

typedef struct MtUnionSampler MtUnionSampler;

/* @members are the rising indices of solids that overlap no others. @total is the sum of the
 * volumes of all solids. Borrows @solids. */
MtUnionSampler *mt_union_sampler_new (MtUnionSolids *solids, const GArray *members, double total);
void mt_union_sampler_free (MtUnionSampler *sampler);

/* Draws lines up to @effort times as many as will notice an overlap that matters. FALSE if it has
 * drawn as many as it ever will. */
gboolean mt_union_sampler_refine (MtUnionSampler *self, double effort);

/* Of the group's union, by one sequence. The estimate has no bias. */
MtMass mt_union_sampler_get_estimate (const MtUnionSampler *self, guint sequence);
