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

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/file/relative-paths", test_relative_paths);
  g_test_add_func ("/file/write-keeps-link-and-mode", test_write_keeps_link_and_mode);

  return g_test_run ();
}
