/* The surface of a region. */
#pragma once

#include "geometry/voxel-grid.h"

typedef MtColour (*MtPaintFunc) (MtPlace place, gconstpointer data);

/* A closed mesh in the world frame, or NULL if no cell is reached. What is thinner than a cell is
 * drawn nearly that thick, and a flat region as a thin slab. @paint is asked about reached cells.
 */
MtMesh *mt_contour_new (const MtVoxelGrid *region, MtPaintFunc paint, gconstpointer data);

/* How full a cell is taken to be: the surface is where that passes a half. */
double mt_contour_get_share (const MtVoxelGrid *region, MtPlace place);
