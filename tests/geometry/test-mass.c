/* Inertia, against sums over point masses. */
#include "geometry/mass.h"
#include "support/check.h"
#include "support/random.h"

#define N_POINTS 6
#define TOLERANCE 1e-9

/* Point number i weighs i + 1. */
static MtMass
sum_points (const MtVec3 *points)
{
  MtMass sum = { .mass = N_POINTS * (N_POINTS + 1) / 2.0 };

  for (int i = 0; i < N_POINTS; i++)
    sum.centre = mt_vec3_step (sum.centre, points[i], (i + 1) / sum.mass);

  for (int i = 0; i < N_POINTS; i++) {
    const MtVec3 r = mt_vec3_sub (points[i], sum.centre);
    const MtVec3 moments = { r.y * r.y + r.z * r.z, r.x * r.x + r.z * r.z, r.x * r.x + r.y * r.y };

    sum.inertia.moments = mt_vec3_step (sum.inertia.moments, moments, i + 1);
    sum.inertia.products =
      mt_vec3_step (sum.inertia.products, mt_vec3 (r.x * r.y, r.x * r.z, r.y * r.z), -(i + 1));
  }

  return sum;
}

static void
check_mass (MtMass got, MtMass wanted)
{
  mt_assert_near (got.mass, wanted.mass, TOLERANCE);
  mt_assert_vec3 (got.centre, wanted.centre, TOLERANCE);
  mt_assert_vec3 (got.inertia.moments, wanted.inertia.moments, TOLERANCE);
  mt_assert_vec3 (got.inertia.products, wanted.inertia.products, TOLERANCE);
}

static void
test_join (void)
{
  g_autoptr (GRand) random = mt_random_new ();
  MtVec3 points[N_POINTS];
  MtMass joined = mt_mass_join ((MtMass){ 0 }, (MtMass){ 0 });

  for (int i = 0; i < N_POINTS; i++) {
    points[i] = mt_random_point (random, 10);
    joined = mt_mass_join (joined, (MtMass){ .mass = i + 1, .centre = points[i] });
  }

  check_mass (joined, sum_points (points));
}

static void
test_move_and_mirror (void)
{
  g_autoptr (GRand) random = mt_random_new ();

  for (int trial = 0; trial < 20; trial++) {
    const MtTransform motion = mt_transform_compose (
      mt_random_frame (random, 10), mt_transform_scaling (mt_vec3 (1, trial % 2 ? -1 : 1, 1)));
    MtVec3 points[N_POINTS];
    MtVec3 moved[N_POINTS];

    for (int i = 0; i < N_POINTS; i++) {
      points[i] = mt_random_point (random, 10);
      moved[i] = mt_transform_point (&motion, points[i]);
    }

    check_mass (mt_mass_move (sum_points (points), &motion), sum_points (moved));
  }
}

static void
test_principal_axes (void)
{
  static const MtVec3 cases[] = { { 2, 3, 4 }, { 1, 1, 2 }, { 1, 5, 5 }, { 3, 3, 3 }, { 0, 0, 0 } };
  g_autoptr (GRand) random = mt_random_new ();

  for (gsize trial = 0; trial < 100; trial++) {
    const MtMass upright = { .inertia.moments = cases[trial % G_N_ELEMENTS (cases)] };
    const MtTransform turn = mt_random_frame (random, 0);
    const MtMass turned = mt_mass_move (upright, &turn);
    MtTransform axes;

    mt_assert_vec3 (mt_tensor_principal (turned.inertia, &axes), upright.inertia.moments,
                    TOLERANCE);
    mt_assert_vec3 (mt_vec3_cross (axes.axes[0], axes.axes[1]), axes.axes[2], TOLERANCE);
    check_mass (mt_mass_move (upright, &axes), turned);
    g_assert_true (mt_tensor_is_possible (turned.inertia));
  }
}

/* The last has a possible diagonal, but the principal moments 0.5, 2 and 3.5. */
static void
test_impossible (void)
{
  g_assert_false (mt_tensor_is_possible ((MtTensor){ .moments = { 1, 2.001, 1 } }));
  g_assert_false (mt_tensor_is_possible ((MtTensor){ .moments = { -1, 5, 5 } }));
  g_assert_false (mt_tensor_is_possible ((MtTensor){ { 2, 2, 2 }, { 1.5, 0, 0 } }));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/mass/join", test_join);
  g_test_add_func ("/mass/move-and-mirror", test_move_and_mirror);
  g_test_add_func ("/mass/principal-axes", test_principal_axes);
  g_test_add_func ("/mass/impossible", test_impossible);

  return g_test_run ();
}
