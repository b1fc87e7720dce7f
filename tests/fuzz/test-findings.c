/* The fuzzer's seeds, and the inputs with which it found bugs. */
#include "fuzz/exercise.h"
#include "support/check.h"
#include "support/files.h"

/* A seed that is refused would keep the fuzzer at the reader's door. */
static void
test_seeds (void)
{
  g_autoptr (GDir) folder = g_dir_open (MT_TESTS_FOLDER "/fuzz/seeds", 0, NULL);
  guint count = 0;

  for (const char *name; (name = g_dir_read_name (folder)); count++) {
    g_autofree char *path = g_build_filename (MT_TESTS_FOLDER, "fuzz", "seeds", name, NULL);
    g_autofree char *text = NULL;
    g_autoptr (GError) error = NULL;
    gsize size;

    g_assert_true (g_file_get_contents (path, &text, &size, NULL));
    mt_fuzz_exercise (path, text, size, &error);
    g_assert_no_error (error);
  }

  g_assert_cmpuint (count, >, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);

  g_test_add_func ("/fuzz/seeds", test_seeds);

  return g_test_run ();
}
