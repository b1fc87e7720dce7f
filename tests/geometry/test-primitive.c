#include "geometry/primitive.h"
#include "geometry/topology.h"
#include "support/check.h"

#define TOLERANCE 1e-8

/* The area of the regular polygon that stands in for a unit circle. */
#define UNIT_DISC (MT_ROUND_SIDES * sin (2 * G_PI / MT_ROUND_SIDES) / 2)

static void
check_solid (MtMeshBuilder *builder, MtVec3 half_size, double volume)
{
  g_autoptr (MtMesh) mesh = mt_mesh_builder_finish (builder, NULL, NULL);

  g_assert_true (mt_mesh_get_topology (mesh)->closed);
  g_assert_cmpuint (mt_mesh_get_topology (mesh)->shell_faces->len, ==, 1);
  mt_assert_vec3 (mesh->bounds.max, half_size, TOLERANCE);
  mt_assert_vec3 (mesh->bounds.min, mt_vec3_scale (half_size, -1), TOLERANCE);
  mt_assert_near (mt_mesh_volume (mesh), volume, TOLERANCE);
}

static void
test_box (void)
{
  g_autoptr (MtMeshBuilder) builder = mt_mesh_builder_new ();

  mt_primitive_add_box (builder, MT_TRANSFORM_IDENTITY, MT_COLOUR_DEFAULT, mt_vec3 (2, 4, 6));
  check_solid (builder, mt_vec3 (1, 2, 3), 48);
}

static void
test_mirrored_box_faces_outward (void)
{
  g_autoptr (MtMeshBuilder) builder = mt_mesh_builder_new ();

  mt_primitive_add_box (builder, mt_transform_scaling (mt_vec3 (-2, 1, 1)), MT_COLOUR_DEFAULT,
                        mt_vec3 (2, 4, 6));
  check_solid (builder, mt_vec3 (2, 2, 3), 96);
}

static void
test_cylinder_frustum_and_cone (void)
{
  for (int top = 0; top <= 3; top++) {
    g_autoptr (MtMeshBuilder) builder = mt_mesh_builder_new ();

    mt_primitive_add_frustum (builder, MT_TRANSFORM_IDENTITY, MT_COLOUR_DEFAULT,
                              (MtFrustum){ 3, top, 10, MT_SURFACE_ALL });
    check_solid (builder, mt_vec3 (3, 3, 5), UNIT_DISC * 10 * (9 + 3 * top + top * top) / 3);
  }
}

static void
test_tube_is_open (void)
{
  g_autoptr (MtMeshBuilder) builder = mt_mesh_builder_new ();

  mt_primitive_add_frustum (builder, MT_TRANSFORM_IDENTITY, MT_COLOUR_DEFAULT,
                            (MtFrustum){ 3, 3, 10, MT_SURFACE_SIDE });

  g_autoptr (MtMesh) mesh = mt_mesh_builder_finish (builder, NULL, NULL);

  g_assert_false (mt_mesh_get_topology (mesh)->closed);
  mt_assert_near (mt_mesh_area (mesh), MT_ROUND_SIDES * 6 * sin (G_PI / MT_ROUND_SIDES) * 10,
                  TOLERANCE);
}

/* A regular polygon turned about a long diagonal holds 4/3 π r³ cos² (π / n). */
static void
test_sphere (void)
{
  g_autoptr (MtMeshBuilder) builder = mt_mesh_builder_new ();

  mt_primitive_add_sphere (builder, MT_TRANSFORM_IDENTITY, MT_COLOUR_DEFAULT, 3);
  check_solid (builder, mt_vec3 (3, 3, 3), UNIT_DISC * 36 * pow (cos (G_PI / MT_ROUND_SIDES), 2));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/primitive/box", test_box);
  g_test_add_func ("/primitive/mirrored-box-faces-outward", test_mirrored_box_faces_outward);
  g_test_add_func ("/primitive/cylinder-frustum-and-cone", test_cylinder_frustum_and_cone);
  g_test_add_func ("/primitive/tube-is-open", test_tube_is_open);
  g_test_add_func ("/primitive/sphere", test_sphere);

  return g_test_run ();
}
