/* A slice of a workspace as a smooth map. Each function takes a view that has a reach and a slice.
 */
#pragma once

#include "render/chart.h"
#include "render/voxel-view.h"

/* True to scale, in the lattice's millimetres. It holds the whole region, wherever the slice is,
 * and the arm as @scene has it. */
MtChart mt_slice_get_chart (const MtVoxelView *view, const MtScene *scene, MtArea area);

/* The region in its colours, and over that the arm as sticks. Each pixel is drawn as so many
 * across.
 */
void mt_slice_draw (const MtVoxelView *view, const MtScene *scene, const MtChart *chart,
                    const MtCanvas *canvas, int fineness);

/* The point of the world that a pixel shows. */
MtVec3 mt_slice_locate (const MtVoxelView *view, const MtChart *chart, double x, double y);

/* Appends a header, and a row for each of its cells that is reached at all. */
void mt_slice_tabulate (const MtVoxelView *view, GString *table);
