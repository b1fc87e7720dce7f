/* Cuts polygons, concave ones too, into triangles. */
#pragma once

#include "math/vec3.h"

/* Three places in an outline, in the outline's own direction. */
typedef struct {
  guint before, tip, after;
} MtEar;

/* Returns @count - 2 triangles, also for an outline that crosses itself. @count is at least 3. */
MtEar *mt_polygon_triangulate (const MtVec3 *outline, guint count);
