/* The solids of a union, and where lines run within them. */
#pragma once

#include "geometry/interior/crossings.h"
#include "geometry/moments.h"
#include "geometry/union/lump.h"

typedef struct {
  MtLump lump;
  MtMass body;
  MtBox box;
  gboolean tangled;  /* Its body may count some places twice. */
  guint group;       /* The first of the solids that overlapping boxes join it to. */
  MtTransform unmap; /* Undoes a primitive's map. */
} MtUnionSolid;

typedef struct {
  GArray *solids;  /* MtUnionSolid, the largest first. */
  MtBoxTree *tree; /* Of their boxes, if there are any. */

  /*< private >*/
  const MtInterior *interior;
  MtShellTracer *tracer;
  guint *next_cavity; /* For a shell its first cavity, and for that the next; 0 ends the list. */
  GArray *crossings;
} MtUnionSolids;

MtUnionSolids *mt_union_solids_new (const GArray *lumps, const MtInterior *interior);
void mt_union_solids_free (MtUnionSolids *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtUnionSolids, mt_union_solids_free)

static inline const MtUnionSolid *
mt_union_solids_at (const MtUnionSolids *self, guint index)
{
  return &g_array_index (self->solids, MtUnionSolid, index);
}

/* The box round a solid, in the rigid @frame. */
MtBox mt_union_solids_get_box (const MtUnionSolids *self, guint index, const MtTransform *frame);

/* Fills @spans with the rising MtSpan in which the whole line of @ray is within a solid. Unless it
 * is NULL, @excess gets what the solid's body counts there more than once. */
void mt_union_solids_trace (MtUnionSolids *self, guint index, MtRay ray, GArray *spans,
                            MtMoments *excess);
