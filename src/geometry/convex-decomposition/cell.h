/* The matter within a convex region that cuts have made.
 *
 * Its hull is that of the surface within the region, together with those of the region's corners
 * that lie in matter. So cuts need no caps, and the mesh need not be sound. */
#pragma once

#include "geometry/convex-decomposition/sketch.h"
#include "geometry/convex-decomposition/solid.h"

/* A face of the mesh, or what cuts have left of one. */
typedef struct {
  guint32 corners[3]; /* Into the cell's points. */
  guint32 face;
} MtShard;

typedef struct {
  const MtDecomposedSolid *solid; /* Borrowed. */
  GArray *walls;                  /* MtHalfSpace: the cuts that bound the region. */
  GArray *points;                 /* MtVec3, whose hull is that of the matter. */
  GArray *shards;                 /* MtShard. */

  /* These are set by mt_cell_find_gaps (). */
  MtSketch sketch;
  GArray *gaps;      /* MtGapRay. */
  double hollowness; /* The volume that they sweep, or 0 if the cell is as good as convex. */
} MtCell;

/* The whole of @solid. */
MtCell *mt_cell_new (const MtDecomposedSolid *solid);
void mt_cell_free (MtCell *cell);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtCell, mt_cell_free)

MtTriangle mt_cell_triangle (const MtCell *cell, guint shard);

/* Makes the cells within @plane and beyond it. */
void mt_cell_split (const MtCell *cell, MtHalfSpace plane, MtCell *halves[2]);

/* Sets two arrays to about the points that those cells would have, in a fraction of the time. */
void mt_cell_preview_split (const MtCell *cell, MtHalfSpace plane, GArray *halves[2]);

/* A likeness with fewer points and no gaps, of which previews are quicker still. */
MtCell *mt_cell_coarsen (const MtCell *cell);
