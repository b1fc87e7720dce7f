/* Times finding features, with the topology that it needs, beside building the collision tree: on
 * the part files given, or on generated soups of ten thousand to a million triangles. */
#include "features/features.h"
#include "collision/kernel/kernel.h"
#include "formats/part-file.h"
#include "support/soups.h"

#include <time.h>

#define RUNS 5

static double
processor_seconds (void)
{
  return (double) clock () / CLOCKS_PER_SEC;
}

/* A mesh with nothing worked out yet. */
static MtMesh *
copy_mesh (const MtMesh *mesh)
{
  return mt_mesh_new_take_data (
    g_memdup2 (mesh->vertices, mesh->n_vertices * sizeof (MtVec3)), mesh->n_vertices,
    g_memdup2 (mesh->faces, mesh->n_faces * sizeof (MtFace)), mesh->n_faces);
}

static void
measure (const char *name, const MtMesh *mesh)
{
  double building = INFINITY;
  double finding = INFINITY;
  guint count = 0;

  for (int run = 0; run < RUNS; run++) {
    g_autoptr (MtMesh) copy = copy_mesh (mesh);
    const double start = processor_seconds ();
    MtTree *tree = mt_kernel_get ()->build (copy);
    const double built = processor_seconds ();

    count = mt_mesh_get_features (copy)->features->len;
    finding = mt_min (finding, processor_seconds () - built);
    building = mt_min (building, built - start);
    mt_tree_free (tree);
  }

  g_print ("%-38s %9u %8u %8.2f %8.2f %6.1f\n", name, mesh->n_faces, count,
           1e6 * building / mesh->n_faces, 1e6 * finding / mesh->n_faces, finding / building);
}

/* Counterbored bushes on a grid, of 384 triangles each. */
static void
add_bushes (GArray *soup, guint triangles)
{
  static const MtStation profile[] = { { 2, 0 }, { 5, 0 }, { 5, 9 }, { 3, 9 },
                                       { 3, 6 }, { 2, 6 }, { 2, 0 } };

  for (guint i = 0; soup->len < 3 * triangles; i++) {
    const div_t cell = div ((int) i, 50);
    const guint first = soup->len;

    mt_soup_add_turned (soup, profile, G_N_ELEMENTS (profile), (MtTurning){ .sides = 32 }, NULL);
    for (guint k = first; k < soup->len; k++) {
      MtVec3 *corner = &g_array_index (soup, MtVec3, k);

      *corner = mt_vec3_add (*corner, mt_vec3 (12 * cell.rem, 12 * cell.quot, 0));
    }
  }
}

/* A rod or a ring, with as many sides as rings. */
static void
add_round (GArray *soup, guint triangles, gboolean ring, double jitter)
{
  const guint steps = (guint) sqrt (triangles / 2.0);
  g_autofree MtStation *profile = g_new (MtStation, steps + 1);
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (guint i = 0; i <= steps; i++) {
    const double angle = 2 * G_PI * (i % steps) / steps;

    profile[i] = ring ? (MtStation){ 40 + 10 * cos (angle), 10 * sin (angle) }
                      : (MtStation){ 10, 100.0 * i / steps };
  }

  mt_soup_add_turned (soup, profile, steps + 1, (MtTurning){ .sides = steps, .jitter = jitter },
                      random);
}

static void
measure_generated (void)
{
  static const char *const names[] = { "bushes", "rod", "irregular rod", "ring", "irregular ring" };

  for (gsize kind = 0; kind < G_N_ELEMENTS (names); kind++)
    for (guint triangles = 10000; triangles <= 1000000; triangles *= 10) {
      g_autoptr (GArray) soup = mt_soup_new ();

      if (kind == 0)
        add_bushes (soup, triangles);
      else
        add_round (soup, triangles, kind > 2, kind % 2 ? 0 : 0.3);

      g_autoptr (MtMesh) mesh = mt_soup_finish (soup, mt_transform_rotation (mt_vec3 (1, 2, 3), 1));

      measure (names[kind], mesh);
    }
}

int
main (int argc, char **argv)
{
  g_print ("Part, triangles, features; microseconds a triangle for the tree and for the features; "
           "their ratio\n");

  for (int i = 1; i < argc; i++) {
    g_autofree char *name = g_path_get_basename (argv[i]);
    g_autoptr (GError) error = NULL;
    g_auto (MtPartFile) file = { 0 };

    if (!mt_part_file_read (argv[i], &file, NULL, &error)) {
      g_printerr ("%s\n", error->message);
      return 1;
    }

    measure (name, file.mesh);
  }

  if (argc == 1)
    measure_generated ();

  return 0;
}
