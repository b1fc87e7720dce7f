#include "geometry/builder.h"
#include "geometry/polytope.h"
#include "support/check.h"
#include "support/files.h"
#include "support/random.h"
#include "support/solids.h"

#define TOLERANCE 1e-5

typedef struct {
  const char *name;
  guint planes;
  guint vertices;
  guint edges;
  gboolean exact;
  double volume;
} Case;

/* The pin and the bush are prisms of 64 sides, whose section is 32 r² sin (π / 32). */
static const Case cases[] = {
  { "j3", 6, 8, 12, TRUE, 140 * 100 * 120 },
  { "ramp", 5, 6, 9, TRUE, 100 * 100 * 60 / 2.0 },
  { "fork", 6, 8, 12, FALSE, 150 * 100 * 60 },
  { "pin", 66, 128, 192, TRUE, 32 * 25 * 0.0980171403 * 30 },
  { "bush", 66, 128, 192, FALSE, 32 * 144 * 0.0980171403 * 20 },
};

/* Positive outside the polytope, and zero on its surface. */
static double
height_above (const MtPolytope *polytope, MtVec3 point)
{
  double height = -INFINITY;

  for (guint i = 0; i < polytope->planes->len; i++) {
    const MtHalfSpace plane = g_array_index (polytope->planes, MtHalfSpace, i);

    mt_assert_near (mt_vec3_length (plane.normal), 1, 1e-12);
    height = mt_max (height, mt_vec3_dot (plane.normal, point) + plane.offset);
  }

  return height;
}

static void
check_bounds (const MtMesh *mesh)
{
  const MtPolytope *polytope = mt_mesh_get_polytope (mesh);

  g_assert_cmpfloat (height_above (polytope, polytope->centre), <, 0);
  for (guint i = 0; i < mesh->n_vertices; i++)
    g_assert_cmpfloat (height_above (polytope, mesh->vertices[i]), <=, TOLERANCE);
  for (guint i = 0; i < polytope->vertices->len; i++)
    mt_assert_near (height_above (polytope, g_array_index (polytope->vertices, MtVec3, i)), 0,
                    TOLERANCE);
}

/* A triangle that faces inward takes its share away from this. */
static double
signed_volume (const MtPolytope *polytope)
{
  double volume = 0;

  for (guint i = 0; i < polytope->triangles->len; i++) {
    const MtTriangle face = mt_polytope_triangle (polytope, i);

    volume +=
      mt_vec3_dot (mt_triangle_cross (&face), mt_vec3_sub (face.corners[0], polytope->centre)) / 6;
  }

  return volume;
}

static void
test_case (gconstpointer data)
{
  const Case *c = data;
  g_autoptr (MtMesh) mesh = mt_test_read_case (c->name);
  const MtPolytope *polytope = mt_mesh_get_polytope (mesh);

  check_bounds (mesh);
  g_assert_cmpuint (polytope->planes->len, ==, c->planes);
  g_assert_cmpuint (polytope->vertices->len, ==, c->vertices);
  g_assert_cmpuint (polytope->edges->len, ==, 2 * (gsize) c->edges);
  g_assert_cmpint (polytope->exact, ==, c->exact);
  mt_assert_near (signed_volume (polytope), c->volume, 1e-6 * c->volume);
}

static void
test_turned_box (void)
{
  g_autoptr (GRand) random = mt_random_new ();
  g_autoptr (MtMesh) box = mt_solid_box (MT_VEC3_ZERO, mt_vec3 (10, 20, 30));

  for (int trial = 0; trial < 50; trial++) {
    g_autoptr (MtMeshBuilder) builder = mt_mesh_builder_new ();

    mt_mesh_builder_add_mesh (builder, box, mt_random_frame (random, 1000));

    g_autoptr (MtMesh) mesh = mt_mesh_builder_finish (builder, NULL, NULL);
    const MtPolytope *polytope = mt_mesh_get_polytope (mesh);
    double length = 0;

    for (guint i = 0; i < polytope->edges->len; i += 2)
      length += mt_vec3_distance (mt_polytope_edge_end (polytope, i),
                                  mt_polytope_edge_end (polytope, i + 1));

    check_bounds (mesh);
    g_assert_cmpuint (polytope->planes->len, ==, 6);
    g_assert_true (polytope->exact);
    mt_assert_near (length, 4 * (10 + 20 + 30), TOLERANCE);
    mt_assert_near (signed_volume (polytope), 6000, TOLERANCE);
  }
}

/* Points in general position on an ellipsoid are all corners, and Euler gives the rest. */
static void
test_pebbles (void)
{
  g_autoptr (GRand) random = mt_random_new ();

  for (guint count = 4; count < 60; count++) {
    g_autoptr (MtMesh) mesh = mt_solid_pebble (random, mt_vec3 (10, 20, 30), count);
    const MtPolytope *polytope = mt_mesh_get_polytope (mesh);

    check_bounds (mesh);
    g_assert_true (polytope->exact);
    g_assert_cmpuint (polytope->vertices->len, ==, count);
    g_assert_cmpuint (polytope->triangles->len, ==, 2 * count - 4);
    g_assert_cmpfloat (signed_volume (polytope), >, 0);
  }
}

static void
test_flat_mesh (void)
{
  g_autoptr (MtMesh) sheet = mt_solid_sheet (30);
  const MtPolytope *polytope = mt_mesh_get_polytope (sheet);

  check_bounds (sheet);
  g_assert_false (polytope->exact);
  mt_assert_near (height_above (polytope, mt_vec3 (0, 0, 1)), 1, 1e-3);
  mt_assert_near (height_above (polytope, mt_vec3 (0, 0, -1)), 1, 1e-3);
  mt_assert_near (height_above (polytope, mt_vec3 (32, 0, 0)), 2, 1e-3);
}

static void
test_open_box_is_not_exact (void)
{
  g_autoptr (MtMesh) open = mt_solid_open_box (MT_VEC3_ZERO, MT_VEC3_ONE);
  const MtPolytope *polytope = mt_mesh_get_polytope (open);

  g_assert_false (polytope->exact);
  mt_assert_vec3 (mt_polytope_support (polytope, mt_vec3 (1, -2, 3)), mt_vec3 (1, 0, 1), 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    mt_test_add_case ("/polytope/of", cases[i].name, &cases[i], test_case);
  g_test_add_func ("/polytope/turned-box", test_turned_box);
  g_test_add_func ("/polytope/pebbles", test_pebbles);
  g_test_add_func ("/polytope/flat-mesh", test_flat_mesh);
  g_test_add_func ("/polytope/open-box-is-not-exact", test_open_box_is_not_exact);

  return g_test_run ();
}
