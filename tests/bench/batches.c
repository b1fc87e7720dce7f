/* For batches.py: prints the seconds that mortise_collides () takes for a file of doubles, and how
 * many of its poses collide. */
#include <glib.h>
#include <mortise.h>

int
main (int argc, char **argv)
{
  MortiseRobot *robot = argc == 3 ? mortise_open (argv[1]) : NULL;
  g_autofree char *values = NULL;
  gsize size;

  if (!robot || !g_file_get_contents (argv[2], &values, &size, NULL))
    return 2;

  const gsize count = size / sizeof (double) / (gsize) mortise_joint_count (robot);
  g_autofree guint8 *collides = g_malloc0 (count);
  gint64 start = 0;
  guint colliding = 0;

  /* The first run builds the trees. */
  for (int run = 0; run < 2; run++) {
    start = g_get_monotonic_time ();
    mortise_collides (robot, (const double *) values, count, 0, collides);
  }

  const double seconds = (double) (g_get_monotonic_time () - start) / G_USEC_PER_SEC;

  for (gsize i = 0; i < count; i++)
    colliding += collides[i];

  g_print ("%f %u\n", seconds, colliding);
  mortise_close (robot);
  return 0;
}
