/* libccd's verdict on polytopes, against distances that are known by construction. */
#include "collision/contact.h"
#include "collision/convex.h"
#include "collision/query.h"
#include "support/check.h"
#include "support/random.h"
#include "support/solids.h"

#define PAIRS 1000
#define BAND 1e-3

/* From 2 mm to 400 mm across, and up to 200 times as long as wide. */
static MtMesh *
random_convex (GRand *random)
{
  const MtVec3 exponents = mt_random_point (random, 1.15);
  const MtVec3 half = mt_vec3_scale (
    mt_vec3 (pow (10, exponents.x), pow (10, exponents.y), pow (10, exponents.z)), 14);

  if (g_rand_int_range (random, 0, 3) == 0)
    return mt_solid_box (mt_vec3_scale (half, -1), half);

  return mt_solid_pebble (random, half, (guint) g_rand_int_range (random, 6, 30));
}

static MtVec3
furthest_vertex (const MtBody *body, MtVec3 direction)
{
  MtVec3 best = mt_transform_point (&body->frame, body->mesh->vertices[0]);

  for (guint i = 1; i < body->mesh->n_vertices; i++) {
    const MtVec3 vertex = mt_transform_point (&body->frame, body->mesh->vertices[i]);

    if (mt_vec3_dot (vertex, direction) > mt_vec3_dot (best, direction))
      best = vertex;
  }

  return best;
}

/* Puts @b's nearest vertex @gap along a normal from a point of @a's surface. Both bodies then stay
 * behind parallel planes through those points, so their distance is exactly @gap. */
static void
place_over_a_point (const MtBody *a, MtBody *b, double gap, gboolean on_face, GRand *random)
{
  const MtTriangle face =
    mt_solid_triangle (a, (guint) g_rand_int_range (random, 0, (gint32) a->mesh->n_faces));
  const MtVec3 normal = on_face ? mt_triangle_normal (&face) : mt_random_direction (random);
  const MtVec3 point = on_face ? mt_triangle_centre (&face) : furthest_vertex (a, normal);
  const MtVec3 tip = furthest_vertex (b, mt_vec3_scale (normal, -1));

  b->frame.origin =
    mt_vec3_add (b->frame.origin, mt_vec3_sub (mt_vec3_step (point, normal, gap), tip));
}

/* Closes in along the line between the closest points, which are often on two edges. */
static void
place_by_closing_in (const MtBody *a, MtBody *b, double gap, GRand *random)
{
  b->frame.origin = mt_vec3_step (a->frame.origin, mt_random_direction (random), 800);

  const MtGap far = mt_query_gap (a, b, INFINITY);

  *b = mt_body_moved (b, mt_vec3_normalize (mt_vec3_sub (far.points[0], far.points[1])),
                      far.distance - gap);
}

static void
test_verdict_agrees_with_distance (void)
{
  static const double thresholds[] = { 0.5, 0.5, 0.2, 5 };
  g_autoptr (GRand) random = mt_random_new ();

  for (int i = 0; i < PAIRS; i++) {
    g_autoptr (MtMesh) first = random_convex (random);
    g_autoptr (MtMesh) second = random_convex (random);
    const MtBody a = { first, mt_random_frame (random, 2000) };
    MtBody b = { second, mt_random_frame (random, 2000) };

    /* From the edge of the band to a hundred times as far, on either side. */
    const double threshold = thresholds[i % 4];
    const gboolean within = g_rand_boolean (random);
    const double margin = BAND * pow (10, g_rand_double_range (random, 0, 2));
    const double gap = within ? threshold - margin : threshold + margin;

    /* Parallel faces and edges are the hard case for a portal. */
    if (i % 5 == 0)
      b.frame = a.frame;

    if (i % 3 == 0)
      place_by_closing_in (&a, &b, gap, random);
    else
      place_over_a_point (&a, &b, gap, i % 3 == 1, random);

    const MtThresholdVerdict verdict = mt_contact_test (&a, &b, threshold);

    mt_assert_near (mt_query_gap (&a, &b, INFINITY).distance, gap, 1e-6);
    g_assert_cmpint (mt_convex_within (&a, &b, threshold), ==, within);
    g_assert_cmpint (verdict.within, ==, within);
    g_assert_true (verdict.by_polytopes);
  }
}

static void
test_close_calls_go_to_triangles (void)
{
  g_autoptr (GRand) random = mt_random_new ();

  for (int i = 0; i < 100; i++) {
    g_autoptr (MtMesh) mesh = random_convex (random);
    const MtBody a = { mesh, mt_random_frame (random, 2000) };
    MtBody b = { mesh, mt_random_frame (random, 2000) };
    const gboolean within = i % 2 == 0;

    place_over_a_point (&a, &b, within ? 0.49999 : 0.50001, TRUE, random);

    const MtThresholdVerdict verdict = mt_contact_test (&a, &b, 0.5);

    g_assert_false (verdict.by_polytopes);
    g_assert_cmpint (verdict.within, ==, within);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/convex/verdict-agrees-with-distance", test_verdict_agrees_with_distance);
  g_test_add_func ("/convex/close-calls-go-to-triangles", test_close_calls_go_to_triangles);

  return g_test_run ();
}
