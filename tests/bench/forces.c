/* The processor's time for an update of the force, and for the collision step that is its baseline,
 * while a hand works a pin about in its bore. */
#include "device/hand.h"

#include <stdio.h>

static int
compare (gconstpointer a, gconstpointer b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

static double
find_quantile (GArray *times, double share)
{
  g_array_sort (times, compare);
  return g_array_index (times, double, (guint) (share * (times->len - 1)));
}

static void
run (guint sides)
{
  g_autoptr (MtScene) scene = mt_hand_make_pin_and_bore (sides, 5);
  g_auto (MtHand) hand = mt_hand_new (scene, "pin", 50, (MtHoldOptions){ 0 });

  for (int i = 0; i < 200; i++)
    mt_hand_aim (
      &hand, mt_transform_translation (mt_vec3 (2 * cos (i / 10.0), 2 * sin (i / 10.0), -i / 20.0)),
      0.05);

  printf ("%9u %13.1f %13.1f %13.0f %13.0f\n",
          mt_scene_part_at (scene, 0)->solid->n_faces + mt_scene_part_at (scene, 1)->solid->n_faces,
          find_quantile (hand.update_times, 0.5), find_quantile (hand.update_times, 0.999),
          find_quantile (hand.step_times, 0.5), find_quantile (hand.step_times, 0.99));
}

static void
run_all (void)
{
  printf ("Triangles    Update, us         99.9%%      Step, us           99%%\n");
  run (96);
  run (3334);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/forces", run_all);
  return g_test_run ();
}
