/* Exact tests between two triangles, or a triangle and a point or ray, all in one frame.
 * Triangles with no area are allowed. Directions are unit vectors. */
#pragma once

#include "collision/body.h"

MtVec3 mt_triangle_closest_point (const MtTriangle *triangle, MtVec3 point);

/* How far along @ray it meets @triangle from either side, or INFINITY. */
double mt_triangle_ray_distance (const MtTriangle *triangle, MtRay ray);

MtGap mt_pair_gap (const MtTriangle *a, const MtTriangle *b);

/* Whether no move shorter than @depth parts the two. */
gboolean mt_pair_crosses (const MtTriangle *a, const MtTriangle *b, double depth);

/* Whether @moving runs into @still on the line along @direction, rather than past or along it:
 * seen along that line, the two overlap by more than the touch tolerance. */
gboolean mt_pair_blocks (const MtTriangle *moving, const MtTriangle *still, MtVec3 direction);

/* The travels along @direction between which a blocking pair is in contact. */
MtSpan mt_pair_contact_span (const MtTriangle *moving, const MtTriangle *still, MtVec3 direction);

/* The travels between which the pair overlaps by more than @depth. Sets *@normal to the way in
 * which
 * @still pushes back at the first. */
MtSpan mt_pair_entry (const MtTriangle *moving, const MtTriangle *still, MtVec3 direction,
                      double depth, MtVec3 *normal);

/* The first travel within @range at which the gap is down to @threshold, or INFINITY. */
double mt_pair_approach (const MtTriangle *moving, const MtTriangle *still, MtVec3 direction,
                         double threshold, MtSpan range);

/* The smallest gap on the whole line along @direction. */
double mt_pair_passing_gap (const MtTriangle *moving, const MtTriangle *still, MtVec3 direction);
