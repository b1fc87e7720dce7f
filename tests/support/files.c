#include "support/files.h"

#include "formats/part-file.h"
#include "formats/robot-file.h"
#include "formats/xml/assembly.h"

#include <ftw.h>
#include <gio/gio.h>
#include <stdio.h>

MtMesh *
mt_test_read_case (const char *name)
{
  g_autofree char *path = g_strdup_printf ("%s/cases/%s.wrl", MT_TESTS_FOLDER, name);
  g_autoptr (GError) error = NULL;
  g_auto (MtPartFile) file = { 0 };

  mt_part_file_read (path, &file, NULL, &error);
  g_assert_no_error (error);

  return mt_mesh_ref (file.mesh);
}

static int
remove_entry (const char *path, const struct stat *status, int kind, struct FTW *place)
{
  return remove (path);
}

static void
remove_folder (gpointer data)
{
  char **folder = data;

  g_assert_no_errno (nftw (*folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS));
  g_clear_pointer (folder, g_free);
}

int
mt_test_run_apart (void)
{
  char *folder = g_dir_make_tmp ("mortise-home-XXXXXX", NULL);

  g_setenv ("XDG_CACHE_HOME", folder, TRUE);
  g_setenv ("XDG_STATE_HOME", folder, TRUE);
  g_assert_cmpstr (g_get_user_cache_dir (), ==, folder);

  const int status = g_test_run ();

  remove_folder ((gpointer) &folder);
  return status;
}

/* G_TEST_OPTION_ISOLATE_DIRS would provide one, but GLib leaks its paths on every test. */
static const char *
own_folder (void)
{
  static char *folder;

  if (!folder) {
    folder = g_dir_make_tmp ("mortise-test-XXXXXX", NULL);
    g_assert_nonnull (folder);
    g_test_queue_destroy (remove_folder, (gpointer) &folder);
  }

  return folder;
}

char *
mt_test_path (const char *name)
{
  char *path = g_build_filename (own_folder (), name, NULL);
  g_autofree char *folder = g_path_get_dirname (path);

  g_assert_no_errno (g_mkdir_with_parents (folder, 0700));
  return path;
}

char *
mt_test_write (const char *name, const char *text)
{
  char *path = mt_test_path (name);

  g_assert_true (g_file_set_contents (path, text, -1, NULL));
  return path;
}

MtScene *
mt_test_parse_scene (const char *elements)
{
  char *text = g_strdup_printf ("<assembly version='1'>%s</assembly>", elements);
  g_autoptr (GBytes) bytes = g_bytes_new_take (text, strlen (text));
  g_autoptr (MtWarnings) warnings = mt_warnings_new ();
  g_autoptr (GError) error = NULL;
  MtScene *scene = mt_robot_parse (MT_TESTS_FOLDER "/scene.xml", bytes,
                                   (MtRobotReading){ .warnings = warnings }, &error);

  g_assert_no_error (error);
  g_assert_cmpuint (warnings->len, ==, 0);
  return scene;
}

MtPartId
mt_test_id (const MtScene *scene, const char *name)
{
  g_autoptr (GError) error = NULL;
  const MtPart *part = mt_scene_find_part (scene, name, &error);

  g_assert_no_error (error);
  return part->id;
}

void
mt_test_save (const MtScene *scene, const char *path)
{
  const char *schema = MT_TESTS_FOLDER "/../schemas/assembly-1.xsd";
  g_autoptr (GError) error = NULL;

  mt_assembly_save (scene, path, &error);
  g_assert_no_error (error);

  g_autoptr (GSubprocess) xmllint =
    g_subprocess_new (G_SUBPROCESS_FLAGS_STDERR_SILENCE, &error, "xmllint", "--noout", "--nonet",
                      "--schema", schema, path, NULL);

  g_assert_no_error (error);
  g_assert_true (g_subprocess_wait_check (xmllint, NULL, NULL));
}
