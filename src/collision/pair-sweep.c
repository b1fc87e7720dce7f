/* Separating-axis tests for two triangles, at rest and with one of them sliding. */
#include "collision/pair.h"

#include "base/tolerance.h"

#define N_AXES 11

/* Newton's method needs a few steps, and about thirty where it only grazes the threshold. */
#define MOST_APPROACH_STEPS 64

/* The face normals of the pair's Minkowski difference, not normalised. */
static MtVec3
separating_axis (const MtTriangle *a, const MtTriangle *b, int index)
{
  if (index < 2)
    return mt_triangle_cross (index == 0 ? a : b);

  return mt_vec3_cross (mt_triangle_edge (a, (index - 2) / 3),
                        mt_triangle_edge (b, (index - 2) % 3));
}

/* The shifts of @a along @axis at which its shadow on that axis meets @b's. */
static MtSpan
meeting_shifts (const MtTriangle *a, const MtTriangle *b, MtVec3 axis)
{
  const MtSpan first = mt_triangle_project (a, axis);
  const MtSpan second = mt_triangle_project (b, axis);

  return (MtSpan){ second.from - first.to, second.to - first.from };
}

static gboolean
parts_along (const MtTriangle *a, const MtTriangle *b, MtVec3 axis, double depth)
{
  const MtSpan shifts = meeting_shifts (a, b, axis);
  const double length = mt_vec3_length (axis);

  return length > 0 && mt_min (-shifts.from, shifts.to) <= depth * length;
}

gboolean
mt_pair_crosses (const MtTriangle *a, const MtTriangle *b, double depth)
{
  if (mt_triangle_area (a) == 0 || mt_triangle_area (b) == 0)
    return FALSE;

  for (int i = 0; i < N_AXES; i++)
    if (parts_along (a, b, separating_axis (a, b, i), depth))
      return FALSE;

  return TRUE;
}

/* The triangle as seen along @direction, in the plane z = 0. */
static MtTriangle
shadow_of (const MtTriangle *triangle, MtVec3 direction, MtVec3 right)
{
  const MtVec3 up = mt_vec3_cross (direction, right);
  MtTriangle shadow;

  for (int i = 0; i < 3; i++)
    shadow.corners[i] = mt_vec3 (mt_vec3_dot (triangle->corners[i], right),
                                 mt_vec3_dot (triangle->corners[i], up), 0);

  return shadow;
}

gboolean
mt_pair_blocks (const MtTriangle *moving, const MtTriangle *still, MtVec3 direction)
{
  const MtVec3 right = mt_vec3_perpendicular (direction);
  const MtTriangle shadows[] = { shadow_of (moving, direction, right),
                                 shadow_of (still, direction, right) };

  /* The edges of a shadow that is a single point give no axes, so start with two fixed ones. */
  for (int axis = 0; axis < 2; axis++)
    if (parts_along (&shadows[0], &shadows[1], mt_vec3_unit (axis), MT_TOUCH_TOLERANCE))
      return FALSE;

  for (int i = 0; i < 6; i++) {
    const MtVec3 edge = mt_triangle_edge (&shadows[i / 3], i % 3);

    if (parts_along (&shadows[0], &shadows[1], mt_vec3 (-edge.y, edge.x, 0), MT_TOUCH_TOLERANCE))
      return FALSE;
  }

  return TRUE;
}

MtSpan
mt_pair_contact_span (const MtTriangle *moving, const MtTriangle *still, MtVec3 direction)
{
  MtSpan span = meeting_shifts (moving, still, direction);

  for (int i = 0; i < N_AXES; i++) {
    const MtVec3 axis = separating_axis (moving, still, i);
    const double speed = mt_vec3_dot (axis, direction);

    if (speed != 0)
      span = mt_span_narrow (span, meeting_shifts (moving, still, axis), speed);
  }

  /* Parallel triangles meet for an instant, which rounding may turn inside out. */
  return (MtSpan){ mt_min (span.from, span.to), mt_max (span.from, span.to) };
}

MtSpan
mt_pair_entry (const MtTriangle *moving, const MtTriangle *still, MtVec3 direction, double depth,
               MtVec3 *normal)
{
  MtSpan span = MT_SPAN_ALL;

  *normal = mt_vec3_scale (direction, -1);

  for (int i = 0; i < N_AXES; i++) {
    const MtVec3 axis = mt_vec3_normalize (separating_axis (moving, still, i));
    const MtSpan shifts = meeting_shifts (moving, still, axis);
    const double speed = mt_vec3_dot (axis, direction);

    if (fabs (speed) < 1e-12)
      continue;
    if (depth > 0 && shifts.to - shifts.from < 2 * depth)
      return MT_SPAN_EMPTY;

    const MtSpan narrowed =
      mt_span_narrow (span, (MtSpan){ shifts.from + depth, shifts.to - depth }, speed);

    /* A face's normal goes before that of two edges which comes to the same. */
    if (narrowed.from > span.from + MT_EPSILON)
      *normal = mt_vec3_scale (axis, -copysign (1, speed));

    span = narrowed;
  }

  return span;
}

/* Narrows @range to the travels at which no separating axis shows a gap of more than @reach. */
static MtSpan
narrow_by_axes (const MtTriangle *moving, const MtTriangle *still, MtVec3 direction, double reach,
                MtSpan range)
{
  for (int i = 0; i < N_AXES && !mt_span_is_empty (range); i++) {
    const MtVec3 axis = mt_vec3_normalize (separating_axis (moving, still, i));
    const MtSpan shifts = meeting_shifts (moving, still, axis);

    range = mt_span_narrow (range, (MtSpan){ shifts.from - reach, shifts.to + reach },
                            mt_vec3_dot (axis, direction));
  }

  return range;
}

/* The gap of two convex shapes is a convex function of the travel, so Newton's method closes in on
 * the threshold from one side and cannot pass it. */
double
mt_pair_approach (const MtTriangle *moving, const MtTriangle *still, MtVec3 direction,
                  double threshold, MtSpan range)
{
  const double reach = threshold + MT_EPSILON / 2;
  const MtSpan abreast = meeting_shifts (moving, still, direction);

  range = mt_span_narrow (range, (MtSpan){ abreast.from - reach, abreast.to + reach }, 1);
  range = narrow_by_axes (moving, still, direction, reach, range);

  double travel = range.from;

  for (int step = 0; step < MOST_APPROACH_STEPS && travel <= range.to; step++) {
    const MtTransform shift = mt_transform_translation (mt_vec3_scale (direction, travel));
    const MtTriangle moved = mt_triangle_transform (moving, &shift);
    const MtGap gap = mt_pair_gap (&moved, still);

    if (gap.distance <= threshold + MT_EPSILON)
      return travel;

    const double closing =
      mt_vec3_dot (mt_vec3_sub (gap.points[1], gap.points[0]), direction) / gap.distance;

    if (closing <= MT_EPSILON)
      break;
    travel += (gap.distance - threshold) / closing;
  }

  return INFINITY;
}

double
mt_pair_passing_gap (const MtTriangle *moving, const MtTriangle *still, MtVec3 direction)
{
  const MtVec3 right = mt_vec3_perpendicular (direction);
  const MtTriangle shadows[] = { shadow_of (moving, direction, right),
                                 shadow_of (still, direction, right) };

  return mt_pair_gap (&shadows[0], &shadows[1]).distance;
}
