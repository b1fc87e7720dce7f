#include "cad/reading.h"

#include "support/check.h"

#include <glib/gstdio.h>

GPtrArray *
mt_cad_test_list_cache (void)
{
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *folder = g_build_filename (g_get_user_cache_dir (), "mortise", "cad", NULL);
  g_autoptr (GDir) listing = g_dir_open (folder, 0, NULL);
  const char *name;

  while (listing && (name = g_dir_read_name (listing)))
    g_ptr_array_add (paths, g_build_filename (folder, name, NULL));

  return paths;
}

void
mt_cad_test_empty_cache (void)
{
  g_autoptr (GPtrArray) paths = mt_cad_test_list_cache ();

  g_ptr_array_add (paths, g_build_filename (g_get_user_cache_dir (), "mortise", "cad", NULL));
  g_ptr_array_add (paths, g_build_filename (g_get_user_cache_dir (), "mortise", NULL));
  for (guint i = 0; i < paths->len; i++)
    g_assert_true (g_remove (g_ptr_array_index (paths, i)) == 0 ||
                   !g_file_test (g_ptr_array_index (paths, i), G_FILE_TEST_EXISTS));
}

char *
mt_cad_test_sample (const char *name)
{
  return g_build_filename (MT_CAD_SAMPLES, name, NULL);
}

char *
mt_cad_test_sample_text (const char *name)
{
  g_autofree char *path = mt_cad_test_sample (name);
  char *text = NULL;

  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  return text;
}

MtMesh *
mt_cad_test_read (const char *path, MtFineness fineness, const char *warning)
{
  g_autoptr (MtWarnings) warnings = mt_warnings_new ();
  g_autoptr (GError) error = NULL;
  g_auto (MtPartFile) file = { 0 };

  mt_part_file_read_with (path, (MtPartReading){ .fineness = fineness, .warnings = warnings },
                          &file, &error);
  g_assert_no_error (error);
  g_assert_cmpfloat (file.unit, ==, 1);

  if (warning) {
    g_assert_cmpuint (warnings->len, ==, 1);
    mt_assert_contains (g_ptr_array_index (warnings, 0), warning);
  } else if (warnings->len > 0) {
    g_assert_cmpstr (g_ptr_array_index (warnings, 0), ==, NULL);
  }

  return mt_mesh_ref (file.mesh);
}

void
mt_cad_test_refuse (const char *path, const char *cause)
{
  g_autoptr (GError) error = NULL;
  g_auto (MtPartFile) file = { 0 };

  g_assert_false (mt_part_file_read (path, &file, NULL, &error));
  mt_assert_contains (error->message, path);
  mt_assert_contains (error->message, cause);
}
