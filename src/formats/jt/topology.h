/* The polygons of a shape from JT 9 on. The file has only the number of corners of each polygon and
 * of polygons at each vertex, in the order in which a front that grows over the surface meets them.
 * Made-up polygons cover the holes, so that each surface is closed. */
#pragma once

#include "formats/jt/cursor.h"

/* As MtJtSurface has them. The vertices are numbered in the order in which they are met. */
GArray *mt_jt_read_topology (MtJtCursor *cursor);
