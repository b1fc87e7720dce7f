/* Samples the empty space within a cell's hull, by rays that leave its surface squarely.
 *
 * Halving a ring leaves the volume of the hulls as it was, but halves these rays. So they see the
 * worth of a cut that only pays off with the next one. */
#pragma once

#include "geometry/convex-decomposition/cell.h"

typedef struct {
  MtRay ray;
  double length; /* Until it meets matter or leaves the hull. */
  double area;   /* Of the surface that it stands for. */
  guint32 face;
} MtGapRay;

/* Sets the cell's sketch, gaps and hollowness. */
void mt_cell_find_gaps (MtCell *cell, GRand *random);
