/* The volume, centre and inertia of solids that may overlap. */
#pragma once

#include "geometry/interior.h"

typedef enum {
  MT_LUMP_SHELL,
  MT_LUMP_BOX,
  MT_LUMP_CYLINDER, /* About z. */
  MT_LUMP_SPHERE,
} MtLumpKind;

/* One solid: a shell less its cavities, or a true primitive. */
typedef struct {
  MtLumpKind kind;
  guint shell;
  MtTransform map; /* Of a primitive, from one that is 1 across and centred on the origin. */
} MtLump;

/* Of the union of an array of MtLump, at a density of 1. It is exact if no two overlap, and
 * otherwise sampled, the same each time, to about 0.1%. Only shells need @interior. */
MtMass mt_union_measure (const GArray *lumps, const MtInterior *interior);
