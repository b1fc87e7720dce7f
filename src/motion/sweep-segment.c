#include "motion/sweep-segment.h"

#include "collision/query.h"
#include "math/screw.h"

#define MOST_PIECES 64

static double
measure_sag (const MtBodyTrajectory *trajectory, guint from, guint to)
{
  const MtTransform *frames = (const MtTransform *) trajectory->frames->data;
  double sag = 0;

  for (guint i = from + 1; i < to; i++) {
    for (int k = 0; k < 8; k++) {
      const MtVec3 corner = mt_box_corner (trajectory->mesh->bounds, k);
      const MtVec3 point = mt_transform_point (&frames[i], corner);
      const MtVec3 end = mt_transform_local_point (&frames[to], point);
      const MtTriangle line = { { mt_transform_local_point (&frames[from], point), end, end } };

      sag = mt_max (sag, mt_vec3_distance (mt_triangle_closest_point (&line, corner), corner));
    }
  }

  return sag;
}

/* Its y is as near as can be to the solid's thinnest side. */
static MtTransform
find_heading (const MtSweepSegment *segment)
{
  const MtBox bounds = segment->body.mesh->bounds;
  const MtVec3 size = mt_box_size (bounds);
  const MtVec3 middle = mt_vec3_mix (bounds.min, bounds.max, 0.5);
  const MtVec3 x = mt_vec3_normalize (mt_vec3_sub (
    mt_transform_point (&segment->end, middle), mt_transform_point (&segment->body.frame, middle)));
  MtTransform heading = segment->body.frame;
  double least = INFINITY;

  for (int axis = 0; axis < 3; axis++) {
    const MtVec3 across = mt_vec3_cross (x, segment->body.frame.axes[axis]);
    const MtVec3 z = mt_vec3_normalize (across);

    if (mt_vec3_length (across) > 0.1 && mt_vec3_get (size, axis) < least) {
      least = mt_vec3_get (size, axis);
      heading = (MtTransform){ { x, mt_vec3_cross (z, x), z }, heading.origin };
    }
  }

  return heading;
}

/* How far the solid's corners bulge from their chords between two frames. */
static double
measure_bulge (MtBox bounds, const MtTransform *from, const MtTransform *to)
{
  double chord = 0;

  for (int k = 0; k < 8; k++)
    chord = mt_max (chord, mt_vec3_distance (mt_transform_point (from, mt_box_corner (bounds, k)),
                                             mt_transform_point (to, mt_box_corner (bounds, k))));

  return chord * mt_vec3_length (mt_turn_between (from, to)) / 8;
}

static MtSweepSegment
make_stretch (const MtBodyTrajectory *trajectory, guint from, guint to)
{
  const MtTransform *frames = (const MtTransform *) trajectory->frames->data;
  const MtBox bounds = trajectory->mesh->bounds;
  MtSweepSegment segment = { .body = { trajectory->mesh, frames[from] },
                             .end = frames[to],
                             .box = MT_BOX_EMPTY,
                             .is_first = from == 0,
                             .hull = MT_BOX_EMPTY,
                             .n_pieces = 1,
                             .step = mt_transform_relative (&frames[from], &frames[to]) };
  double bulge = 0;

  segment.heading = find_heading (&segment);

  for (guint i = from; i <= to; i++) {
    segment.box = mt_box_join (segment.box, mt_box_transform (bounds, &frames[i]));
    bulge = mt_max (bulge, measure_bulge (bounds, &frames[i], &frames[MIN (i + 1, to)]));

    for (int k = 0; k < 8; k++)
      segment.hull = mt_box_include (
        segment.hull,
        mt_transform_local_point (&segment.heading,
                                  mt_transform_point (&frames[i], mt_box_corner (bounds, k))));
  }

  const double margin = 2 * bulge + measure_sag (trajectory, from, to);

  segment.hull = (MtBox){ mt_vec3_step (segment.hull.min, MT_VEC3_ONE, -margin),
                          mt_vec3_step (segment.hull.max, MT_VEC3_ONE, margin) };
  return segment;
}

/* Each segment is doubled in length for as long as it stays straight enough. */
void
mt_sweep_segments_add (GArray *segments, const MtBodyTrajectory *trajectory, double sag)
{
  const guint last = trajectory->frames->len - 1;
  guint from = 0;

  do {
    guint to = MIN (from + 1, last);

    while (to < last && measure_sag (trajectory, from, MIN (2 * to - from, last)) <= sag)
      to = MIN (2 * to - from, last);

    const MtSweepSegment segment = make_stretch (trajectory, from, to);

    g_array_append_val (segments, segment);
    from = to;
  } while (from < last);
}

void
mt_sweep_segment_bend (MtSweepSegment *segment, double tolerance)
{
  const MtTransform *start = &segment->body.frame;
  const MtScrew screw = mt_screw_between (start, &segment->end);
  const double pieces =
    ceil (screw.angle * mt_box_diagonal (segment->body.mesh->bounds) / tolerance);

  if (!(pieces > 1))
    return;

  segment->n_pieces = (guint) mt_min (pieces, MOST_PIECES);

  const MtTransform next = mt_screw_apply (&screw, start, 1.0 / segment->n_pieces);

  segment->step = mt_transform_relative (start, &next);
  segment->box = mt_box_transform (segment->hull, &segment->heading);
}

gboolean
mt_sweep_segment_sweeps (const MtSweepSegment *segment, MtVec3 point)
{
  if (!mt_box_holds (segment->box, point))
    return FALSE;

  const MtMesh *mesh = segment->body.mesh;
  MtVec3 to = mt_transform_local_point (&segment->body.frame, point);

  for (guint i = 0; i < segment->n_pieces; i++) {
    const MtVec3 from = to;

    to = mt_transform_local_point (&segment->step, from);
    if (mt_box_separation (mesh->bounds,
                           (MtBox){ mt_vec3_min (from, to), mt_vec3_max (from, to) }) <= 0 &&
        (mt_query_crosses (mesh, from, to) ||
         (segment->is_first && i == 0 && mt_query_contains (&segment->body, point))))
      return TRUE;
  }

  return FALSE;
}
