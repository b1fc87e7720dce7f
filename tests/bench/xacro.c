/* The time to open a xacro file, against that for the URDF that it expands to.
 *
 *   bench-xacro FILE [NAME=VALUE...] */
#include "formats/xacro/xacro.h"
#include "base/file.h"
#include "formats/robot-file.h"

#include <glib/gstdio.h>

#define ROUNDS 15

static double
time_opening (const char *path, MtOpenOptions options)
{
  g_autoptr (GError) error = NULL;
  const gint64 start = g_get_monotonic_time ();
  g_autoptr (MtScene) scene = mt_robot_load (path, (MtRobotReading){ .options = options }, &error);

  g_assert_no_error (error);
  g_assert_true (mt_scene_count_parts (scene) > 0);
  return (double) (g_get_monotonic_time () - start) / 1000;
}

static void
expand (const char *path, MtOpenOptions options, const char *urdf)
{
  g_autoptr (GBytes) bytes = mt_file_read (path, NULL);
  g_autoptr (xmlDoc) source = bytes ? mt_xml_parse (path, bytes, MT_XML_PLAIN, NULL) : NULL;
  g_autoptr (xmlDoc) result = source ? mt_xacro_expand (path, source, options, NULL, NULL) : NULL;

  g_assert_nonnull (result);
  g_assert_cmpint (xmlSaveFile (urdf, result), >, 0);
}

int
main (int argc, char **argv)
{
  g_assert_cmpint (argc, >, 1);

  g_autofree char *path = mt_path_absolute (argv[1]);
  g_autofree char *packages = mt_path_resolve (path, "../..");
  g_autofree char *folder = g_dir_make_tmp ("xacro-XXXXXX", NULL);
  g_autofree char *urdf = g_build_filename (folder, "robot.urdf", NULL);
  const MtOpenOptions given = { .arguments = (const char *const *) argv + 2 };
  const MtOpenOptions moved = { .package_paths = (const char *const[]){ packages, NULL } };
  double with = INFINITY;
  double without = INFINITY;

  expand (path, given, urdf);
  for (int i = 0; i < ROUNDS; i++) {
    with = mt_min (with, time_opening (path, given));
    without = mt_min (without, time_opening (urdf, moved));
  }

  g_print ("xacro %.2f ms, URDF %.2f ms, ratio %.2f\n", with, without, with / without);
  return g_remove (urdf) || g_rmdir (folder);
}
