#include "features/fastener.h"

#include "features/circles.h"
#include "geometry/signature.h"

/* In millimetres. */
#define LARGEST_THREAD_RADIUS 8.1

/* How much the spread may differ across the axis: a thread or a slot makes it uneven. */
#define ROUNDNESS 0.08

/* In radii of the thread. They take in the standard heads, nuts and washers. */
#define HEAD_RADII ((MtSpan){ 1.3, 2.6 })
#define HIGHEST_HEAD 2.6
#define LONGEST_SCREW 50
#define NUT_RADII ((MtSpan){ 1.5, 3.2 })
#define HIGHEST_NUT 2.7

/* What stands out by more than this from the screw's tip belongs to its head. */
#define SHANK_SLACK 1.25

/* The sine by which a face may be turned about the axis and still count as round, as a hexagon's
 * does; and the shares of the area that have to be round, and to line a nut's bore. */
#define MOST_SKEW 0.55
#define ROUND_SHARE 0.7
#define BORE_SHARE 0.02

/* Shares of the area. */
typedef struct {
  double round;
  double inward;
} Facing;

/* Where the vertices lie that are within @radii of the axis and within @heights along it. */
typedef struct {
  MtSpan radii;
  MtSpan heights;
} Ring;

static Ring
find_vertices (const MtMesh *mesh, MtRay axis, Ring within)
{
  Ring found = { MT_SPAN_EMPTY, MT_SPAN_EMPTY };

  for (guint i = 0; i < mesh->n_vertices; i++) {
    const MtVec3 offset = mt_vec3_sub (mesh->vertices[i], axis.origin);
    const double height = mt_vec3_dot (offset, axis.direction);
    const double radius = mt_vec3_length (mt_vec3_cross (offset, axis.direction));

    if (radius >= within.radii.from && radius <= within.radii.to && height >= within.heights.from &&
        height <= within.heights.to)
      found =
        (Ring){ mt_span_include (found.radii, radius), mt_span_include (found.heights, height) };
  }

  return found;
}

static Facing
measure_facing (const MtMesh *mesh, MtRay axis, double whole_area)
{
  Facing facing = { 0, 0 };

  for (guint i = 0; i < mesh->n_faces; i++) {
    const MtTriangle triangle = mt_mesh_triangle (mesh, i);
    const MtVec3 normal = mt_triangle_normal (&triangle);
    const double share = mt_triangle_area (&triangle) / whole_area;
    gboolean is_round = TRUE;
    gboolean is_inward = TRUE;

    for (int k = 0; k < 3; k++) {
      const MtVec3 around = mt_vec3_normalize (
        mt_vec3_cross (axis.direction, mt_vec3_sub (triangle.corners[k], axis.origin)));

      is_round &= fabs (mt_vec3_dot (normal, around)) <= MOST_SKEW;
      is_inward &= mt_vec3_dot (normal, mt_vec3_cross (axis.direction, around)) > 0.25;
    }

    facing.round += is_round ? share : 0;
    facing.inward += is_inward ? share : 0;
  }

  return facing;
}

static gboolean
has_size (double thread, double outside, MtSpan ratios)
{
  return thread > 0 && thread <= LARGEST_THREAD_RADIUS && outside >= ratios.from * thread &&
         outside <= ratios.to * thread;
}

/* With its head at the top of @axis. */
static gboolean
is_screw (const MtMesh *mesh, MtRay axis)
{
  const Ring all = find_vertices (mesh, axis, (Ring){ MT_SPAN_ALL, MT_SPAN_ALL });
  const double length = all.heights.to - all.heights.from;
  const double thread =
    find_vertices (mesh, axis, (Ring){ MT_SPAN_ALL, { -INFINITY, all.heights.from + length / 3 } })
      .radii.to;
  const Ring head =
    find_vertices (mesh, axis, (Ring){ { SHANK_SLACK * thread, INFINITY }, MT_SPAN_ALL });

  return has_size (thread, all.radii.to, HEAD_RADII) && length <= LONGEST_SCREW * thread &&
         all.heights.to - head.heights.from <= HIGHEST_HEAD * thread;
}

/* As a servo's horn has. */
static gboolean
has_bolt_holes (const MtMesh *mesh, MtRay axis)
{
  const GArray *circles = mt_mesh_get_circles (mesh);

  for (guint i = 0; i < circles->len; i++) {
    const MtCircle *circle = &g_array_index (circles, MtCircle, i);
    const MtVec3 offset = mt_vec3_sub (circle->centre, axis.origin);

    if (circle->is_hole && circle->sweep > 1.5 * G_PI &&
        mt_vec3_length (mt_vec3_cross (offset, axis.direction)) > circle->radius)
      return TRUE;
  }

  return FALSE;
}

/* Or a washer. */
static gboolean
is_nut (const MtMesh *mesh, MtRay axis)
{
  const Ring all = find_vertices (mesh, axis, (Ring){ MT_SPAN_ALL, MT_SPAN_ALL });

  return has_size (all.radii.from, all.radii.to, NUT_RADII) &&
         all.heights.to - all.heights.from <= HIGHEST_NUT * all.radii.from;
}

gboolean
mt_mesh_is_fastener (const MtMesh *mesh)
{
  if (mt_box_diagonal (mesh->bounds) > 2 * LONGEST_SCREW * LARGEST_THREAD_RADIUS)
    return FALSE;

  const MtSignature signature = mt_mesh_get_signature (mesh);
  MtTransform axes;

  mt_tensor_principal (signature.spread, &axes);
  for (int i = 0; i < 3; i++) {
    const double a = mt_vec3_get (signature.radii, (i + 1) % 3);
    const double b = mt_vec3_get (signature.radii, (i + 2) % 3);
    const MtRay up = { signature.centre, axes.axes[i] };
    const MtRay down = { signature.centre, mt_vec3_scale (axes.axes[i], -1) };

    if (fabs (a - b) > ROUNDNESS * a)
      continue;

    const Facing facing = measure_facing (mesh, up, signature.area);

    if (facing.round >= ROUND_SHARE && (is_screw (mesh, up) || is_screw (mesh, down) ||
                                        (facing.inward >= BORE_SHARE && is_nut (mesh, up))))
      return !has_bolt_holes (mesh, up);
  }

  return FALSE;
}
