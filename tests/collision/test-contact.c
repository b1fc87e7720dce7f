/* The four states, on pairs that are easy to get wrong, each in many places and both orders. */
#include "collision/contact.h"
#include "collision/query.h"
#include "support/check.h"
#include "support/files.h"
#include "support/random.h"
#include "support/solids.h"

#define THRESHOLD 0.5
#define PLACINGS 12

#define CLEAR MT_CONTACT_CLEAR
#define NEAR MT_CONTACT_NEAR
#define TOUCHING MT_CONTACT_TOUCHING
#define COLLIDING MT_CONTACT_COLLIDING

typedef struct {
  const char *name;
  const char *still;
  const char *moved;
  MtVec3 at;
  MtContactState state;
  double gap;
} Case;

/* The cube spans ±10, the die ±2 and the sheet ±30. */
static const Case cases[] = {
  { "far", "cube", "cube", { 23, 24, 0 }, CLEAR, 5 },
  { "at-the-threshold", "cube", "cube", { 20.5, 0, 0 }, CLEAR, 0.5 },
  { "under-the-threshold", "cube", "cube", { 20.4999, 0, 0 }, NEAR, 0.4999 },
  { "corners-near", "cube", "cube", { 20.1, 20.2, 20.2 }, NEAR, 0.3 },
  { "two-microns-apart", "cube", "cube", { 20.002, 0, 0 }, NEAR, 0.002 },
  { "flush", "cube", "cube", { 20, 0, 0 }, TOUCHING, 0 },
  { "flush-and-shifted", "cube", "cube", { 20, 7, -3 }, TOUCHING, 0 },
  { "edge-to-edge", "cube", "cube", { 20, 20, 5 }, TOUCHING, 0 },
  { "corner-to-corner", "cube", "cube", { 20, 20, 20 }, TOUCHING, 0 },
  { "half-a-micron-in", "cube", "cube", { 19.9995, 7, -3 }, TOUCHING, 0 },
  { "five-microns-in", "cube", "cube", { 19.995, 7, -3 }, COLLIDING, 0 },
  { "crossing", "cube", "cube", { 15, 7, -3 }, COLLIDING, 0 },
  { "equal-section", "cube", "cube", { 15, 0, 0 }, COLLIDING, 0 },
  { "equal-section-barely", "cube", "cube", { 19.99, 0, 0 }, COLLIDING, 0 },
  { "equal-height", "cube", "cube", { 15, 15, 0 }, COLLIDING, 0 },
  { "identical-boxes", "cube", "cube", { 0, 0, 0 }, COLLIDING, 0 },
  { "identical-forks", "fork", "fork", { 0, 0, 0 }, COLLIDING, 0 },
  { "identical-bushes", "bush", "bush", { 0, 0, 0 }, COLLIDING, 0 },
  { "buried", "j3", "cube", { 0, 0, 0 }, COLLIDING, 0 },
  { "buried-in-a-corner", "cube", "die", { 8, 8, 8 }, COLLIDING, 0 },
  { "second-shell-buried", "cube", "dice", { -50, 0, 0 }, COLLIDING, 0 },
  { "between-two-shells", "dice", "cube", { 25, 0, 0 }, CLEAR, 13 },
  { "cap-on-j3", "j3", "cap", { 0, 0, 60 }, TOUCHING, 0 },
  { "in-a-fork", "fork", "tongue", { 0, 12, 0 }, CLEAR, 10 },
  { "in-a-fork's-corner", "fork", "tongue", { -10, 0, 0 }, TOUCHING, 0 },
  { "in-a-cavity", "hollow", "die", { 1, 0, 0 }, CLEAR, 7 },
  { "on-a-cavity's-floor", "hollow", "die", { 0, 0, -8 }, TOUCHING, 0 },
  { "filling-a-cavity", "hollow", "cube", { 0, 0, 0 }, TOUCHING, 0 },
  { "in-a-cavity's-wall", "hollow", "die", { 15, 0, 0 }, COLLIDING, 0 },
  { "buried-in-an-open-mesh", "open", "die", { 0, 0, 0 }, COLLIDING, 0 },
  { "in-a-bin", "bin", "die", { 0, 0, 0 }, CLEAR, 8 },
  { "on-a-bin's-floor", "bin", "die", { 0, 0, -8 }, TOUCHING, 0 },
  { "through-a-bin's-wall", "bin", "die", { 9, 0, 0 }, COLLIDING, 0 },
  { "half-in-a-hole", "open", "die", { -5, 5, 11 }, COLLIDING, 0 },
  { "buried-in-two-sided", "two-sided", "die", { 0, 0, 0 }, COLLIDING, 0 },
  { "flush-two-sided", "two-sided", "two-sided", { 20, 0, 0 }, TOUCHING, 0 },
  { "equal-section-two-sided", "two-sided", "two-sided", { 15, 0, 0 }, COLLIDING, 0 },
  { "over-a-bin", "bin", "die", { 0, 0, 18 }, CLEAR, 10 },
  { "flush-with-an-open-mesh", "open", "cube", { 20, 0, 0 }, TOUCHING, 0 },
  { "equal-section-open", "open", "open", { 15, 0, 0 }, COLLIDING, 0 },
  { "through-a-sheet", "sheet", "cube", { 3, 0, 4 }, COLLIDING, 0 },
  { "on-a-sheet", "sheet", "cube", { 3, 0, 10 }, TOUCHING, 0 },
  { "under-a-sheet", "sheet", "cube", { 3, 0, -10 }, TOUCHING, 0 },
  { "near-a-sheet", "sheet", "cube", { 3, 0, -10.25 }, NEAR, 0.25 },
  { "sheet-on-sheet", "sheet", "sheet", { 5, 5, 0 }, TOUCHING, 0 },
  { "buried-sheet", "j3", "sheet", { 0, 0, 0 }, COLLIDING, 0 },
  { "centred-pin", "bush", "pin", { 0, 0, 0 }, NEAR, 0.04994 },
  { "seated-pin", "bush", "pin", { 0.05, 0, 0 }, TOUCHING, 0 },
  { "pressed-pin", "bush", "pin", { 0.06, 0, 0 }, COLLIDING, 0 },
  { "stacked-bushes", "bush", "bush", { 0, 0, 20 }, TOUCHING, 0 },
  { "telescoped-bushes", "bush", "bush", { 0, 0, 19 }, COLLIDING, 0 },
  { "buried-in-inward", "inward", "die", { 0, 0, 0 }, COLLIDING, 0 },
  { "flush-inward", "inward", "inward", { 20, 0, 0 }, TOUCHING, 0 },
  { "equal-section-inward", "inward", "inward", { 15, 0, 0 }, COLLIDING, 0 },
  { "inward-copy", "inward", "cube", { 0, 0, 0 }, COLLIDING, 0 },
};

static MtMesh *
cube (double x, double half)
{
  return mt_solid_box (mt_vec3 (x - half, -half, -half), mt_vec3 (x + half, half, half));
}

/* It lacks half of its top. */
static MtMesh *
make_torn_cube (void)
{
  static const MtVec3 half_top[] = { { -10, -10, 10 }, { 10, -10, 10 }, { 10, 10, 10 } };
  g_autoptr (GArray) corners = g_array_new (FALSE, FALSE, sizeof (MtVec3));

  return mt_solid_join (mt_solid_open_box (mt_vec3 (-10, -10, -10), mt_vec3 (10, 10, 10)),
                        mt_solid_soup (g_array_append_vals (corners, half_top, 3)));
}

static MtMesh *
make_mesh (const char *name)
{
  if (g_str_equal (name, "die"))
    return cube (0, 2);
  if (g_str_equal (name, "dice"))
    return mt_solid_join (cube (0, 2), cube (50, 2));
  if (g_str_equal (name, "hollow"))
    return mt_solid_join (cube (0, 20), mt_solid_inside_out (cube (0, 10)));
  if (g_str_equal (name, "inward"))
    return mt_solid_inside_out (cube (0, 10));
  if (g_str_equal (name, "two-sided"))
    return mt_solid_join (cube (0, 10), mt_solid_inside_out (cube (0, 10)));
  if (g_str_equal (name, "open"))
    return make_torn_cube ();
  if (g_str_equal (name, "bin"))
    return mt_solid_open_box (mt_vec3 (-10, -10, -10), mt_vec3 (10, 10, 10));
  if (g_str_equal (name, "sheet"))
    return mt_solid_sheet (30);

  return mt_test_read_case (name);
}

static void
check_pair (const Case *c, const MtBody *a, const MtBody *b)
{
  const MtContact contact = mt_contact_measure (a, b, THRESHOLD);
  const MtVec3 *points = contact.gap.points;

  g_assert_cmpstr (mt_contact_state_name (contact.state), ==, mt_contact_state_name (c->state));
  g_assert_cmpint (mt_contact_test (a, b, THRESHOLD).within, ==, c->state != CLEAR);
  mt_assert_near (contact.gap.distance, c->gap, 1e-5);
  mt_assert_near (mt_vec3_distance (points[0], points[1]), c->gap, 1e-5);

  for (int i = 0; i < 2; i++) {
    const MtBody *body = i == 0 ? a : b;

    if (c->state == COLLIDING)
      g_assert_true (mt_query_reaches (body, points[i], 1e-3) ||
                     mt_query_contains (body, points[i]));
    else
      g_assert_true (mt_query_reaches (body, points[i], 1e-6));
  }
}

static void
test_case (gconstpointer data)
{
  const Case *c = data;
  g_autoptr (GRand) random = mt_random_new ();
  g_autoptr (MtMesh) still = make_mesh (c->still);
  g_autoptr (MtMesh) moved = make_mesh (c->moved);

  for (int i = 0; i < PLACINGS; i++) {
    const MtTransform scene = i == 0 ? MT_TRANSFORM_IDENTITY : mt_random_frame (random, 5000);
    const MtBody a = { still, scene };
    const MtBody b = mt_solid_place (moved, scene, mt_transform_translation (c->at));

    check_pair (c, &a, &b);
    check_pair (c, &b, &a);
  }
}

static void
test_zero_threshold (void)
{
  g_autoptr (MtMesh) mesh = cube (0, 10);
  const MtBody a = { mesh, MT_TRANSFORM_IDENTITY };
  const MtBody flush = mt_body_moved (&a, mt_vec3 (1, 0, 0), 20);
  const MtBody apart = mt_body_moved (&a, mt_vec3 (1, 0, 0), 20.01);

  g_assert_cmpint (mt_contact_measure (&a, &flush, 0).state, ==, TOUCHING);
  g_assert_true (mt_contact_test (&a, &flush, 0).within);
  g_assert_cmpint (mt_contact_measure (&a, &apart, 0).state, ==, CLEAR);
  g_assert_false (mt_contact_test (&a, &apart, 0).within);
}

static void
test_hull_does_not_decide_for_a_fork (void)
{
  g_autoptr (MtMesh) fork = mt_test_read_case ("fork");
  g_autoptr (MtMesh) die = cube (0, 2);
  const MtBody target = { fork, MT_TRANSFORM_IDENTITY };
  const MtBody within = { die, mt_transform_translation (mt_vec3 (0, 40, 0)) };
  const MtBody beyond = { die, mt_transform_translation (mt_vec3 (0, 90, 0)) };

  g_assert_false (mt_contact_test (&within, &target, THRESHOLD).by_polytopes);
  g_assert_false (mt_contact_test (&within, &target, THRESHOLD).within);
  g_assert_true (mt_contact_test (&beyond, &target, THRESHOLD).by_polytopes);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    mt_test_add_case ("/contact/state", cases[i].name, &cases[i], test_case);
  g_test_add_func ("/contact/zero-threshold", test_zero_threshold);
  g_test_add_func ("/contact/hull-does-not-decide-for-a-fork",
                   test_hull_does_not_decide_for_a_fork);

  return g_test_run ();
}
