/* Cuts polygons, concave ones too, into triangles. */
#pragma once

#include "math/vec3.h"

/* Three places in an outline, in the outline's own direction. */
typedef struct {
  guint before, tip, after;
} MtEar;

/* Returns @count - 2 triangles, also for an outline that crosses itself. @count is at least 3. */
MtEar *mt_polygon_triangulate (const MtVec3 *outline, guint count);

/* The same, counting its tests down from *@steps. NULL if that falls below zero. */
MtEar *mt_polygon_triangulate_within (const MtVec3 *outline, guint count, gint64 *steps);

/* Whether a fan from any corner covers the polygon. */
gboolean mt_polygon_is_convex (const MtVec3 *outline, guint count);
