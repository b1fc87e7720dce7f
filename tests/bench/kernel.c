/* The collision kernel beside FCL, on one thread. It fails if their answers differ.
 *
 * Usage: bench-kernel [--only pair|pin|robot|growth] [--robot FILE] [--unit MM] [MESH MESH] */
#include "bench/race.h"

#include "collision/kernel/kernel.h"
#include "edit/part.h"
#include "formats/import.h"

#include <stdio.h>

static MtMesh *
load (const char *path, double unit)
{
  g_autoptr (MtScene) scene = mt_scene_new ();
  g_autoptr (GError) error = NULL;
  g_autofree char *guess = NULL;
  g_auto (MtShape) shape = { 0 };

  if (!mt_import_shape (scene, path, (MtImportOptions){ .unit = unit }, &shape, &guess, NULL,
                        &error) ||
      !mt_scene_advance (&scene, mt_edit_add (scene, "part", &shape, &error)))
    g_error ("%s", error->message);

  return mt_mesh_ref (mt_scene_part_at (scene, 0)->solid);
}

int
main (int argc, char **argv)
{
  g_autofree char *only = NULL;
  g_autofree char *robot = NULL;
  double unit = 0;
  const GOptionEntry entries[] = {
    { "only", 0, 0, G_OPTION_ARG_STRING, &only, "Run one part", "pair|pin|robot|growth" },
    { "robot", 0, 0, G_OPTION_ARG_FILENAME, &robot, "By default the sample", "FILE" },
    { "unit", 0, 0, G_OPTION_ARG_DOUBLE, &unit, "That of the meshes; by default a guess", "MM" },
    { 0 },
  };
  g_autoptr (GOptionContext) context = g_option_context_new ("[MESH MESH]");
  gboolean agreed = TRUE;

  g_option_context_add_main_entries (context, entries, NULL);
  if (!g_option_context_parse (context, &argc, &argv, NULL) || (argc != 1 && argc != 3)) {
    g_printerr ("Give two mesh files, or none. See --help.\n");
    return 2;
  }

  printf ("path: %s\n", mt_kernel_get ()->name);

  if (!only || g_str_equal (only, "pair")) {
    g_autoptr (MtMesh) a = argc == 3 ? load (argv[1], unit) : race_bracket (40000, 1);
    g_autoptr (MtMesh) b = argc == 3 ? load (argv[2], unit) : race_bracket (29000, 2);

    agreed &= race_pair (a, b);
  }
  if (!only || g_str_equal (only, "pin"))
    agreed &= race_pin ();
  if (!only || g_str_equal (only, "robot"))
    agreed &= race_robot (MT_CLI, robot ? robot : MT_SAMPLE);
  if (!only || g_str_equal (only, "growth"))
    race_growth ();

  return agreed ? 0 : 1;
}
