#include "features/axis.h"

#include "geometry/topology.h"

/* Faces lie in one plane, or along one axis, within this angle. */
#define FLAT_ANGLE 2e-3

/* The corners of a cylinder lie on its circle within this share of the radius. */
#define ROUND_SHARE 0.005

/* Three flat strips give four lines, the fewest that can fail to lie on a circle. */
#define FEWEST_STRIPS 3

typedef struct {
  const MtMesh *mesh;
  const MtTopology *topology;
  GArray *faces; /* guint, the first being the one that was asked about. */
  MtVec3 axis;   /* Zero while the region is flat. */

  /* The longest edge over which the region bends gently. */
  MtVec3 bend;
} Region;

static MtTriangle
triangle_at (const Region *region, guint index)
{
  return mt_mesh_triangle (region->mesh, g_array_index (region->faces, guint, index));
}

static MtVec3
normal_of (const Region *region, guint face)
{
  const MtTriangle triangle = mt_mesh_triangle (region->mesh, face);

  return mt_triangle_normal (&triangle);
}

static gboolean
belongs (Region *region, guint other, guint face, MtVec3 edge)
{
  const MtVec3 normal = normal_of (region, other);
  const gboolean gentle = mt_vec3_dot (normal, normal_of (region, face)) > cos (MT_DEFAULT_CREASE);

  if (!mt_vec3_equal (region->axis, MT_VEC3_ZERO))
    return gentle && fabs (mt_vec3_dot (normal, region->axis)) < FLAT_ANGLE;
  if (mt_vec3_distance (normal, normal_of (region, g_array_index (region->faces, guint, 0))) <
      FLAT_ANGLE)
    return TRUE;

  if (gentle && mt_vec3_length (edge) > mt_vec3_length (region->bend))
    region->bend = edge;

  return FALSE;
}

/* Spreads from the first face over shared edges. */
static void
grow (Region *region)
{
  const MtTopology *topology = region->topology;
  g_autofree guint8 *taken = g_new0 (guint8, region->mesh->n_faces);

  g_array_set_size (region->faces, 1);
  taken[g_array_index (region->faces, guint, 0)] = TRUE;

  for (guint i = 0; i < 3 * region->faces->len; i++) {
    const guint face = g_array_index (region->faces, guint, i / 3);
    const guint32 from = mt_topology_vertex (topology, region->mesh, face, (int) (i % 3));
    const guint32 to = mt_topology_vertex (topology, region->mesh, face, (int) (i % 3) + 1);
    const guint32 end = mt_topology_quieter_end (topology, from, to);

    for (guint32 k = topology->fan_starts[end]; k < topology->fan_starts[end + 1]; k++) {
      const guint other = topology->fan_faces[k];

      if (!taken[other] &&
          mt_topology_edge_direction (topology, region->mesh, other, from, to) != 0 &&
          belongs (region, other, face,
                   mt_vec3_sub (region->mesh->vertices[to], region->mesh->vertices[from]))) {
        taken[other] = TRUE;
        g_array_append_val (region->faces, other);
      }
    }
  }
}

static MtVec3
find_centroid (const Region *region)
{
  MtVec3 sum = MT_VEC3_ZERO;
  double area = 0;

  for (guint i = 0; i < region->faces->len; i++) {
    const MtTriangle triangle = triangle_at (region, i);

    sum = mt_vec3_step (sum, mt_triangle_centre (&triangle), mt_triangle_area (&triangle));
    area += mt_triangle_area (&triangle);
  }

  return mt_vec3_scale (sum, 1 / area);
}

/* The corners of the region, three to a face, in @frame. */
static MtVec3
corner_at (const Region *region, const MtTransform *frame, guint index)
{
  return mt_transform_local_point (frame, triangle_at (region, index / 3).corners[index % 3]);
}

/* Kåsa's least-squares circle in the x and y of @frame, with z half way along the region. */
static MtVec3
fit_circle (const Region *region, const MtTransform *frame)
{
  MtTransform products = { 0 };
  MtVec3 right = MT_VEC3_ZERO;
  MtSpan length = MT_SPAN_EMPTY;

  for (guint i = 0; i < 3 * region->faces->len; i++) {
    const MtVec3 p = corner_at (region, frame, i);
    const MtVec3 row = { 2 * p.x, 2 * p.y, 1 };

    for (int k = 0; k < 3; k++)
      products.axes[k] = mt_vec3_step (products.axes[k], row, mt_vec3_get (row, k));
    right = mt_vec3_step (right, row, p.x * p.x + p.y * p.y);
    length = mt_span_include (length, p.z);
  }

  /* Cramer's rule. */
  const double determinant = mt_transform_determinant (&products);

  return mt_vec3 (
    mt_vec3_dot (right, mt_vec3_cross (products.axes[1], products.axes[2])) / determinant,
    mt_vec3_dot (right, mt_vec3_cross (products.axes[2], products.axes[0])) / determinant,
    mt_span_middle (length));
}

static gboolean
fit_cylinder (const Region *region, MtVec3 *middle)
{
  const MtVec3 across = mt_vec3_perpendicular (region->axis);
  const MtTransform frame = { { across, mt_vec3_cross (region->axis, across), region->axis },
                              find_centroid (region) };
  const MtVec3 centre = fit_circle (region, &frame);
  MtSpan radii = MT_SPAN_EMPTY;

  for (guint i = 0; i < 3 * region->faces->len; i++) {
    const MtVec3 p = corner_at (region, &frame, i);

    radii = mt_span_include (radii, hypot (p.x - centre.x, p.y - centre.y));
  }

  *middle = mt_transform_point (&frame, centre);
  return region->faces->len >= 2 * FEWEST_STRIPS &&
         radii.to - radii.from < ROUND_SHARE * radii.from;
}

MtRay
mt_surface_find_axis (const MtMesh *mesh, guint face)
{
  g_autoptr (GArray) faces = g_array_new (FALSE, FALSE, sizeof (guint));
  Region region = { .mesh = mesh,
                    .topology = mt_mesh_get_topology (mesh),
                    .faces = g_array_append_val (faces, face) };
  MtVec3 middle;

  grow (&region);

  const MtRay flat = { find_centroid (&region), normal_of (&region, face) };

  if (mt_vec3_equal (region.bend, MT_VEC3_ZERO))
    return flat;

  /* An axis has no sense of its own, so it gets the one that is mostly positive. */
  region.axis = mt_vec3_scale (mt_vec3_normalize (region.bend),
                               mt_vec3_dot (region.bend, MT_VEC3_ONE) < 0 ? -1 : 1);
  grow (&region);

  return fit_cylinder (&region, &middle) ? (MtRay){ middle, region.axis } : flat;
}
