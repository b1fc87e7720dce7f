#include "base/file.h"
#include "support/check.h"
#include "support/files.h"

#include <glib/gstdio.h>
#include <unistd.h>

static void
test_relative_paths (void)
{
  static const struct {
    const char *referrer, *target, *spelt;
  } cases[] = {
    { "/none/robot.xml", "/none/j3.wrl", "j3.wrl" },
    { "/none/robot.xml", "/none/parts/j3.wrl", "parts/j3.wrl" },
    { "/none/a/b/robot.xml", "/none/parts/j3.wrl", "../../parts/j3.wrl" },
    { "/none/arm/robot.xml", "/none/arms/j3.wrl", "../arms/j3.wrl" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *spelt = mt_path_relate (cases[i].referrer, cases[i].target);
    g_autofree char *target = mt_path_resolve (cases[i].referrer, cases[i].spelt);

    g_assert_cmpstr (spelt, ==, cases[i].spelt);
    g_assert_cmpstr (target, ==, cases[i].target);
  }
}

static void
test_write_keeps_link_and_mode (void)
{
  g_autofree char *path = mt_test_write ("robot.xml", "old");
  g_autofree char *link = mt_test_path ("link.xml");
  g_autoptr (GBytes) bytes = g_bytes_new_static ("new", 3);
  GStatBuf status;

  g_assert_no_errno (g_chmod (path, 0640));
  g_assert_no_errno (symlink ("robot.xml", link));
  g_assert_true (mt_file_write (link, bytes, NULL));

  g_autoptr (GBytes) read = mt_file_read (path, NULL);

  g_assert_true (g_bytes_equal (read, bytes));
  g_assert_true (g_file_test (link, G_FILE_TEST_IS_SYMLINK));
  g_assert_no_errno (g_stat (path, &status));
  g_assert_cmpuint (status.st_mode & 0777, ==, 0640);
}

static gpointer
replace_often (gpointer path)
{
  for (int i = 0; i < 300; i++)
    g_assert_true (g_file_set_contents_full (path, i % 2 ? "short." : "somewhat longer.", -1,
                                             G_FILE_SET_CONTENTS_CONSISTENT, 0666, NULL));

  g_assert_true (g_file_set_contents (path, "End.", -1, NULL));
  return NULL;
}

static void
test_read_is_whole_while_replaced (void)
{
  g_autofree char *path = mt_test_write ("robot.xml", "short.");
  GThread *writer = g_thread_new ("writer", replace_often, path);

  for (gboolean has_ended = FALSE; !has_ended;) {
    g_autoptr (GBytes) bytes = mt_file_read (path, NULL);

    g_assert_true (g_str_has_suffix (g_bytes_get_data (bytes, NULL), "."));
    has_ended = g_str_equal (g_bytes_get_data (bytes, NULL), "End.");
  }

  g_thread_join (writer);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/file/relative-paths", test_relative_paths);
  g_test_add_func ("/file/write-keeps-link-and-mode", test_write_keeps_link_and_mode);
  g_test_add_func ("/file/read-is-whole-while-replaced", test_read_is_whole_while_replaced);

  return g_test_run ();
}
