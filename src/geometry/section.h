/* Convex polygons, as arrays of MtVec3, that planes cut. */
#pragma once

#include "geometry/polytope.h"

/* What lies of @polygon within @wall. It takes @polygon. */
GArray *mt_section_clip (GArray *polygon, MtHalfSpace wall);

/* What lies of @plane within all @walls (MtHalfSpace), out to beyond @box. It runs
 * counter-clockwise about the plane's normal. */
GArray *mt_section_new (MtHalfSpace plane, const GArray *walls, MtBox box);

/* Where an edge meets a plane, from the heights of its ends. */
static inline MtVec3
mt_section_find_crossing (MtVec3 a, double height_a, MtVec3 b, double height_b)
{
  return mt_vec3_mix (a, b, height_a / (height_a - height_b));
}
