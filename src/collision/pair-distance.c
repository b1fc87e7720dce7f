/* Closest points. Every candidate is built from points on the triangles themselves, so rounding on
 * slivers can never make a gap too small. */
#include "collision/pair.h"

/* Holds the squared distance while the search goes on. */
static void
offer (MtGap *best, MtVec3 on_a, MtVec3 on_b)
{
  const MtVec3 apart = mt_vec3_sub (on_a, on_b);
  const double squared = mt_vec3_dot (apart, apart);

  if (squared < best->distance)
    *best = (MtGap){ squared, { on_a, on_b } };
}

static double
clamped_ratio (double numerator, double denominator)
{
  return denominator > 0 ? mt_min (mt_max (numerator / denominator, 0), 1) : 0;
}

static MtVec3
closest_on_segment (MtVec3 start, MtVec3 along, MtVec3 point)
{
  return mt_vec3_step (
    start, along,
    clamped_ratio (mt_vec3_dot (mt_vec3_sub (point, start), along), mt_vec3_dot (along, along)));
}

/* Starts from the closest points of the two lines, then clamps to each segment in turn. */
static void
offer_segments (MtGap *best, MtVec3 a, MtVec3 along_a, MtVec3 b, MtVec3 along_b)
{
  const MtVec3 across = mt_vec3_cross (along_a, along_b);
  const double share =
    clamped_ratio (mt_vec3_dot (mt_vec3_cross (mt_vec3_sub (b, a), along_b), across),
                   mt_vec3_dot (across, across));
  const MtVec3 on_b = closest_on_segment (b, along_b, mt_vec3_step (a, along_a, share));

  offer (best, closest_on_segment (a, along_a, on_b), on_b);
}

/* Drops @point onto the triangle's plane. FALSE if it lands outside the triangle. */
static gboolean
drop_onto (const MtTriangle *triangle, MtVec3 cross, MtVec3 point, MtVec3 *foot)
{
  double weights[3];
  double sum = 0;

  for (int i = 0; i < 3; i++) {
    weights[i] = mt_vec3_dot (cross, mt_vec3_cross (mt_triangle_edge (triangle, i),
                                                    mt_vec3_sub (point, triangle->corners[i])));
    if (weights[i] < 0)
      return FALSE;
    sum += weights[i];
  }

  if (sum == 0)
    return FALSE;

  *foot = mt_vec3_step (triangle->corners[0], mt_triangle_edge (triangle, 0), weights[2] / sum);
  *foot = mt_vec3_step (*foot, mt_triangle_edge (triangle, 2), -weights[0] / sum);
  return TRUE;
}

/* Offers the corners of @a over the inside of @b, and the points where its edges pierce @b. */
static void
offer_over_face (MtGap *best, const MtTriangle *a, const MtTriangle *b)
{
  const MtVec3 cross = mt_triangle_cross (b);
  double heights[3];
  MtVec3 foot;

  for (int i = 0; i < 3; i++)
    heights[i] = mt_vec3_dot (cross, mt_vec3_sub (a->corners[i], b->corners[0]));

  for (int i = 0; i < 3; i++) {
    const double next = heights[(i + 1) % 3];

    if (drop_onto (b, cross, a->corners[i], &foot))
      offer (best, a->corners[i], foot);

    if (heights[i] * next < 0) {
      const MtVec3 piercing =
        mt_vec3_step (a->corners[i], mt_triangle_edge (a, i), heights[i] / (heights[i] - next));

      if (drop_onto (b, cross, piercing, &foot))
        offer (best, piercing, foot);
    }
  }
}

MtGap
mt_pair_gap (const MtTriangle *a, const MtTriangle *b)
{
  MtGap reversed = { .distance = INFINITY };

  offer_over_face (&reversed, b, a);

  MtGap best = { reversed.distance, { reversed.points[1], reversed.points[0] } };

  offer_over_face (&best, a, b);
  for (int i = 0; i < 3; i++)
    for (int k = 0; k < 3; k++)
      offer_segments (&best, a->corners[i], mt_triangle_edge (a, i), b->corners[k],
                      mt_triangle_edge (b, k));

  best.distance = sqrt (best.distance);
  return best;
}

MtVec3
mt_triangle_closest_point (const MtTriangle *triangle, MtVec3 point)
{
  MtGap best = { .distance = INFINITY };
  MtVec3 foot;

  if (drop_onto (triangle, mt_triangle_cross (triangle), point, &foot))
    offer (&best, foot, point);
  for (int i = 0; i < 3; i++)
    offer (&best, closest_on_segment (triangle->corners[i], mt_triangle_edge (triangle, i), point),
           point);

  return best.points[0];
}

double
mt_triangle_ray_distance (const MtTriangle *triangle, MtRay ray)
{
  const MtVec3 cross = mt_triangle_cross (triangle);
  const double speed = mt_vec3_dot (cross, ray.direction);
  MtVec3 foot;

  if (speed == 0)
    return INFINITY;

  const double distance =
    mt_vec3_dot (cross, mt_vec3_sub (triangle->corners[0], ray.origin)) / speed;

  if (distance < 0 ||
      !drop_onto (triangle, cross, mt_vec3_step (ray.origin, ray.direction, distance), &foot))
    return INFINITY;

  return distance;
}
