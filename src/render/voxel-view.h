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

/* One layer of cells. A flat region has only the one square to its z. */
typedef struct {
  MtAxis axis;
  int layer;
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

/* The colour of a cell in a slice, as opaque as the cell is full. */
MtColour mt_voxel_view_paint_cell (const MtVoxelView *view, MtPlace place);

/* NULL if nothing is reached. Thread-safe. */
MtMesh *mt_surface_of_reach (const MtReach *reach, MtColouring colouring);
MtMesh *mt_surface_of_swept (const MtVoxelGrid *region);

/* The lattice's axes that run to the right and upward in a picture of the slice. */
MtAxis mt_slice_get_axis (MtSlice slice, int index);

int mt_slice_count_cells (MtSlice slice, const MtVoxelGrid *region);
MtPlace mt_slice_get_place (MtSlice slice, const MtVoxelGrid *region, int index);

/* Where @ray meets a cell of the slice or, with none, the surface. INFINITY if it does not. */
double mt_voxel_view_pick (const MtVoxelView *view, MtRay ray);

void mt_voxel_view_draw (const MtVoxelView *view, MtDrawing *drawing);
