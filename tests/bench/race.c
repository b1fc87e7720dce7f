#include "bench/race.h"

#include "support/solids.h"

#include <stdio.h>
#include <time.h>

#define LEAST_ROUNDS 2
#define LEAST_TIME 3e5

double
race_clock (void)
{
  struct timespec now;

  clock_gettime (CLOCK_THREAD_CPUTIME_ID, &now);
  return (double) now.tv_sec * 1e6 + (double) now.tv_nsec / 1e3;
}

double
race_time (void (*work) (gpointer data, guint index), gpointer data, guint count)
{
  const double begun = race_clock ();
  double least = INFINITY;

  for (int round = 0; round < LEAST_ROUNDS || race_clock () - begun < LEAST_TIME; round++) {
    const double start = race_clock ();

    for (guint i = 0; i < count; i++)
      work (data, i);
    least = mt_min (least, race_clock () - start);
  }

  return least / count;
}

FclModel *
race_model_new (const MtMesh *mesh)
{
  g_autofree MtTriangle *triangles = g_new (MtTriangle, mesh->n_faces);

  for (guint i = 0; i < mesh->n_faces; i++)
    triangles[i] = mt_mesh_triangle (mesh, i);

  return fcl_model_new ((const double *) triangles, mesh->n_faces);
}

void
race_print_heading (void)
{
  printf ("%-36s %10s %10s %7s %7s\n", "microseconds", "Mortise", "peer", "ratio", "target");
}

gboolean
race_print (const char *work, double ours, double theirs, double target, guint disagreements)
{
  printf ("%-36s %10.3f %10.2f %7.1f %7.0f", work, ours, theirs, theirs / ours, target);
  if (disagreements > 0)
    printf ("  %u ANSWERS DIFFER", disagreements);
  printf ("\n");

  return fflush (stdout) == 0 && disagreements == 0;
}

MtMesh *
race_bracket (guint triangles, guint seed)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  const guint across = (guint) sqrt (triangles / 64.0);
  MtMesh *bracket = mt_solid_box (mt_vec3 (-60, -20, -3), mt_vec3 (60, 20, 3));

  /* Bosses, each with a rounded rim. */
  for (int i = 0; i < 8; i++) {
    const double radius = g_rand_double_range (random, 4, 10);
    const double length = g_rand_double_range (random, 10, 40);
    const MtTransform frame =
      mt_transform_from_angles (mt_vec3 (15 * i - 52, g_rand_double_range (random, -15, 15), 0),
                                mt_vec3 (i % 3 * G_PI / 4, 0, 0));
    MtMesh *rim = mt_solid_move (mt_solid_torus (radius, 1.5, 3 * across, across),
                                 mt_transform_translation (mt_vec3 (0, 0, length / 2)));

    bracket = mt_solid_join (
      bracket,
      mt_solid_move (mt_solid_join (rim, mt_solid_tube (radius / 2, radius, length,
                                                        MIN (triangles / 256, 12 * across))),
                     frame));
  }

  return bracket;
}
