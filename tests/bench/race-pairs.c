/* The queries between two meshes, here and in FCL, in the same poses. */
#include "bench/race.h"

#include "base/tolerance.h"
#include "collision/contact.h"
#include "collision/kernel/kernel.h"
#include "collision/query.h"
#include "support/random.h"
#include "support/solids.h"

#include <stdio.h>

#define MOST_POSES 1000
#define SWEEP 50.0
#define AGREEMENT 1e-3

typedef struct {
  const MtMesh *meshes[2];
  FclModel *models[2];
  MtBody still;
  MtBody moving[MOST_POSES];
  MtVec3 directions[MOST_POSES];
  double ours[MOST_POSES];
  double theirs[MOST_POSES];
} Race;

typedef void (*Work) (gpointer race, guint index);

static Race *
race_new (const MtMesh *moving, const MtMesh *still)
{
  Race *race = g_new0 (Race, 1);

  race->meshes[0] = moving;
  race->meshes[1] = still;
  race->still = (MtBody){ still, MT_TRANSFORM_IDENTITY };
  for (int i = 0; i < 2; i++) {
    race->models[i] = race_model_new (race->meshes[i]);
    mt_query_prepare (race->meshes[i]);
  }

  return race;
}

static void
race_free (Race *race)
{
  fcl_model_free (race->models[0]);
  fcl_model_free (race->models[1]);
  g_free (race);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Race, race_free)

static void
we_build (gpointer race, guint index)
{
  mt_tree_free (mt_kernel_get ()->build (((Race *) race)->meshes[index]));
}

static void
they_build (gpointer race, guint index)
{
  fcl_model_free (race_model_new (((Race *) race)->meshes[index]));
}

static void
we_collide (gpointer data, guint i)
{
  Race *race = data;
  MtVec3 where;

  race->ours[i] = mt_contact_collides (&race->moving[i], &race->still, &where);
}

static void
they_collide (gpointer data, guint i)
{
  Race *race = data;

  race->theirs[i] = fcl_collides (race->models[0], (const double *) &race->moving[i].frame,
                                  race->models[1], (const double *) &race->still.frame);
}

static void
we_measure (gpointer data, guint i)
{
  Race *race = data;

  race->ours[i] = mt_query_quick_gap (&race->moving[i], &race->still, INFINITY).distance;
}

static double
their_gap (const Race *race, guint i, double travel)
{
  const MtBody moved = mt_body_moved (&race->moving[i], race->directions[i], travel);

  return fcl_distance (race->models[0], (const double *) &moved.frame, race->models[1],
                       (const double *) &race->still.frame, MT_GAP_TOLERANCE);
}

static void
they_measure (gpointer race, guint i)
{
  ((Race *) race)->theirs[i] = their_gap (race, i, 0);
}

static double
our_travel (const Race *race, guint i, double threshold)
{
  return mt_query_approach (&race->moving[i], &race->still, race->directions[i], threshold,
                            (MtSpan){ 0, SWEEP }, MT_APPROACH_ANY);
}

static void
we_sweep (gpointer race, guint i)
{
  ((Race *) race)->ours[i] = our_travel (race, i, 0);
}

/* Conservative advancement, until the gap is down to the touch tolerance. */
static void
they_sweep (gpointer race, guint i)
{
  double travel = 0;
  double gap = their_gap (race, i, 0);

  while (gap > MT_TOUCH_TOLERANCE && travel <= SWEEP) {
    travel += gap;
    gap = their_gap (race, i, travel);
  }

  ((Race *) race)->theirs[i] = travel;
}

/* FCL counts an overlap under the touch tolerance as a collision, and ends a sweep that far short.
 */
static gboolean
agree (const Race *race, Work ours, guint i)
{
  if (ours == we_sweep)
    return race->theirs[i] <= race->ours[i] + AGREEMENT &&
           race->theirs[i] >= our_travel (race, i, MT_TOUCH_TOLERANCE) - AGREEMENT;
  if (ours == we_collide && race->theirs[i] > race->ours[i])
    return mt_query_within (&race->moving[i], &race->still, MT_EPSILON);

  return fabs (race->ours[i] - race->theirs[i]) <= AGREEMENT;
}

static gboolean
run (Race *race, const char *name, Work ours, Work theirs, guint count, double target)
{
  const double our_time = race_time (ours, race, count);
  const double their_time = race_time (theirs, race, count);
  guint disagreements = 0;

  for (guint i = 0; i < count; i++)
    disagreements += !agree (race, ours, i);

  return race_print (name, our_time, their_time, target, disagreements);
}

/* Turns the moving mesh at random, and brings it up from a random side until @short_by of contact.
 */
static void
place (Race *race, MtSpan short_by)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (guint i = 0; i < MOST_POSES;) {
    MtBody body = { race->meshes[0], mt_random_frame (random, 0) };
    const MtVec3 direction = mt_random_direction (random);

    body.frame.origin =
      mt_vec3_sub (mt_box_centre (race->meshes[1]->bounds),
                   mt_transform_point (&body.frame, mt_box_centre (body.mesh->bounds)));

    const double contact =
      mt_query_approach (&body, &race->still, direction, 0, MT_SPAN_ALL, MT_APPROACH_ANY);

    if (isfinite (contact)) {
      race->moving[i] = mt_body_moved (
        &body, direction, contact - g_rand_double_range (random, short_by.from, short_by.to));
      race->directions[i++] = direction;
    }
  }
}

gboolean
race_pair (const MtMesh *a, const MtMesh *b)
{
  g_autoptr (Race) race = race_new (a, b);
  const double each = (a->n_faces + b->n_faces) / 2.0;
  gboolean agreed = TRUE;

  printf ("%u and %u triangles; the trees take %.0f and %.0f bytes for each\n", a->n_faces,
          b->n_faces, (double) mt_tree_count_bytes (mt_mesh_get_tree (a)) / a->n_faces,
          (double) mt_tree_count_bytes (mt_mesh_get_tree (b)) / b->n_faces);
  race_print_heading ();
  race_print ("tree build, for each triangle", race_time (we_build, race, 2) / each,
              race_time (they_build, race, 2) / each, 10, 0);

  place (race, (MtSpan){ -2, 2 });
  agreed &= run (race, "pair: collide", we_collide, they_collide, MOST_POSES, 25);
  place (race, (MtSpan){ 0.01, 2 });
  agreed &= run (race, "pair: distance, near", we_measure, they_measure, 300, 25);
  place (race, (MtSpan){ 5, 45 });
  agreed &= run (race, "pair: distance, 5 to 45 mm apart", we_measure, they_measure, 300, 12);

  return run (race, "pair: 50 mm sweep", we_sweep, they_sweep, 50, 300) && agreed;
}

/* 256 sides, and 0.05 mm of radial clearance. The pin is spun, and a little off centre and askew.
 */
gboolean
race_pin (void)
{
  g_autoptr (MtMesh) pin = mt_solid_tube (0, 10, 60, 256);
  g_autoptr (MtMesh) bush = mt_solid_tube (10.05, 20, 40, 256);
  g_autoptr (Race) race = race_new (pin, bush);
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (guint i = 0; i < MOST_POSES; i++) {
    MtVec3 angles = mt_random_point (random, 4e-4);

    angles.z = g_rand_double_range (random, 0, 2 * G_PI);
    race->moving[i] =
      (MtBody){ pin, mt_transform_from_angles (mt_random_point (random, 0.02), angles) };
  }

  const gboolean agreed = run (race, "pin in bore: collide", we_collide, they_collide, 200, 45);

  return run (race, "pin in bore: distance", we_measure, they_measure, 100, 18) && agreed;
}

void
race_growth (void)
{
  printf ("%10s %14s %10s %10s %10s %10s\n", "triangles", "build, each", "bytes", "collide",
          "distance", "sweep");

  for (guint triangles = 115000; triangles < 2000000; triangles = triangles * 33 / 10) {
    g_autoptr (MtMesh) mesh = race_bracket (triangles, 1);
    g_autofree Race *race = g_new0 (Race, 1);

    race->meshes[0] = race->meshes[1] = mesh;
    race->still = (MtBody){ mesh, MT_TRANSFORM_IDENTITY };
    mt_query_prepare (mesh);

    printf ("%10u %14.3f %10.0f", mesh->n_faces, race_time (we_build, race, 1) / mesh->n_faces,
            (double) mt_tree_count_bytes (mt_mesh_get_tree (mesh)) / mesh->n_faces);
    place (race, (MtSpan){ -2, 2 });
    printf (" %10.1f", race_time (we_collide, race, MOST_POSES));
    place (race, (MtSpan){ 0.01, 2 });
    printf (" %10.1f", race_time (we_measure, race, 300));
    place (race, (MtSpan){ 5, 45 });
    printf (" %10.1f\n", race_time (we_sweep, race, 300));
  }
}
