#include "collision/depth.h"
#include "support/solids.h"

/* Both ways round, and somewhere askew in the world. It takes the meshes. */
static void
check_depth (MtMesh *first, MtMesh *second, MtVec3 offset, double wanted)
{
  g_autoptr (MtMesh) still = first;
  g_autoptr (MtMesh) moved = second;
  const MtTransform scene = mt_transform_from_angles (mt_vec3 (70, -20, 5), mt_vec3 (0.3, 1.1, -2));
  const MtBody a = mt_solid_place (still, scene, MT_TRANSFORM_IDENTITY);
  const MtBody b = mt_solid_place (moved, scene, mt_transform_translation (offset));

  g_assert_cmpfloat_with_epsilon (mt_depth_measure (&a, &b), wanted, 0.005 * wanted + 5e-4);
  g_assert_cmpfloat_with_epsilon (mt_depth_measure (&b, &a), wanted, 0.005 * wanted + 5e-4);
}

static MtMesh *
cube (double half)
{
  return mt_solid_box (mt_vec3 (-half, -half, -half), mt_vec3 (half, half, half));
}

/* No corner of either is under the surface of the other. */
static void
test_boxes_of_one_section (void)
{
  check_depth (cube (5), cube (5), mt_vec3 (8, 0, 0), 2);
  check_depth (cube (5), cube (5), mt_vec3 (9.99, 0, 0), 0.01);
}

static void
test_touching_and_apart (void)
{
  check_depth (cube (5), cube (5), mt_vec3 (10, 1, 2), 0);
  check_depth (cube (5), cube (5), mt_vec3 (11, 0, 0), 0);
}

static void
test_ball_in_a_wall (void)
{
  check_depth (cube (50), mt_solid_ball (10, 48, 24), mt_vec3 (7, -3, 57), 3);
}

/* The face of the small cube that looks inward is 20 - (12 - 1) under the surface. */
static void
test_buried (void)
{
  check_depth (cube (20), cube (1), mt_vec3 (12, 0, 0), 9);
}

/* The corners of the rod lie beyond those of the bore, which are then its nearest points. No short
 * move would part the two. */
static void
test_press_fit (void)
{
  check_depth (mt_solid_tube (4, 9, 10, 64), mt_solid_tube (0, 4.2, 30, 64), MT_VEC3_ZERO, 0.2);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/depth/boxes-of-one-section", test_boxes_of_one_section);
  g_test_add_func ("/depth/touching-and-apart", test_touching_and_apart);
  g_test_add_func ("/depth/ball-in-a-wall", test_ball_in_a_wall);
  g_test_add_func ("/depth/buried", test_buried);
  g_test_add_func ("/depth/press-fit", test_press_fit);

  return g_test_run ();
}
