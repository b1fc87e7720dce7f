/* Times an edit of a part with many features until it can be drawn, with nothing in the cache.
 *
 * The part is a plate with a grid of cells. Of every ten features, one is a chamfer on the hole
 * before it; with "plain", a hole takes its place. */
#include "document/load.h"
#include "formats/robot-file.h"
#include "ops/run.h"

#include <glib/gstdio.h>

#define CELL 30
#define RUNS 5

static void
add_feature (GString *xml, guint index, guint columns, gboolean has_chamfers)
{
  static const char *const features[] = {
    "hole screw='M5'",
    "counterbore screw='M4'",
    "pocket length='16' width='12' depth='4' radius='2'",
    "cylinder radius='8' length='8'",
    "hole diameter='6'",
    "countersink screw='M4'",
    "box size='14 10 6'",
    "hole diameter='5' depth='6'",
    "hole diameter='8'",
    "chamfer distance='0.5'",
  };
  const guint turn = index % 10 == 9 && !has_chamfers ? 0 : index % 10;
  const guint cell = index - (turn == 4 || turn == 9);

  g_string_append_printf (xml, "<%s at='%u %u 10'/>\n", features[turn],
                          CELL / 2 + CELL * (cell % columns), CELL / 2 + CELL * (cell / columns));
}

static MtScene *
open_plate (const char *folder, guint count, gboolean has_chamfers)
{
  const guint columns = (guint) ceil (sqrt (count));
  const guint side = CELL * columns;
  g_autoptr (GString) xml = g_string_new ("<assembly version='1'><part name='plate'>");
  g_autofree char *path = g_build_filename (folder, "plate.xml", NULL);

  g_string_append_printf (xml, "<box size='%u %u 10' at='%u %u 5'/>\n", side, side, side / 2,
                          side / 2);
  for (guint i = 0; i + 1 < count; i++)
    add_feature (xml, i, columns, has_chamfers);
  g_file_set_contents (path, g_string_append (xml, "</part></assembly>")->str, -1, NULL);

  return mt_robot_load (path, (MtRobotReading){ 0 }, NULL);
}

static int
compare_seconds (gconstpointer a, gconstpointer b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

/* The median. Each edit gives the first hole a size that it has not had. */
static double
time_edits (const char *folder, guint count, gboolean has_chamfers)
{
  g_autoptr (MtScene) scene = open_plate (folder, count, has_chamfers);
  double seconds[RUNS];

  g_assert_true (scene && mt_scene_check_built (scene, NULL));
  for (int i = 0; i < RUNS; i++) {
    g_autoptr (MtScript) script = mt_script_new ();

    mt_script_add (script, scene, "shape plate --edit=2 --size=%f", 6 + 0.1 * i);

    g_autoptr (MtRun) run = mt_run_new (script, 0);
    g_autoptr (GTimer) timer = g_timer_new ();

    mt_run_execute (run, scene, NULL, NULL);
    g_assert_no_error (run->error);
    mt_load_prepare (run->scene, NULL);
    seconds[i] = g_timer_elapsed (timer, NULL);
  }

  qsort (seconds, RUNS, sizeof *seconds, compare_seconds);
  return seconds[RUNS / 2];
}

static void
time_both (gconstpointer has_chamfers)
{
  const char *folder = g_get_user_cache_dir ();

  g_mkdir_with_parents (folder, 0700);

  const double few = time_edits (folder, 50, GPOINTER_TO_INT (has_chamfers));
  const double many = time_edits (folder, 500, GPOINTER_TO_INT (has_chamfers));

  g_print ("50 features: %.2f s; 500 features: %.2f s, %.1f times that\n", few, many, many / few);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_data_func ("/plain", GINT_TO_POINTER (FALSE), time_both);
  g_test_add_data_func ("/chamfered", GINT_TO_POINTER (TRUE), time_both);
  return g_test_run ();
}
