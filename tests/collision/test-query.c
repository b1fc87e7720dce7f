/* The queries through the bounding trees, against trying every triangle. */
#include "collision/pair.h"
#include "collision/query.h"
#include "support/check.h"
#include "support/random.h"
#include "support/solids.h"

#define TRIALS 30
#define TOLERANCE 1e-7

/* Two rings, which miss, cross or link. */
typedef struct {
  GRand *random;
  MtMesh *meshes[2];
  MtBody a;
  MtBody b;
  MtVec3 direction;
} Rings;

typedef double (*Measure) (const MtTriangle *a, const MtTriangle *b, MtVec3 direction);

static void
set_up (Rings *rings, gconstpointer data)
{
  rings->random = mt_random_new ();
  rings->meshes[0] = mt_solid_torus (20, 4, 9, 4);
  rings->meshes[1] = mt_solid_torus (30, 8, 8, 5);
}

static void
tear_down (Rings *rings, gconstpointer data)
{
  g_rand_free (rings->random);
  mt_mesh_unref (rings->meshes[0]);
  mt_mesh_unref (rings->meshes[1]);
}

static void
shuffle (Rings *rings)
{
  rings->a = (MtBody){ rings->meshes[0], mt_random_frame (rings->random, 35) };
  rings->b = (MtBody){ rings->meshes[1], mt_random_frame (rings->random, 35) };
  rings->direction = mt_random_direction (rings->random);
}

static double
least_of_all_pairs (const Rings *rings, Measure measure)
{
  double least = INFINITY;

  for (guint i = 0; i < rings->a.mesh->n_faces; i++) {
    for (guint k = 0; k < rings->b.mesh->n_faces; k++) {
      const MtTriangle a = mt_solid_triangle (&rings->a, i);
      const MtTriangle b = mt_solid_triangle (&rings->b, k);

      least = mt_min (least, measure (&a, &b, rings->direction));
    }
  }

  return least;
}

static double
measure_gap (const MtTriangle *a, const MtTriangle *b, MtVec3 direction)
{
  return mt_pair_gap (a, b).distance;
}

static void
test_gap (Rings *rings, gconstpointer data)
{
  for (int i = 0; i < TRIALS; i++) {
    shuffle (rings);

    const double gap = least_of_all_pairs (rings, measure_gap);

    mt_assert_near (mt_query_gap (&rings->a, &rings->b, INFINITY).distance, gap, TOLERANCE);
    mt_assert_near (mt_query_gap (&rings->a, &rings->b, 10).distance, gap < 10 ? gap : INFINITY,
                    TOLERANCE);
  }
}

static void
test_passing_gap (Rings *rings, gconstpointer data)
{
  for (int i = 0; i < TRIALS; i++) {
    shuffle (rings);
    mt_assert_near (mt_query_passing_gap (&rings->a, &rings->b, rings->direction),
                    least_of_all_pairs (rings, mt_pair_passing_gap), TOLERANCE);
  }
}

static double
measure_approach (const MtTriangle *a, const MtTriangle *b, MtVec3 direction)
{
  return mt_pair_approach (a, b, direction, 2, (MtSpan){ -15, INFINITY });
}

static void
test_approach (Rings *rings, gconstpointer data)
{
  for (int i = 0; i < TRIALS; i++) {
    shuffle (rings);
    mt_assert_near (mt_query_approach (&rings->a, &rings->b, rings->direction, 2,
                                       (MtSpan){ -15, INFINITY }, MT_APPROACH_ANY),
                    least_of_all_pairs (rings, measure_approach), 1e-6);
  }
}

static double
gap_after (const Rings *rings, double travel)
{
  const MtBody moved = mt_body_moved (&rings->a, rings->direction, travel);

  return mt_query_gap (&moved, &rings->b, INFINITY).distance;
}

static gboolean
is_blocked (const GArray *spans, double travel)
{
  for (guint i = 0; i < spans->len; i++)
    if (travel >= g_array_index (spans, MtSpan, i).from &&
        travel <= g_array_index (spans, MtSpan, i).to)
      return TRUE;

  return FALSE;
}

static void
test_blocked_spans (Rings *rings, gconstpointer data)
{
  int with_a_gap = 0;

  for (int i = 0; i < TRIALS; i++) {
    shuffle (rings);

    g_autoptr (GArray) spans = mt_query_blocked_spans (&rings->a, &rings->b, rings->direction);
    const MtSpan *all = (const MtSpan *) spans->data;

    for (int travel = -150; travel <= 150; travel += 3)
      g_assert_cmpint (is_blocked (spans, travel), ==, gap_after (rings, travel) < TOLERANCE);

    for (guint k = 0; k < spans->len; k++) {
      mt_assert_near (gap_after (rings, all[k].from), 0, TOLERANCE);
      mt_assert_near (gap_after (rings, all[k].to), 0, TOLERANCE);
      g_assert_true (k == 0 || all[k - 1].to < all[k].from);
    }
    with_a_gap += spans->len > 1;
  }

  g_assert_cmpint (with_a_gap, >, 0);
}

static gboolean
count_close_pair (const MtTriangle *a, const MtTriangle *b, gpointer data)
{
  *(int *) data += mt_pair_gap (a, b).distance <= 5;
  return FALSE;
}

static void
test_pairs (Rings *rings, gconstpointer data)
{
  for (int trial = 0; trial < TRIALS; trial++) {
    int found = 0;
    int wanted = 0;

    shuffle (rings);
    for (guint i = 0; i < rings->a.mesh->n_faces; i++) {
      for (guint k = 0; k < rings->b.mesh->n_faces; k++) {
        const MtTriangle a = mt_solid_triangle (&rings->a, i);
        const MtTriangle b = mt_solid_triangle (&rings->b, k);

        count_close_pair (&a, &b, &wanted);
      }
    }

    g_assert_false (mt_query_pairs (&rings->a, &rings->b, 5, count_close_pair, &found));
    g_assert_cmpint (found, ==, wanted);
  }
}

/* A point is inside a closed mesh if a ray from it crosses the surface an odd number of times. */
static void
test_points_and_rays (Rings *rings, gconstpointer data)
{
  for (int trial = 0; trial < 2000; trial++) {
    shuffle (rings);

    const MtBody *body = &rings->b;
    const MtRay ray = { mt_vec3_add (body->frame.origin, mt_random_point (rings->random, 30)),
                        rings->direction };
    double first = INFINITY;
    double nearest = INFINITY;
    int crossings = 0;

    for (guint i = 0; i < body->mesh->n_faces; i++) {
      const MtTriangle face = mt_solid_triangle (body, i);
      const double distance = mt_triangle_ray_distance (&face, ray);

      first = mt_min (first, distance);
      crossings += distance < INFINITY;
      nearest = mt_min (
        nearest, mt_vec3_distance (mt_triangle_closest_point (&face, ray.origin), ray.origin));
    }

    mt_assert_near (mt_query_ray (body, ray, NULL), first, TOLERANCE);
    g_assert_cmpint (mt_query_contains (body, ray.origin), ==, crossings % 2);
    g_assert_true (mt_query_reaches (body, ray.origin, nearest + TOLERANCE));
    g_assert_false (mt_query_reaches (body, ray.origin, nearest - TOLERANCE));
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add ("/query/gap", Rings, NULL, set_up, test_gap, tear_down);
  g_test_add ("/query/passing-gap", Rings, NULL, set_up, test_passing_gap, tear_down);
  g_test_add ("/query/approach", Rings, NULL, set_up, test_approach, tear_down);
  g_test_add ("/query/blocked-spans", Rings, NULL, set_up, test_blocked_spans, tear_down);
  g_test_add ("/query/pairs", Rings, NULL, set_up, test_pairs, tear_down);
  g_test_add ("/query/points-and-rays", Rings, NULL, set_up, test_points_and_rays, tear_down);

  return g_test_run ();
}
