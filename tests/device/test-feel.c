/* What a simulated hand feels through the coupling, against the statics of springs in series. */
#include "device/hand.h"
#include "support/check.h"
#include "support/scenes.h"

/* The cube's face is 5 mm from a wall that is 0.1 mm thick. */
#define WALL                                                                                       \
  "<part name='wall' at='15.05 0 0'><box size='0.1 400 400'/></part>"                              \
  "<part name='cube' mass='0.2'><box size='20 20 20'/></part>"

static MtTransform
at (double x, double y, double z)
{
  return mt_transform_translation (mt_vec3 (x, y, z));
}

static double
in_series (double a, double b)
{
  return a * b / (a + b);
}

static void
test_wall (gconstpointer lateness)
{
  g_autoptr (MtScene) scene = mt_test_parse_scene (WALL);
  g_auto (MtHand) hand =
    mt_hand_new (scene, "cube", GPOINTER_TO_UINT (lateness), (MtHoldOptions){ 0 });
  const double wanted = 10 * in_series (MT_HAND_STIFFNESS, MT_COUPLING_STIFFNESS);
  double swing = INFINITY;

  for (int second = 0; second < 5; second++) {
    const double next = mt_box_diagonal (mt_hand_aim (&hand, at (15, 4, 0), 1));

    g_assert_cmpfloat (next, <, mt_max (swing, 0.01));
    swing = next;
  }

  g_assert_cmpfloat (swing, <, 0.05);
  g_assert_cmpfloat_with_epsilon (hand.wrench.force.x, -wanted, 0.01 * wanted);
  g_assert_cmpfloat_with_epsilon (hand.wrench.force.y, 0, 0.02);
  g_assert_cmpfloat_with_epsilon (mt_grasp_get_frame (hand.grasp).origin.y, 4, 0.05);
}

static void
test_free_space (gconstpointer lateness)
{
  g_autoptr (MtScene) scene = mt_test_parse_scene (WALL);
  g_auto (MtHand) hand =
    mt_hand_new (scene, "cube", GPOINTER_TO_UINT (lateness), (MtHoldOptions){ 0 });

  mt_hand_aim (&hand, at (-30, 10, 0), 8);
  g_assert_cmpfloat (mt_box_diagonal (mt_hand_aim (&hand, at (-30, 10, 0), 1)), <, 0.1);
  g_assert_cmpfloat (mt_vec3_length (hand.wrench.force), <, 0.02);
}

/* The part is stopped however hard and fast the hand is, and the force is capped. */
static void
test_thin_wall (gconstpointer lateness)
{
  g_autoptr (MtScene) scene = mt_test_parse_scene (WALL);
  g_auto (MtHand) hand =
    mt_hand_new (scene, "cube", GPOINTER_TO_UINT (lateness), (MtHoldOptions){ 0 });

  for (int tick = 0; tick < 1500; tick++) {
    mt_hand_aim (&hand, at (300, 0, 0), MT_HAND_TICK);
    g_assert_cmpfloat (mt_grasp_get_frame (hand.grasp).origin.x, <=, 5);
    g_assert_cmpfloat (mt_vec3_length (hand.wrench.force), <=,
                       MT_MAX_FORCE * mt_min (1, (tick + 1) * MT_HAND_TICK / MT_RAMP_SECONDS) +
                         1e-9);
  }

  g_assert_cmpfloat (hand.frame.origin.x, >, 200);
  g_assert_cmpfloat_with_epsilon (hand.wrench.force.x, -MT_MAX_FORCE, 1e-6);
}

static void
test_torque (void)
{
  g_autoptr (MtScene) scene = mt_test_parse_scene (
    "<part name='slit'><box size='400 2 400' at='0 11.001 0'/><box size='400 2 400' at='0 -11.001 0'/></part>"
    "<part name='bar'><box size='100 20 20'/></part>");
  g_auto (MtHand) hand = mt_hand_new (scene, "bar", 20, (MtHoldOptions){ 0 });
  const double wanted = 0.3 * in_series (MT_HAND_TORSION, MT_COUPLING_TORSION);

  mt_hand_aim (&hand, mt_transform_rotation (mt_vec3 (0, 0, 1), 0.3), 3);
  g_assert_cmpfloat_with_epsilon (hand.wrench.torque.z, -wanted, 0.01 * wanted);
}

/* The view looks along +x, at twice the arm's size. */
static void
test_weight_and_view (void)
{
  g_autoptr (MtScene) scene = mt_test_parse_scene (WALL);
  const MtTransform view = { { { 0, -1, 0 }, { 0, 0, 1 }, { -1, 0, 0 } }, { 7, 8, 9 } };
  g_auto (MtHand) hand =
    mt_hand_new (scene, "cube", 5, (MtHoldOptions){ view, 2, .has_weight = TRUE });

  mt_hand_aim (&hand, at (3, 0, 0), 4);

  const MtVec3 origin = mt_grasp_get_frame (hand.grasp).origin;

  g_assert_cmpfloat_with_epsilon (hand.wrench.force.y, -0.2 * 9.81, 0.01);
  g_assert_cmpfloat (
    mt_vec3_distance (origin, mt_vec3 (0, -6, -2 * 0.2 * 9.81 / MT_HAND_STIFFNESS)), <, 0.05);
}

/* How far down a pin of 9.95 mm gets, from 3 mm above a bore of 10, for a hand that errs. */
static double
insert_pin (MtVec3 error, double tilt, gboolean is_pulled)
{
  g_autoptr (MtScene) scene = mt_hand_make_pin_and_bore (96, 18);
  g_auto (MtHand) hand = mt_hand_new (scene, "pin", 20, (MtHoldOptions){ .is_pulled = is_pulled });

  for (int depth = 0; depth <= 20; depth++) {
    const gboolean errs = is_pulled || mt_vec3_length (error) > 1 || depth > 10;
    MtTransform aim = mt_transform_rotation (mt_vec3 (0, 1, 0), errs ? tilt : 0);

    aim.origin = mt_vec3_step (mt_vec3 (0, 0, -depth), error, errs);
    mt_hand_aim (&hand, aim, depth % 20 == 0 ? 1.5 : 0.05);
  }

  return -mt_grasp_get_frame (hand.grasp).origin.z + 18;
}

static void
test_pin (void)
{
  g_assert_cmpfloat_with_epsilon (insert_pin (mt_vec3 (0.5, 0.3, 0), 0.02, FALSE), 20, 0.1);
  g_assert_cmpfloat (insert_pin (mt_vec3 (2, 1, 0), 0.05, FALSE), <, 3.5);
  g_assert_cmpfloat_with_epsilon (insert_pin (mt_vec3 (2, 1, 0), 0.05, TRUE), 20, 0.1);
}

static void
test_late_news (void)
{
  MtVirtualCoupling coupling = mt_virtual_coupling_new (at (0, 0, 0));
  MtHeldState held = { .frame = at (0, 0, 0) };

  for (int cause = 0; cause < 2; cause++) {
    for (int tick = 0; tick < 1000; tick++)
      mt_virtual_coupling_update (&coupling, at (4, 0, 0), &held, 0.001);
    g_assert_cmpfloat_with_epsilon (
      mt_virtual_coupling_update (&coupling, at (4, 0, 0), &held, 0.001).force.x, -2, 1e-6);

    held.age = 3 * cause;
    g_assert_cmpfloat (
      mt_virtual_coupling_update (&coupling, at (4, 0, 0), &held, cause ? 0.001 : 0.05).force.x, ==,
      0);
    held.age = 0;
    g_assert_cmpfloat (mt_virtual_coupling_update (&coupling, at (4, 0, 0), &held, 0.001).force.x,
                       >, -0.01);
  }
}

int
main (int argc, char **argv)
{
  static const guint latenesses[] = { 2, 10, 40, 80, 200 };

  g_test_init (&argc, &argv, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (latenesses); i++) {
    const struct {
      const char *name;
      GTestDataFunc run;
    } tests[] = { { "wall", test_wall },
                  { "free-space", test_free_space },
                  { "thin-wall", test_thin_wall } };

    for (gsize k = 0; k < G_N_ELEMENTS (tests); k++) {
      g_autofree char *name = g_strdup_printf ("/feel/%s/%u-ms-late", tests[k].name, latenesses[i]);

      g_test_add_data_func (name, GUINT_TO_POINTER (latenesses[i]), tests[k].run);
    }
  }

  g_test_add_func ("/feel/torque", test_torque);
  g_test_add_func ("/feel/weight-and-view", test_weight_and_view);
  g_test_add_func ("/feel/pin", test_pin);
  g_test_add_func ("/feel/late-news", test_late_news);
  return g_test_run ();
}
