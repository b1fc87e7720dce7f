/* Gilbert, Johnson and Keerthi's search for the point of two envelopes' difference that is nearest
 * to the origin. It ends as soon as it is known on which side of the reach the gap lies. A proof
 * rests on the one plane that it ends with, so rounding in the simplex cannot make it wrong. */
#include "collision/kernel/path.h"

#define MOST_STEPS 24

/* The newest corner is the first. */
typedef struct {
  MtVec3 corners[4];
  int count;
  MtVec3 nearest;
} Simplex;

MT_INLINE MtVec3
find_furthest (const MtEnvelope *envelope, MtVec3 direction)
{
  const MtLanes3 along = mt_lanes3_all (direction);
  MtLanes heights = mt_lanes3_dot (envelope->points[0], along);
  MtLanes batches = mt_lanes_all (0);

  for (guint i = 1; i * MT_LANES < envelope->n_points; i++) {
    const MtLanes next = mt_lanes3_dot (envelope->points[i], along);

    batches = mt_lanes_if_below (heights, next, mt_lanes_all ((float) i), batches);
    heights = mt_lanes_max (next, heights);
  }

  const int lane = mt_lanes_find_greatest (heights);

  return mt_vec3_add (mt_lanes3_get (&envelope->points[(int) batches[lane]], lane),
                      envelope->middle);
}

MT_INLINE MtVec3
find_lowest_at (const MtEnvelope *envelope, const MtTransform *frame, MtVec3 axis)
{
  return mt_transform_point (frame, find_furthest (envelope, mt_transform_local_direction (
                                                               frame, mt_vec3_scale (axis, -1))));
}

/* The point of the difference that is lowest along the axis. */
MT_INLINE MtVec3
find_support (const MtSeparation *query)
{
  MtVec3 lowest = find_lowest_at (query->moving, query->frames[0], query->axis);

  if (query->frames[1]) {
    const MtVec3 other = find_lowest_at (query->moving, query->frames[1], query->axis);

    lowest = mt_vec3_dot (mt_vec3_sub (other, lowest), query->axis) < 0 ? other : lowest;
  }

  return mt_vec3_sub (lowest, find_furthest (query->still, query->axis));
}

MT_INLINE Simplex
reduce_edge (MtVec3 a, MtVec3 b)
{
  const MtVec3 edge = mt_vec3_sub (b, a);
  const double along = -mt_vec3_dot (a, edge);

  if (!(along > 0))
    return (Simplex){ { a }, 1, a };

  return (
    Simplex){ { a, b }, 2, mt_vec3_step (a, edge, mt_min (along / mt_vec3_dot (edge, edge), 1)) };
}

MT_INLINE gboolean
is_nearer (const Simplex *a, const Simplex *b)
{
  return mt_vec3_dot (a->nearest, a->nearest) < mt_vec3_dot (b->nearest, b->nearest);
}

static Simplex
reduce_triangle (MtVec3 a, MtVec3 b, MtVec3 c)
{
  const MtVec3 normal = mt_vec3_cross (mt_vec3_sub (b, a), mt_vec3_sub (c, a));

  if (mt_vec3_dot (mt_vec3_cross (a, b), normal) > 0 &&
      mt_vec3_dot (mt_vec3_cross (b, c), normal) > 0 &&
      mt_vec3_dot (mt_vec3_cross (c, a), normal) > 0)
    return (Simplex){
      { a, b, c }, 3, mt_vec3_scale (normal, mt_vec3_dot (a, normal) / mt_vec3_dot (normal, normal))
    };

  const Simplex first = reduce_edge (a, b);
  const Simplex second = reduce_edge (a, c);

  return is_nearer (&first, &second) ? first : second;
}

/* If the origin is inside, it stays a tetrahedron. */
static Simplex
reduce_tetrahedron (MtVec3 a, const MtVec3 *base)
{
  Simplex best = { .count = 4 };

  for (int i = 0; i < 3; i++) {
    const MtVec3 b = base[i];
    const MtVec3 c = base[(i + 1) % 3];
    const MtVec3 normal = mt_vec3_cross (mt_vec3_sub (b, a), mt_vec3_sub (c, a));

    if (mt_vec3_dot (normal, a) * mt_vec3_dot (normal, mt_vec3_sub (base[(i + 2) % 3], a)) < 0)
      continue;

    const Simplex face = reduce_triangle (a, b, c);

    best = best.count == 4 || is_nearer (&face, &best) ? face : best;
  }

  return best;
}

MT_INLINE Simplex
add_corner (const Simplex *simplex, MtVec3 corner)
{
  switch (simplex->count) {
  case 0:
    return (Simplex){ { corner }, 1, corner };
  case 1:
    return reduce_edge (corner, simplex->corners[0]);
  case 2:
    return reduce_triangle (corner, simplex->corners[0], simplex->corners[1]);
  default:
    return reduce_tetrahedron (corner, simplex->corners);
  }
}

MtSeparationVerdict
mt_search_separate (MtSeparation *query)
{
  const double reach = query->reach + query->moving->padding + query->still->padding;
  Simplex simplex;

  simplex.count = 0;

  for (int i = 0; i < MOST_STEPS; i++) {
    const MtVec3 support = find_support (query);
    const double height = mt_vec3_dot (support, query->axis);

    if (height > 0 && height * height > reach * reach * mt_vec3_dot (query->axis, query->axis))
      return MT_SEPARATION_PROVEN;

    simplex = add_corner (&simplex, support);
    if (mt_vec3_dot (simplex.nearest, simplex.nearest) <= reach * reach)
      return MT_SEPARATION_REFUTED;

    query->axis = simplex.nearest;
  }

  return MT_SEPARATION_UNKNOWN;
}
