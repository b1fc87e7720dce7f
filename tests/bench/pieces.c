/* Times the convex pieces of the part files given, or of generated rings, beside qhull's one hull
 * of the same mesh, and says how much of that hull's excess volume they remove. */
#include "formats/part-file.h"
#include "geometry/convex-decomposition.h"
#include "support/solids.h"

#include <time.h>

static double
processor_seconds (void)
{
  return (double) clock () / CLOCKS_PER_SEC;
}

static void
measure (const char *name, const MtMesh *mesh)
{
  const double start = processor_seconds ();
  const double hull = mt_polytope_volume (mt_mesh_get_polytope (mesh));
  const double hull_seconds = processor_seconds () - start;

  g_print ("%-36s %8u", name, mesh->n_faces);
  for (guint most = 16; most <= 64; most *= 2) {
    const double before = processor_seconds ();
    g_autoptr (GPtrArray) pieces = mt_convex_decompose (mesh, most, NULL);
    const double seconds = processor_seconds () - before;
    double volume = 0;

    for (guint i = 0; i < pieces->len; i++)
      volume += mt_polytope_volume (pieces->pdata[i]);

    g_print (" | %2u %5.1f%% %5.2f s %4.0f", pieces->len,
             100 * (hull - volume) / (hull - fabs (mt_mesh_volume (mesh))), seconds,
             seconds / hull_seconds);
  }
  g_print ("\n");
}

int
main (int argc, char **argv)
{
  g_print ("Part, triangles | pieces, excess removed, time, and that in hulls\n");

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

  for (guint across = 50; argc == 1 && across <= 450; across *= 3) {
    g_autoptr (MtMesh) ring = mt_solid_torus (40, 10, 2 * across, across);

    measure ("ring", ring);
  }

  return 0;
}
