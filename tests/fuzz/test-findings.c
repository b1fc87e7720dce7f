/* The fuzzer's seeds, and the inputs with which it found bugs. */
#include "formats/format.h"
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
    if (mt_format_from_path (path) != MT_FORMAT_UNKNOWN)
      mt_fuzz_exercise (path, text, size, &error);
    g_assert_no_error (error);
  }

  g_assert_cmpuint (count, >, 0);
}

/* A mesh was missing in the URDF but found by the saved assembly, which then did not open. */
static void
test_url_with_a_local_namesake (void)
{
  static const char urdf[] = "<robot name='r'><link name='a'><visual><geometry>"
                             "<mesh filename='x://p/box.wrl' scale='1e7 1 1'/>"
                             "</geometry></visual></link></robot>";
  g_autofree char *box = mt_test_write ("box.wrl", "#VRML V2.0 utf8\nShape { geometry Box { } }");
  g_autofree char *path = mt_test_path ("robot.urdf");
  g_autoptr (GError) error = NULL;

  g_assert_false (mt_fuzz_exercise (path, urdf, strlen (urdf), &error));
  g_assert_nonnull (strstr (error->message, "beyond the limit"));
}

/* Its offset was rounded up on saving, and the assembly then did not open. */
static void
test_follower_at_the_limit (void)
{
  static const char mjcf[] =
    "<mujoco><worldbody><body><joint name='x' ref='10'/><joint name='y' type='slide'/>"
    "<geom size='1'/></body></worldbody>"
    "<equality><joint joint1='y' joint2='x' polycoef='1e6 .1 0 0 0'/></equality></mujoco>";
  g_autofree char *path = mt_test_path ("robot.mjcf");

  g_assert_true (mt_fuzz_exercise (path, mjcf, strlen (mjcf), NULL));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/fuzz/seeds", test_seeds);
  g_test_add_func ("/fuzz/url-with-a-local-namesake", test_url_with_a_local_namesake);

  g_test_add_func ("/fuzz/follower-at-the-limit", test_follower_at_the_limit);
  return g_test_run ();
}
