/* How a workspace or a swept volume is shown: a see-through surface, and a slice of coloured cells.
 */
#pragma once

#include "reach/workspace.h"
#include "render/drawing.h"

typedef enum {
  MT_COLOURING_PLAIN,
  MT_COLOURING_MANIPULABILITY,
  MT_COLOURING_DIRECTIONS,
} MtColouring;

extern const char *const mt_colouring_names[];

/* A plane square to an axis of the lattice. A flat region has only the one at 0 along its z. */
typedef struct {
  MtAxis axis;
  double place;
} MtSlice;

/* It borrows what it points to. */
typedef struct {
  const MtMesh *surface; /* NULL if nothing is shown. */

  const MtReach *reach; /* NULL for a swept volume. */
  MtColouring colouring;
  gboolean has_slice;
  MtSlice slice;
} MtVoxelView;

/* From dark violet at 0 through teal to yellow at 1. */
MtColour mt_colour_on_scale (double share);

/* What a cell is coloured by, from 0 to 1. */
typedef struct {
  double inside;
  double at_rim; /* Manipulability falls steeply towards a stretched rim. */
} MtShade;

/* For a place with that @share of its cell in the region. */
static inline double
mt_shade_mix (MtShade shade, double share)
{
  return shade.at_rim + CLAMP (2 * share - 1, 0, 1) * (shade.inside - shade.at_rim);
}

/* For a cell that is reached, or beside one; otherwise NAN. */
MtShade mt_voxel_view_shade (const MtVoxelView *view, MtPlace place);

MtColour mt_voxel_view_paint (const MtVoxelView *view, MtShade shade, double share);

/* Through the middle: across the region where it is thin, and otherwise upright. */
MtSlice mt_slice_choose (const MtVoxelGrid *region);

/* NULL if nothing is reached. Thread-safe. */
MtMesh *mt_surface_of_reach (const MtReach *reach, MtColouring colouring);
MtMesh *mt_surface_of_swept (const MtVoxelGrid *region);

/* The lattice's axes that run to the right and upward in a picture of the slice. */
MtAxis mt_slice_get_axis (MtSlice slice, int index);

/* Where @ray meets a cell of the slice or, with none, the surface. INFINITY if it does not. */
double mt_voxel_view_pick (const MtVoxelView *view, MtRay ray);

void mt_voxel_view_draw (const MtVoxelView *view, MtDrawing *drawing);
