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

/* Newell's: twice the area, as a vector. */
MtVec3 mt_polygon_find_normal (const MtVec3 *outline, guint count);

/* Into x and y, where a polygon of that @normal runs counter-clockwise. It drops the axis that the
 * polygon faces most, which rounds nothing. */
MtVec3 mt_polygon_flatten (MtVec3 normal, MtVec3 point);

/* Of flattened points: positive where @c is to the left of the way from @a to @b. */
static inline double
mt_polygon_turn (MtVec3 a, MtVec3 b, MtVec3 c)
{
  return (b.x - a.x) * (c.y - b.y) - (b.y - a.y) * (c.x - b.x);
}
