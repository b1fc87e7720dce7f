/* The volume, centre and inertia of solids that may overlap. */
#pragma once

#include "geometry/interior.h"

/* Of the union of an array of MtLump, at a density of 1. It is exact if no two overlap, and
 * otherwise sampled, the same each time, to about 0.1%. Only shells need @interior. */
MtMass mt_union_measure (const GArray *lumps, const MtInterior *interior);
