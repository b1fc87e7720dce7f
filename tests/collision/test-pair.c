/* The tests on two triangles, against hand-worked answers and against sampling. */
#include "collision/pair.h"
#include "support/check.h"
#include "support/random.h"

static const MtTriangle floor_tile = { { { 0, 0, 0 }, { 10, 0, 0 }, { 0, 10, 0 } } };

typedef struct {
  const char *name;
  MtTriangle other;
  double gap;
  gboolean crosses;
} Case;

static const Case cases[] = {
  { "corner-over-face", { { { 2, 2, 3 }, { 2, 9, 8 }, { 9, 2, 8 } } }, 3, FALSE },
  { "corner-on-face", { { { 2, 2, 0 }, { 2, 9, 8 }, { 9, 2, 8 } } }, 0, FALSE },
  { "edge-past-edge", { { { 5, -2, -5 }, { 5, -2, 5 }, { 5, -9, 0 } } }, 2, FALSE },
  { "corner-to-corner", { { { -3, -4, 0 }, { -9, -4, 0 }, { -3, -9, 0 } } }, 5, FALSE },
  { "parallel", { { { 1, 1, 4 }, { 11, 1, 4 }, { 1, 11, 4 } } }, 4, FALSE },
  { "coplanar", { { { 1, 1, 0 }, { 2, 1, 0 }, { 1, 2, 0 } } }, 0, FALSE },
  { "piercing", { { { 2, 2, -1 }, { 2, 3, 8 }, { 3, 2, 8 } } }, 0, TRUE },
  { "needle", { { { 2, 2, 1 }, { 2, 2, 5 }, { 2, 2, 9 } } }, 1, FALSE },
  { "point", { { { 5, -3, 4 }, { 5, -3, 4 }, { 5, -3, 4 } } }, 5, FALSE },
};

static void
test_case (gconstpointer data)
{
  const Case *c = data;

  mt_assert_near (mt_pair_gap (&floor_tile, &c->other).distance, c->gap, 1e-12);
  mt_assert_near (mt_pair_gap (&c->other, &floor_tile).distance, c->gap, 1e-12);
  g_assert_cmpint (mt_pair_crosses (&floor_tile, &c->other, 1e-3), ==, c->crosses);
}

static MtTriangle
random_triangle (GRand *random)
{
  const MtVec3 centre = mt_random_point (random, 6);
  MtTriangle triangle;

  for (int i = 0; i < 3; i++)
    triangle.corners[i] = mt_vec3_add (centre, mt_random_point (random, 10));

  return triangle;
}

/* A point is in a triangle if the three triangles that it makes with the edges add up to it. */
static void
check_lies_on (const MtTriangle *triangle, MtVec3 point)
{
  double area = 0;

  for (int i = 0; i < 3; i++) {
    MtTriangle piece = *triangle;

    piece.corners[i] = point;
    area += mt_triangle_area (&piece);
  }

  mt_assert_near (area, mt_triangle_area (triangle), 1e-9);
}

/* Two points of convex sets are the closest if each set stays behind its point. */
static void
test_closest_points_are_optimal (void)
{
  g_autoptr (GRand) random = mt_random_new ();

  for (int i = 0; i < 2000; i++) {
    const MtTriangle a = random_triangle (random);
    const MtTriangle b = random_triangle (random);
    const MtGap gap = mt_pair_gap (&a, &b);
    const MtVec3 across = mt_vec3_sub (gap.points[1], gap.points[0]);

    check_lies_on (&a, gap.points[0]);
    check_lies_on (&b, gap.points[1]);
    mt_assert_near (mt_vec3_length (across), gap.distance, 1e-12);
    mt_assert_near (mt_triangle_project (&a, across).to, mt_vec3_dot (gap.points[0], across), 1e-9);
    mt_assert_near (mt_triangle_project (&b, across).from, mt_vec3_dot (gap.points[1], across),
                    1e-9);
  }
}

static double
gap_after (const MtTriangle *moving, const MtTriangle *still, MtVec3 direction, double travel)
{
  const MtTransform shift = mt_transform_translation (mt_vec3_scale (direction, travel));
  const MtTriangle moved = mt_triangle_transform (moving, &shift);

  return mt_pair_gap (&moved, still).distance;
}

static void
test_sweeps_agree_with_gaps (void)
{
  g_autoptr (GRand) random = mt_random_new ();
  int blocked = 0;

  for (int i = 0; i < 1000; i++) {
    const MtTriangle a = random_triangle (random);
    const MtTriangle b = random_triangle (random);
    const MtVec3 way = mt_random_direction (random);
    const double trip = mt_pair_approach (&a, &b, way, 0.5, MT_SPAN_ALL);

    g_assert_cmpint (isfinite (trip) != 0, ==, mt_pair_passing_gap (&a, &b, way) <= 0.5);
    if (isfinite (trip)) {
      mt_assert_near (gap_after (&a, &b, way, trip), 0.5, 1e-6);
      g_assert_cmpfloat (gap_after (&a, &b, way, trip - 1e-3), >, 0.5);
    }

    if (mt_pair_blocks (&a, &b, way)) {
      const MtSpan span = mt_pair_contact_span (&a, &b, way);

      mt_assert_near (gap_after (&a, &b, way, span.from), 0, 1e-8);
      mt_assert_near (gap_after (&a, &b, way, span.to), 0, 1e-8);
      g_assert_cmpfloat (gap_after (&a, &b, way, span.from - 1e-3), >, 1e-8);
      g_assert_cmpfloat (gap_after (&a, &b, way, span.to + 1e-3), >, 1e-8);
      blocked++;
    }
  }

  g_assert_cmpint (blocked, >, 200);
}

static void
test_rays (void)
{
  const MtVec3 down = { 0, 0, -1 };
  const MtVec3 up = { 0, 0, 1 };

  mt_assert_near (mt_triangle_ray_distance (&floor_tile, (MtRay){ { 2, 2, 7 }, down }), 7, 1e-12);
  mt_assert_near (mt_triangle_ray_distance (&floor_tile, (MtRay){ { 2, 2, -3 }, up }), 3, 1e-12);
  mt_assert_near (mt_triangle_ray_distance (&floor_tile, (MtRay){ { 2, 2, 7 }, up }), INFINITY, 0);
  mt_assert_near (mt_triangle_ray_distance (&floor_tile, (MtRay){ { 6, 6, 7 }, down }), INFINITY,
                  0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    mt_test_add_case ("/pair/gap", cases[i].name, &cases[i], test_case);
  g_test_add_func ("/pair/closest-points-are-optimal", test_closest_points_are_optimal);
  g_test_add_func ("/pair/sweeps-agree-with-gaps", test_sweeps_agree_with_gaps);
  g_test_add_func ("/pair/rays", test_rays);

  return g_test_run ();
}
