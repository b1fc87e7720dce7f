#include "math/box.h"
#include "support/check.h"
#include "support/random.h"

#define TOLERANCE 1e-9
#define TRIALS 500

static void
test_turns_are_right_handed (void)
{
  const MtTransform turn = mt_transform_rotation (mt_vec3 (0, 0, 7), G_PI / 2);
  const MtTransform third = mt_transform_rotation (MT_VEC3_ONE, 2 * G_PI / 3);
  const MtTransform hinge = mt_transform_rotation_about (mt_vec3 (5, 0, 0), turn.axes[2], G_PI);

  mt_assert_vec3 (mt_transform_point (&turn, mt_vec3 (1, 2, 3)), mt_vec3 (-2, 1, 3), TOLERANCE);
  mt_assert_vec3 (mt_transform_point (&third, mt_vec3 (1, 2, 3)), mt_vec3 (3, 1, 2), TOLERANCE);
  mt_assert_vec3 (mt_transform_point (&hinge, mt_vec3 (1, 2, 3)), mt_vec3 (9, -2, 3), TOLERANCE);
  mt_assert_frame (mt_transform_rotation (MT_VEC3_ZERO, 1), MT_TRANSFORM_IDENTITY, 0);
}

/* (1, 2, 3) goes about x to (1, -3, 2), about y to (2, -3, -1) and about z to (3, 2, -1). */
static void
test_angles_turn_about_x_first (void)
{
  const MtTransform frame =
    mt_transform_from_angles (mt_vec3 (10, 20, 30), mt_vec3_scale (MT_VEC3_ONE, G_PI / 2));

  mt_assert_vec3 (mt_transform_point (&frame, mt_vec3 (1, 2, 3)), mt_vec3 (13, 22, 29), TOLERANCE);
}

static void
test_angles_come_back (void)
{
  static const double from_lock[] = { 0, 1e-12, 1e-9, 1e-7, 1e-4 };
  g_autoptr (GRand) random = mt_random_new ();

  for (int i = 0; i < TRIALS; i++) {
    MtVec3 angles = mt_random_point (random, G_PI);

    angles.y *= 0.49;

    const MtTransform frame = mt_transform_from_angles (MT_VEC3_ZERO, angles);

    mt_assert_vec3 (mt_transform_to_angles (&frame), angles, TOLERANCE);

    /* In and around gimbal lock the angles may differ, but not the frame. */
    angles.y = copysign (G_PI / 2 - from_lock[i % 5], angles.y);

    const MtTransform locked = mt_transform_from_angles (MT_VEC3_ZERO, angles);

    mt_assert_frame (mt_transform_from_angles (MT_VEC3_ZERO, mt_transform_to_angles (&locked)),
                     locked, 1e-7);
  }
}

static void
test_quaternions (void)
{
  g_autoptr (GRand) random = mt_random_new ();

  for (int i = 0; i < TRIALS; i++) {
    const MtVec3 axis = mt_random_direction (random);
    const double angle = i % 2 ? g_rand_double_range (random, -G_PI, G_PI) : G_PI - 1e-7;
    const MtTransform frame = mt_transform_rotation (axis, angle);
    const MtQuaternion q = mt_transform_to_quaternion (&frame);

    mt_assert_vec3 (mt_vec3 (q.x, q.y, q.z), mt_vec3_scale (axis, sin (angle / 2)), TOLERANCE);
    mt_assert_near (q.w, cos (angle / 2), TOLERANCE);
  }
}

static void
test_compose_and_invert (void)
{
  g_autoptr (GRand) random = mt_random_new ();

  for (int i = 0; i < TRIALS; i++) {
    const MtTransform outer = mt_random_frame (random, 1000);
    const MtTransform inner = mt_random_frame (random, 1000);
    const MtTransform both = mt_transform_compose (outer, inner);
    const MtVec3 point = mt_random_point (random, 1000);
    const MtVec3 mapped = mt_transform_point (&outer, mt_transform_point (&inner, point));

    mt_assert_vec3 (mt_transform_point (&both, point), mapped, TOLERANCE);
    mt_assert_vec3 (mt_transform_local_point (&both, mapped), point, TOLERANCE);
    mt_assert_frame (mt_transform_compose (mt_transform_invert (outer), both), inner, TOLERANCE);
  }
}

static void
test_determinant_of_a_mirror (void)
{
  const MtTransform mirror = mt_transform_scaling (mt_vec3 (-3, 4, 1));

  mt_assert_near (mt_transform_determinant (&mirror), -12, TOLERANCE);
}

static void
test_box_holds_its_mapped_corners (void)
{
  const MtBox box = { { -1, 2, 3 }, { 4, 8, 5 } };
  g_autoptr (GRand) random = mt_random_new ();

  for (int i = 0; i < TRIALS; i++) {
    const MtTransform frame = mt_random_frame (random, 1000);
    MtBox wanted = MT_BOX_EMPTY;

    for (int k = 0; k < 8; k++)
      wanted = mt_box_include (wanted, mt_transform_point (&frame, mt_box_corner (box, k)));

    mt_assert_vec3 (mt_box_transform (box, &frame).min, wanted.min, TOLERANCE);
    mt_assert_vec3 (mt_box_transform (box, &frame).max, wanted.max, TOLERANCE);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/transform/turns-are-right-handed", test_turns_are_right_handed);
  g_test_add_func ("/transform/angles-turn-about-x-first", test_angles_turn_about_x_first);
  g_test_add_func ("/transform/angles-come-back", test_angles_come_back);
  g_test_add_func ("/transform/quaternions", test_quaternions);
  g_test_add_func ("/transform/compose-and-invert", test_compose_and_invert);
  g_test_add_func ("/transform/determinant-of-a-mirror", test_determinant_of_a_mirror);
  g_test_add_func ("/transform/box-holds-its-mapped-corners", test_box_holds_its_mapped_corners);

  return g_test_run ();
}
