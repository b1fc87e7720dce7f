/* How a URDF export grows with its mesh: “mortise-cli convert” from start to end, with its trial.
 */
#include "base/file.h"
#include "bench/cost.h"
#include "formats/export/mesh-file.h"
#include "support/solids.h"

#include <glib/gstdio.h>

#define ROUNDS 3

static const char assembly[] =
  "<assembly version='1'><part name='base' role='fixed'><box size='9 9 9'/></part>"
  "<part name='ring'><mesh file='ring.stl' unit='mm'/></part>"
  "<joint name='turn' type='continuous' parent='base' child='ring'/></assembly>";

static void
write_ring (guint across)
{
  g_autoptr (MtMesh) ring = mt_solid_torus (100, 30, 1000, across);
  g_autoptr (GBytes) bytes = mt_mesh_file_encode (ring, TRUE);

  g_assert_true (mt_file_write ("ring.stl", bytes, NULL));
}

static void
remove_tree (const char *path)
{
  cost_run ((const char *[]){ "rm", "-r", path, NULL }, &(Cost){ 0 });
}

/* Takes the path of mortise-cli. */
int
main (int argc, char **argv)
{
  g_assert_cmpint (argc, >, 1);

  g_autofree char *cli = g_canonicalize_filename (argv[1], NULL);
  g_autofree char *folder = g_dir_make_tmp ("export-XXXXXX", NULL);
  double baseline = 0;

  g_assert_cmpint (g_chdir (folder), ==, 0);
  g_assert_true (g_file_set_contents ("ring.xml", assembly, -1, NULL));
  g_print ("%9s %8s %6s %8s\n", "Triangles", "Seconds", "Ratio", "Peak MiB");

  for (guint across = 100; across <= 1000; across *= 10) {
    Cost cost = { .seconds = INFINITY };

    write_ring (across);
    for (int i = 0; i < ROUNDS; i++) {
      cost_run ((const char *[]){ cli, "convert", "ring.xml", "out/ring.urdf", NULL }, &cost);
      remove_tree ("out");
    }

    baseline = baseline > 0 ? baseline : cost.seconds;
    g_print ("%9u %8.2f %6.1f %8.0f\n", 2000 * across, cost.seconds, cost.seconds / baseline,
             cost.mebibytes);
  }

  remove_tree (folder);
  return 0;
}
