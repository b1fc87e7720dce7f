/* The solids of a union, and where lines run within them. */
#pragma once

#include "geometry/interior/crossings.h"
#include "geometry/moments.h"
#include "geometry/union.h"

typedef struct {
  MtLump lump;
  MtMass body;
  MtBox box;
  gboolean tangled; /* Its body may count some places twice. */
} MtUnionSolid;

typedef struct {
  GArray *solids; /* MtUnionSolid, the largest first. */

  /*< private >*/
  const MtInterior *interior;
  MtShellTracer *tracer;
  guint *next_cavity; /* For a shell its first cavity, and for that the next; 0 ends the list. */
  GArray *crossings;
} MtUnionSolids;

MtUnionSolids *mt_union_solids_new (const GArray *lumps, const MtInterior *interior);
void mt_union_solids_free (MtUnionSolids *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtUnionSolids, mt_union_solids_free)

/* The map from the cube that is 1 across to a tight box round a solid. */
MtTransform mt_union_solids_fit_box (const MtUnionSolids *self, guint index);

/* Fills @spans with the rising MtSpan in which the whole line of @ray is within a solid. Unless it
 * is NULL, @excess gets what the solid's body counts there more than once. */
void mt_union_solids_trace (MtUnionSolids *self, guint index, MtRay ray, GArray *spans,
                            MtMoments *excess);
