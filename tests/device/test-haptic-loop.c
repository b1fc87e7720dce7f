/* The loop's threads, on the stand-in for a maker's library. */
#include "device/haptic-loop.h"
#include "device/mock-dhd.h"
#include "support/check.h"
#include "support/scenes.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

typedef struct {
  volatile MtMockArm *arm;
  MtHapticLoop *loop;
} Rig;

/* The cube is pressed to the user's right, 4 mm further than the wall lets it go. */
static void
set_up (Rig *rig, gconstpointer unused)
{
  g_autoptr (MtScene) scene =
    mt_test_parse_scene ("<part name='wall' at='16 0 0'><box size='2 400 400'/></part>"
                         "<part name='cube'><box size='20 20 20'/></part>");
  g_autofree char *path = mt_test_path ("arm");

  g_assert_true (g_file_set_contents (path, (const char *) &(MtMockArm){ .is_pressed = 1 },
                                      sizeof (MtMockArm), NULL));
  g_setenv ("MORTISE_MOCK_ARM", path, TRUE);

  const int file = open (path, O_RDWR | O_CLOEXEC);

  g_assert_cmpint (file, >=, 0);
  rig->arm = mmap (NULL, sizeof (MtMockArm), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  close (file);
  rig->loop = mt_haptic_loop_new (mt_force_dimension_open (NULL));

  WAIT_FOR (mt_haptic_loop_get_news (rig->loop).is_pressed);
  mt_haptic_loop_hold (rig->loop, scene, mt_test_part (scene, "cube")->id,
                       (MtHoldOptions){ MT_TRANSFORM_IDENTITY, .scale = 1 });
  rig->arm->position[1] = 0.009;
  WAIT_FOR (rig->arm->wrench[1] < -0.01 &&
            mt_haptic_loop_get_news (rig->loop).frame.origin.x > 4.99);
}

static void
tear_down (Rig *rig, gconstpointer unused)
{
  mt_haptic_loop_free (rig->loop);
  g_assert_cmpfloat (fabs (rig->arm->wrench[1]) + rig->arm->is_on, ==, 0);
  munmap ((void *) rig->arm, sizeof (MtMockArm));
}

/* The library's z is the arm's y. */
static void
test_turning (Rig *rig, gconstpointer unused)
{
  rig->arm->position[1] = -0.05;
  rig->arm->turn = 0.4;
  WAIT_FOR (fabs (mt_haptic_loop_get_news (rig->loop).frame.axes[2].x - sin (0.4)) < 1e-6);
  WAIT_FOR (fabs (mt_haptic_loop_get_news (rig->loop).frame.origin.x + 50) < 1e-3);
}

static void
test_letting_go (Rig *rig, gconstpointer unused)
{
  rig->arm->is_pressed = 0;
  WAIT_FOR (!mt_haptic_loop_get_news (rig->loop).is_holding);
  rig->arm->is_pressed = 1;
  WAIT_FOR (mt_haptic_loop_get_news (rig->loop).n_presses == 2);

  g_assert_false (mt_haptic_loop_get_news (rig->loop).is_holding);
  g_assert_cmpfloat (rig->arm->wrench[1], ==, 0);
}

static void
test_stall (Rig *rig, gconstpointer unused)
{
  rig->arm->is_stalled = 1;
  WAIT_FOR (rig->arm->wrench[1] == 0);
  rig->arm->is_stalled = 0;
  WAIT_FOR (rig->arm->wrench[1] < 0);
}

static void
test_loss (Rig *rig, gconstpointer unused)
{
  rig->arm->is_gone = 1;
  WAIT_FOR (mt_haptic_loop_get_news (rig->loop).is_lost);

  g_assert_false (mt_haptic_loop_get_news (rig->loop).is_holding);
  g_assert_cmpfloat (rig->arm->wrench[1], ==, 0);
}

static void
test_no_arm (void)
{
  g_autoptr (GError) error = NULL;

  g_unsetenv ("MORTISE_MOCK_ARM");
  g_assert_null (mt_force_dimension_open (&error));
  mt_assert_contains (error->message, "no device found");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add ("/haptic-loop/turning", Rig, NULL, set_up, test_turning, tear_down);
  g_test_add ("/haptic-loop/letting-go", Rig, NULL, set_up, test_letting_go, tear_down);
  g_test_add ("/haptic-loop/stall", Rig, NULL, set_up, test_stall, tear_down);
  g_test_add ("/haptic-loop/loss", Rig, NULL, set_up, test_loss, tear_down);
  g_test_add_func ("/haptic-loop/no-arm", test_no_arm);
  return g_test_run ();
}
