#include "cad/csg.h"

#include "base/tolerance.h"
#include "geometry/primitive.h"

#define SKETCH_SIDES 32

static void
clear_step (gpointer data)
{
  g_clear_pointer (&((MtCsgStep *) data)->outline, g_array_unref);
}

GArray *
mt_csg_new (void)
{
  GArray *steps = g_array_new (FALSE, FALSE, sizeof (MtCsgStep));

  g_array_set_clear_func (steps, clear_step);
  return steps;
}

static MtVec3
corner_at (const GArray *outline, guint index)
{
  const MtCadCorner corner = g_array_index (outline, MtCadCorner, index % outline->len);

  return mt_vec3 (corner.x, corner.y, 0);
}

/* The corners (MtVec3), with more along each arc. */
static GArray *
flatten (const GArray *outline)
{
  GArray *points = g_array_new (FALSE, FALSE, sizeof (MtVec3));

  for (guint i = 0; i < outline->len; i++) {
    const double angle = 4 * atan (g_array_index (outline, MtCadCorner, i).bulge);
    const int count = (int) ceil (fabs (angle) / (2 * G_PI) * SKETCH_SIDES);
    const MtVec3 from = corner_at (outline, i);
    const MtVec3 chord = mt_vec3_sub (corner_at (outline, i + 1), from);

    g_array_append_val (points, from);
    for (int k = 1; k < count; k++) {
      const double turned = angle * k / count;
      const MtTransform turn =
        mt_transform_rotation (mt_vec3_unit (MT_AXIS_Z), (turned - angle) / 2);
      const MtVec3 point = mt_vec3_step (from, mt_transform_direction (&turn, chord),
                                         sin (turned / 2) / sin (angle / 2));

      g_array_append_val (points, point);
    }
  }

  return points;
}

/* That of a sphere or a torus too. */
static GArray *
list_profile (const MtCsgStep *step)
{
  const gboolean is_ball = step->kind == MT_CAD_SPHERE;
  const double radius = step->sizes[!is_ball];
  const double ring = is_ball ? 0 : step->sizes[0];
  const MtCadCorner halves[] = { { ring, -radius, 1 }, { ring, radius, !is_ball } };
  g_autoptr (GArray) circle =
    g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (MtCadCorner)), halves, 2);

  return flatten (step->outline ? step->outline : circle);
}

MtBox
mt_csg_step_get_bounds (const MtCsgStep *step)
{
  if (mt_csg_step_is_blend (step))
    return MT_BOX_EMPTY;
  if (step->kind == MT_CAD_IMPORT)
    return mt_box_transform (step->mesh->bounds, &step->map);

  g_autoptr (GArray) points = list_profile (step);
  MtBox flat = MT_BOX_EMPTY;

  for (guint i = 0; i < points->len; i++)
    flat = mt_box_include (flat, g_array_index (points, MtVec3, i));

  const MtBox extruded = { { flat.min.x, flat.min.y, step->sizes[0] },
                           { flat.max.x, flat.max.y, step->sizes[1] } };
  const MtBox revolved = { { -flat.max.x, -flat.max.x, flat.min.y },
                           { flat.max.x, flat.max.x, flat.max.y } };

  return mt_box_transform (step->kind == MT_CAD_EXTRUSION ? extruded : revolved, &step->map);
}

/* Where a point of the outline is after that share of its way. */
static MtVec3
sweep (const MtCsgStep *step, MtVec3 point, double share)
{
  const double angle = share * (step->kind == MT_CAD_REVOLUTION ? step->sizes[0] : 2 * G_PI);

  return step->kind == MT_CAD_EXTRUSION
           ? mt_vec3 (point.x, point.y, step->sizes[0] + share * (step->sizes[1] - step->sizes[0]))
           : mt_vec3 (point.x * cos (angle), point.x * sin (angle), point.y);
}

static MtCorner
vertex (guint index)
{
  return (MtCorner){ .vertex = index, .colour = MT_COLOUR_DEFAULT };
}

static void
sketch_step (MtMeshBuilder *builder, const MtCsgStep *step)
{
  g_autoptr (GArray) points = list_profile (step);
  const guint count = points->len;
  const guint rings = step->kind == MT_CAD_EXTRUSION ? 1 : SKETCH_SIDES;
  g_autofree MtCorner *cap = g_new (MtCorner, count);

  mt_mesh_builder_begin (builder, step->map, MT_DEFAULT_CREASE);
  for (guint ring = 0; ring <= rings; ring++)
    for (guint i = 0; i < count; i++)
      mt_mesh_builder_add_vertex (
        builder, sweep (step, g_array_index (points, MtVec3, i), (double) ring / rings));

  for (guint i = 0; i < rings * count; i++) {
    const guint next = i - i % count + (i + 1) % count;

    mt_mesh_builder_add_face (builder, vertex (i), vertex (next), vertex (next + count));
    mt_mesh_builder_add_face (builder, vertex (i), vertex (next + count), vertex (i + count));
  }

  for (guint end = 0; step->kind == MT_CAD_EXTRUSION && end < 2; end++) {
    for (guint i = 0; i < count; i++)
      cap[i] = vertex (end ? count + i : count - 1 - i);
    mt_mesh_builder_add_polygon (builder, cap, count);
  }
}

MtMesh *
mt_csg_sketch (const GArray *steps)
{
  g_autoptr (MtMeshBuilder) builder = mt_mesh_builder_new ();

  for (guint i = 0; i < steps->len; i++)
    if (g_array_index (steps, MtCsgStep, i).kind < MT_CAD_IMPORT)
      sketch_step (builder, &g_array_index (steps, MtCsgStep, i));

  return mt_mesh_builder_finish (builder, NULL, NULL);
}

/* Positive if @point lies to the left of the line from @from to @to. */
static double
side_of (MtVec3 from, MtVec3 to, MtVec3 point)
{
  return mt_vec3_cross (mt_vec3_sub (to, from), mt_vec3_sub (point, from)).z;
}

static gboolean
sides_meet (MtVec3 a, MtVec3 b, MtVec3 c, MtVec3 d)
{
  const MtBox first = { mt_vec3_min (a, b), mt_vec3_max (a, b) };
  const MtBox second = { mt_vec3_min (c, d), mt_vec3_max (c, d) };

  return mt_box_gap (first, second) <= 0 && side_of (a, b, c) * side_of (a, b, d) <= 0 &&
         side_of (c, d, a) * side_of (c, d, b) <= 0;
}

gboolean
mt_csg_outline_is_tangled (const GArray *outline)
{
  double area = 0;

  for (guint i = 0; i < outline->len; i++) {
    area +=
      side_of (corner_at (outline, 0), corner_at (outline, i), corner_at (outline, i + 1)) / 2;
    for (guint k = i + 2; k < outline->len - (i == 0); k++)
      if (sides_meet (corner_at (outline, i), corner_at (outline, i + 1), corner_at (outline, k),
                      corner_at (outline, k + 1)))
        return TRUE;
  }

  return fabs (area) < MT_EPSILON;
}
