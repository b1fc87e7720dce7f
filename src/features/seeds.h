/* Guesses at a cylinder, each from a few facets around one. */
#pragma once

#include "features/cylinder.h"
#include "features/facets.h"

#define MT_SEED_EDGES 14

/* In the order to try them. */
typedef enum {
  MT_SEED_RULED, /* Facets that bend about parallel edges: a prism. */
  MT_SEED_STRIP, /* A walk over the longest edges: one ring of twisted triangles. */
  MT_SEED_PATCH, /* The nearest facets all round: any other tessellation. */
  MT_SEED_N_KINDS,
} MtSeedKind;

typedef struct {
  MtCylinder cylinder;
  guint32 facet; /* One that should lie on it. */
  MtVec3 points[2 * MT_SEED_EDGES];
  guint n_points;
} MtSeed;

/* How far a corner may miss a cylinder of @radius, on a facet that is @length long. Exact files
 * need only the noise; CAD programs put the curves where two surfaces meet less exactly. A long
 * facet may have that slack, but a short one with it would be the start of a fillet. */
static inline double
mt_seed_tolerance (const MtFacets *facets, double radius, double length)
{
  return 2 * facets->noise + 5e-5 * radius + mt_min (3e-3 * radius, 2e-3 * length);
}

/* Looks for a cylinder at the facet @start. @uses has a count for each facet, all zero before the
 * first call of each @kind, which keeps the work for a whole mesh linear. */
gboolean mt_seed_find (const MtFacets *facets, MtSeedKind kind, guint32 start, guint8 *uses,
                       MtSeed *seed);
