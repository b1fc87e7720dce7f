/* Starting, steering, stopping and logging a simulation, against mechanics. */
#include "dynamics/log.h"
#include "support/check.h"
#include "support/scenes.h"

#define GRAVITY 9810.0

static const char falling[] = "<part name='ball' at='0 0 1000'><sphere radius='5'/></part>";

/* 2 kg on an upright slide. */
static const char lift[] =
  "<part name='base' role='fixed'/><part name='load' mass='2'><box size='50 50 50'/></part>"
  "<joint name='lift' type='prismatic' parent='base' child='load' speed='100'/>";

static MtSimulation *
start (const MtScene *scene, gboolean holds)
{
  g_autoptr (GError) error = NULL;
  MtSimulation *simulation =
    mt_simulation_new (scene, (MtSimulationOptions){ .holds = holds }, NULL, &error);

  g_assert_no_error (error);
  return simulation;
}

static MtInstant
run_to (MtSimulation *simulation, double time)
{
  g_assert_true (mt_simulation_run (simulation, time, NULL));
  return mt_simulation_look (simulation);
}

static void
test_a_fall_is_the_same_after_a_reset (void)
{
  g_autoptr (MtScene) scene = mt_test_parse_scene (falling);
  g_autoptr (MtSimulation) simulation = start (scene, FALSE);
  g_auto (MtInstant) first = run_to (simulation, 0.3);

  mt_simulation_reset (simulation);

  g_auto (MtInstant) second = run_to (simulation, 0.3);

  mt_assert_frame (g_array_index (second.frames, MtTransform, 0),
                   g_array_index (first.frames, MtTransform, 0), 0);
  mt_test_edit (scene, mt_edit_take_instant, &second);
  mt_assert_vec3 (mt_test_frame (scene, "ball").origin,
                  mt_vec3 (0, 0, 1000 - GRAVITY * 0.3 * 0.3 / 2), 2);
}

static void
test_a_drive_lifts_its_load_at_its_speed (void)
{
  g_autoptr (MtScene) scene = mt_test_parse_scene (lift);
  g_autoptr (MtSimulation) simulation = start (scene, TRUE);

  mt_simulation_aim (simulation, mt_test_id (scene, "load"), 80);

  g_auto (MtInstant) rising = run_to (simulation, 0.5);
  g_auto (MtInstant) there = run_to (simulation, 1.5);

  mt_assert_near (g_array_index (rising.values, double, 1), 50, 2);
  mt_assert_near (g_array_index (there.values, double, 1), 80, 0.5);
  mt_assert_near (g_array_index (there.forces, double, 1), 2 * GRAVITY / 1000, 0.1);
}

static void
test_a_log_that_is_run_in_stretches_has_even_rows (void)
{
  g_autoptr (MtScene) scene = mt_test_parse_scene (falling);
  g_autoptr (MtSimulation) simulation = start (scene, FALSE);
  g_autoptr (MtLog) log = mt_log_new (scene);

  g_assert_true (mt_log_run (log, simulation, 1, NULL) && mt_log_run (log, simulation, 1.5, NULL));
  g_assert_cmpuint (mt_log_count_rows (log), ==, 151);
  for (guint row = 0; row < 151; row++)
    mt_assert_near (mt_log_get (log, row, 0), row * MT_LOG_INTERVAL, 1e-9);
}

static void
test_cancelling_is_an_error (void)
{
  g_autoptr (MtScene) scene = mt_test_parse_scene (
    "<part name='fork'><mesh unit='mm' file='" MT_TESTS_FOLDER "/cases/fork.wrl'/></part>");
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;

  g_cancellable_cancel (cancellable);
  g_assert_null (mt_simulation_new (scene, (MtSimulationOptions){ 0 },
                                    &(MtProgress){ .cancellable = cancellable }, &error));
  g_assert_nonnull (error);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/simulation/a-fall-is-the-same-after-a-reset",
                   test_a_fall_is_the_same_after_a_reset);
  g_test_add_func ("/simulation/a-drive-lifts-its-load-at-its-speed",
                   test_a_drive_lifts_its_load_at_its_speed);
  g_test_add_func ("/simulation/a-log-that-is-run-in-stretches-has-even-rows",
                   test_a_log_that_is_run_in_stretches_has_even_rows);
  g_test_add_func ("/simulation/cancelling-is-an-error", test_cancelling_is_an_error);

  return g_test_run ();
}
