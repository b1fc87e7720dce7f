#include "edit/part.h"
#include "edit/pose.h"
#include "mating/centre.h"
#include "support/check.h"
#include "support/scenes.h"

typedef struct {
  const char *part;
  const char *parent;
  MtVec3 at;
  double turn; /* About z. */
} Fit;

/* The rough places of docs/guide/tutorial.md. */
static const Fit fits[] = {
  { "shoulder", "arm mount", { 0, -230, 900 }, 0 },
  { "upper arm", "shoulder", { 0, -230, 820 }, 0 },
  { "elbow fork", "upper arm", { 0, -230, 690 }, 0 },
  { "forearm", "elbow fork", { 0, -230, 600 }, 0 },
  { "wrist fork", "forearm", { 0, -230, 490 }, 0 },
  { "cuff", "wrist fork", { 0, -230, 420 }, 0 },
  { "palm", "cuff", { 0, -230, 350 }, 0 },
  { "left finger", "palm", { 0, -200, 290 }, 0 },
  { "right finger", "palm", { 0, -260, 290 }, G_PI },
};

static void
test_all_axes_build_the_sample_arm (void)
{
  g_autoptr (MtScene) scene =
    mt_test_load (MT_TESTS_FOLDER "/../models/service-robot/loose-parts.xml");
  g_autoptr (MtScene) finished =
    mt_test_load (MT_TESTS_FOLDER "/../models/service-robot/service-robot.xml");

  mt_scene_advance (&finished, mt_edit_reset_pose (finished, NULL));
  for (const Fit *fit = fits; fit < fits + G_N_ELEMENTS (fits); fit++) {
    const MtCentring centring = { .part = mt_test_id (scene, fit->part),
                                  .target = mt_test_id (scene, fit->parent),
                                  .threshold = 0.5 };
    MtCentringStep steps[3];

    mt_test_edit (scene, mt_edit_place, centring.part,
                  (MtPlacement){ fit->at, { 0, 0, fit->turn } });
    mt_test_edit (scene, mt_centre_all, centring, steps);
    mt_assert_frame (mt_test_frame (scene, fit->part), mt_test_frame (finished, fit->part), 1e-3);
  }
}

static void
test_all_axes_from_outside (void)
{
  g_autoptr (MtScene) scene = mt_test_parse_scene (
    "<part name='target' at='1 2 3' rotate='0 0 90'><box size='40 50 60'/></part>"
    "<part name='part' at='100 9 -9'><box size='10 10 10'/></part>");
  const MtCentring centring = { .part = mt_test_id (scene, "part"),
                                .target = mt_test_id (scene, "target"),
                                .threshold = 0.5 };
  MtCentringStep steps[3];

  mt_test_edit (scene, mt_centre_all, centring, steps);
  mt_assert_vec3 (mt_test_frame (scene, "part").origin, mt_vec3 (1, 2, 3), 1e-6);
  g_assert_cmpint (steps[0].axis, ==, MT_AXIS_Y);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/centre/all-axes-build-the-sample-arm", test_all_axes_build_the_sample_arm);
  g_test_add_func ("/centre/all-axes-from-outside", test_all_axes_from_outside);

  return g_test_run ();
}
