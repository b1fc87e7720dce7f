#include "geometry/shading.h"
#include "support/check.h"
#include "support/solids.h"

static MtVec3
to_vec3 (const float *v)
{
  return mt_vec3 (v[0], v[1], v[2]);
}

/* Each corner must keep its place, and have a normal within @tilt of its face's. */
static void
check_shading (const MtMesh *mesh, guint n_vertices, guint n_edges, double tilt)
{
  const MtShading *shading = mt_mesh_get_shading (mesh);

  g_assert_cmpuint (shading->vertices->len, ==, n_vertices);
  g_assert_cmpuint (shading->edges->len, ==, (gsize) 2 * n_edges);
  g_assert_cmpuint (shading->triangles->len, ==, (gsize) 3 * mesh->n_faces);

  for (guint i = 0; i < shading->triangles->len; i++) {
    const MtTriangle triangle = mt_mesh_triangle (mesh, i / 3);
    const MtShadedVertex *vertex = &g_array_index (shading->vertices, MtShadedVertex,
                                                   g_array_index (shading->triangles, guint32, i));

    mt_assert_vec3 (to_vec3 (vertex->position), triangle.corners[i % 3], 1e-5);
    mt_assert_vec3 (to_vec3 (vertex->normal), mt_triangle_normal (&triangle), tilt);
  }
}

static void
test_box_has_four_vertices_a_side (void)
{
  g_autoptr (MtMesh) box = mt_solid_box (MT_VEC3_ONE, mt_vec3 (2, 3, 4));

  check_shading (box, 24, 12, 1e-6);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/shading/box-has-four-vertices-a-side", test_box_has_four_vertices_a_side);

  return g_test_run ();
}
