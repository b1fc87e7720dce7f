#include "geometry/polytope.h"

#include "base/tolerance.h"
#include "geometry/hull.h"
#include "geometry/topology.h"

#define NO_PLANE G_MAXUINT

typedef struct {
  GArray *points;
  GArray *triangles;
  MtTriangle *faces; /* The same with their corners' places. */
  guint *plane_of;   /* For each triangle. */
  double flatness;   /* How far from a plane a coplanar point may lie. */
} Hull;

/* Doubles each point to both sides of a flat mesh. */
static void
thicken (Hull *hull, const MtMesh *mesh)
{
  const guint32 face = g_array_index (mt_mesh_get_topology (mesh)->shell_faces, guint32, 0);
  const MtTriangle triangle = mt_mesh_triangle (mesh, face);
  const MtVec3 lift = mt_vec3_scale (mt_triangle_normal (&triangle), 2 * hull->flatness);
  const guint count = hull->points->len;

  for (guint i = 0; i < count; i++) {
    const MtVec3 point = g_array_index (hull->points, MtVec3, i);
    const MtVec3 above = mt_vec3_add (point, lift);

    g_array_index (hull->points, MtVec3, i) = mt_vec3_sub (point, lift);
    g_array_append_val (hull->points, above);
  }
}

/* The last resort, for a mesh that is next to a line. */
static void
use_padded_box (Hull *hull, const MtMesh *mesh)
{
  const double padding = 2 * hull->flatness + MT_EPSILON;
  const MtBox box = { mt_vec3_step (mesh->bounds.min, MT_VEC3_ONE, -padding),
                      mt_vec3_step (mesh->bounds.max, MT_VEC3_ONE, padding) };

  g_array_set_size (hull->points, 8);
  for (int i = 0; i < 8; i++)
    g_array_index (hull->points, MtVec3, i) = mt_box_corner (box, i);
}

static void
find_hull (Hull *hull, const MtMesh *mesh)
{
  hull->points = mt_mesh_list_points (mesh);
  hull->triangles = mt_hull_triangulate (hull->points, FALSE);

  if (!hull->triangles) {
    thicken (hull, mesh);
    hull->triangles = mt_hull_triangulate (hull->points, FALSE);
  }
  if (!hull->triangles)
    hull->triangles = mt_hull_triangulate (hull->points, TRUE);
  if (!hull->triangles) {
    use_padded_box (hull, mesh);
    hull->triangles = mt_hull_triangulate (hull->points, TRUE);
  }

  g_assert (hull->triangles);
}

static const MtHullTriangle *
facet_at (const Hull *hull, guint index)
{
  return &g_array_index (hull->triangles, MtHullTriangle, index);
}

static MtTriangle
triangle_at (const Hull *hull, guint index)
{
  const guint *corners = facet_at (hull, index)->corners;
  const MtVec3 *points = (const MtVec3 *) hull->points->data;

  return (MtTriangle){ { points[corners[0]], points[corners[1]], points[corners[2]] } };
}

static int
compare_larger_first (gconstpointer a, gconstpointer b, gpointer triangles)
{
  const double first = mt_triangle_area ((const MtTriangle *) triangles + *(const guint *) a);
  const double second = mt_triangle_area ((const MtTriangle *) triangles + *(const guint *) b);

  return (first < second) - (first > second);
}

/* Makes the half-space of the triangle @seed, and spreads it over the coplanar ones around it. */
static void
add_plane (MtPolytope *polytope, Hull *hull, guint seed, guint *stack)
{
  const MtTriangle *triangles = hull->faces;
  const MtVec3 normal = facet_at (hull, seed)->normal;
  double height = mt_triangle_project (&triangles[seed], normal).to;
  guint depth = 0;

  hull->plane_of[seed] = polytope->planes->len;
  stack[depth++] = seed;

  while (depth > 0) {
    const MtHullTriangle *facet = facet_at (hull, stack[--depth]);

    for (int k = 0; k < 3; k++) {
      const guint next = facet->neighbours[k];
      const MtSpan heights = mt_triangle_project (&triangles[next], normal);

      if (hull->plane_of[next] != NO_PLANE || heights.from < height - hull->flatness ||
          mt_vec3_dot (facet_at (hull, next)->normal, normal) < 0.5)
        continue;

      height = mt_max (height, heights.to);
      hull->plane_of[next] = polytope->planes->len;
      stack[depth++] = next;
    }
  }

  const MtHalfSpace plane = { normal, -height };

  g_array_append_val (polytope->planes, plane);
}

/* Large triangles go first, since their normals are the most exact. */
static void
add_planes (MtPolytope *polytope, Hull *hull)
{
  const guint count = hull->triangles->len;
  g_autofree guint *order = g_new (guint, count);
  g_autofree guint *stack = g_new (guint, count);

  hull->faces = g_new0 (MtTriangle, count);
  hull->plane_of = g_new0 (guint, count);
  for (guint i = 0; i < count; i++) {
    hull->faces[i] = triangle_at (hull, i);
    hull->plane_of[i] = NO_PLANE;
    order[i] = i;
  }

  g_qsort_with_data (order, (int) count, sizeof (guint), compare_larger_first, hull->faces);
  for (guint i = 0; i < count; i++)
    if (hull->plane_of[order[i]] == NO_PLANE)
      add_plane (polytope, hull, order[i], stack);
}

static void
add_vertices_and_edges (MtPolytope *polytope, const Hull *hull)
{
  g_autofree guint32 *numbers = g_new0 (guint32, hull->points->len); /* From 1; 0 if not yet met. */
  MtVec3 sum = MT_VEC3_ZERO;

  for (guint i = 0; i < hull->triangles->len; i++) {
    const MtHullTriangle *facet = facet_at (hull, i);
    guint32 corners[4];

    for (int k = 0; k < 3; k++) {
      if (numbers[facet->corners[k]] == 0) {
        g_array_append_val (polytope->vertices, hull->faces[i].corners[k]);
        numbers[facet->corners[k]] = polytope->vertices->len;
        sum = mt_vec3_add (sum, hull->faces[i].corners[k]);
      }

      corners[k] = numbers[facet->corners[k]] - 1;
    }
    corners[3] = corners[0];

    g_array_append_vals (polytope->triangles, corners, 1);
    for (int k = 0; k < 3; k++)
      if (hull->plane_of[i] < hull->plane_of[facet->neighbours[k]])
        g_array_append_vals (polytope->edges, &corners[k], 2);
  }

  polytope->centre = mt_vec3_scale (sum, 1.0 / polytope->vertices->len);
}

static double
polytope_area (const MtPolytope *polytope)
{
  double area = 0;

  for (guint i = 0; i < polytope->triangles->len; i++) {
    const MtTriangle triangle = mt_polytope_triangle (polytope, i);

    area += mt_triangle_area (&triangle);
  }

  return area;
}

/* One closed shell with its hull's volume and area is that hull. */
static gboolean
is_exact (const MtPolytope *polytope, const MtMesh *mesh)
{
  const MtTopology *topology = mt_mesh_get_topology (mesh);
  const double area = polytope_area (polytope);
  const double volume = mt_polytope_volume (polytope);

  return topology->closed && topology->shell_faces->len == 1 &&
         fabs (area - mt_mesh_area (mesh)) <= MT_EPSILON * area &&
         fabs (volume - fabs (mt_mesh_volume (mesh))) <= MT_EPSILON * volume;
}

/* Uses up @hull. */
static MtPolytope *
polytope_from_hull (Hull *hull)
{
  MtPolytope *polytope = g_new0 (MtPolytope, 1);

  polytope->planes = g_array_new (FALSE, FALSE, sizeof (MtHalfSpace));
  polytope->vertices = g_array_new (FALSE, FALSE, sizeof (MtVec3));
  polytope->edges = g_array_new (FALSE, FALSE, sizeof (guint32));
  polytope->triangles = g_array_new (FALSE, FALSE, 3 * sizeof (guint32));

  add_planes (polytope, hull);
  add_vertices_and_edges (polytope, hull);

  g_array_unref (hull->points);
  g_array_unref (hull->triangles);
  g_free (hull->faces);
  g_free (hull->plane_of);

  return polytope;
}

static gpointer
polytope_of_mesh (const MtMesh *mesh)
{
  Hull hull = { .flatness = MT_COPLANAR_SHARE * mt_box_diagonal (mesh->bounds) };

  find_hull (&hull, mesh);

  MtPolytope *polytope = polytope_from_hull (&hull);

  polytope->exact = is_exact (polytope, mesh);
  return polytope;
}

/* NULL if the points span no volume. */
static MtPolytope *
polytope_of_points (GArray *points, gboolean joggle)
{
  MtBox box = MT_BOX_EMPTY;
  Hull hull = { .triangles = mt_hull_triangulate (points, joggle) };

  if (!hull.triangles)
    return NULL;

  for (guint i = 0; i < points->len; i++)
    box = mt_box_include (box, g_array_index (points, MtVec3, i));

  hull.points = g_array_ref (points);
  hull.flatness = MT_COPLANAR_SHARE * mt_box_diagonal (box);
  return polytope_from_hull (&hull);
}

/* The corners of a cube around each point. */
static GArray *
pad_points (const GArray *points, double side)
{
  GArray *padded = g_array_new (FALSE, FALSE, sizeof (MtVec3));

  for (guint i = 0; i < points->len; i++) {
    const MtVec3 point = g_array_index (points, MtVec3, i);
    const MtBox cube = { mt_vec3_step (point, MT_VEC3_ONE, -side / 2),
                         mt_vec3_step (point, MT_VEC3_ONE, side / 2) };

    for (int k = 0; k < 8; k++) {
      const MtVec3 corner = mt_box_corner (cube, k);

      g_array_append_val (padded, corner);
    }
  }

  return padded;
}

MtPolytope *
mt_polytope_new (GArray *points, double thickness)
{
  MtPolytope *polytope = polytope_of_points (points, FALSE);

  /* A slab's volume is its thickness times half its area. */
  if (polytope && mt_polytope_volume (polytope) >= thickness * polytope_area (polytope) / 2)
    return polytope;

  g_autoptr (GArray) padded = pad_points (polytope ? polytope->vertices : points, thickness);

  g_clear_pointer (&polytope, mt_polytope_free);
  polytope = polytope_of_points (padded, FALSE);
  if (!polytope)
    polytope = polytope_of_points (padded, TRUE);

  g_assert (polytope);
  return polytope;
}

void
mt_polytope_free (MtPolytope *polytope)
{
  g_array_unref (polytope->planes);
  g_array_unref (polytope->vertices);
  g_array_unref (polytope->edges);
  g_array_unref (polytope->triangles);
  g_free (polytope);
}

const MtPolytope *
mt_mesh_get_polytope (const MtMesh *mesh)
{
  return mt_mesh_derive (mesh, MT_MESH_SLOT_HULL, polytope_of_mesh,
                         (GDestroyNotify) mt_polytope_free);
}

double
mt_polytope_volume (const MtPolytope *polytope)
{
  double volume = 0;

  for (guint i = 0; i < polytope->triangles->len; i++) {
    const MtTriangle triangle = mt_polytope_triangle (polytope, i);

    volume += mt_vec3_dot (mt_triangle_cross (&triangle),
                           mt_vec3_sub (triangle.corners[0], polytope->centre));
  }

  return volume / 6;
}

MtMesh *
mt_polytope_to_mesh (const MtPolytope *polytope, MtColour colour)
{
  const guint32 *corners = (const guint32 *) polytope->triangles->data;
  GArray *faces = g_array_new (FALSE, FALSE, sizeof (MtFace));

  for (guint i = 0; i < polytope->triangles->len; i++) {
    MtFace face = { 0 };

    for (int k = 0; k < 3; k++)
      face.corners[k] = (MtCorner){ .vertex = *corners++, .colour = colour };
    g_array_append_val (faces, face);
  }

  return mt_mesh_new_take (g_array_copy (polytope->vertices), faces);
}

MtTriangle
mt_polytope_triangle (const MtPolytope *polytope, guint index)
{
  const MtVec3 *vertices = (const MtVec3 *) polytope->vertices->data;
  const guint32 *corners = (const guint32 *) polytope->triangles->data + (gsize) 3 * index;

  return (MtTriangle){ { vertices[corners[0]], vertices[corners[1]], vertices[corners[2]] } };
}

MtVec3
mt_polytope_edge_end (const MtPolytope *polytope, guint index)
{
  return g_array_index (polytope->vertices, MtVec3,
                        g_array_index (polytope->edges, guint32, index));
}

MtVec3
mt_polytope_support (const MtPolytope *polytope, MtVec3 direction)
{
  const MtVec3 *vertices = (const MtVec3 *) polytope->vertices->data;
  double furthest = -INFINITY;
  guint best = 0;

  for (guint i = 0; i < polytope->vertices->len; i++) {
    const double height = mt_vec3_dot (vertices[i], direction);

    if (height > furthest) {
      furthest = height;
      best = i;
    }
  }

  return vertices[best];
}
