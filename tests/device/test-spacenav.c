#include "device/device.h"
#include "support/files.h"

static void
test_socket (void)
{
  static const struct {
    const char *settings, *socket;
  } cases[] = {
    { "sensitivity = 2\nsocket = /run/my mouse.sock \r\n", "/run/my mouse.sock" },
    { "\tsocket=/run/a", "/run/a" },
    { "# socket = /run/a\n# f\xfcr alle\nsocket = /run/b\n", "/run/b" },
    { "socket =\nled = on\n", "/var/run/spnav.sock" },
    { "", "/var/run/spnav.sock" },
  };

  g_unsetenv ("SPNAV_SOCKET");
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *path = mt_test_write ("spnavrc", cases[i].settings);
    g_autofree char *socket = mt_spacenav_find_socket (path);

    g_assert_cmpstr (socket, ==, cases[i].socket);
  }
}

static void
test_variable_comes_first (void)
{
  g_autofree char *path = mt_test_write ("spnavrc", "socket = /run/a\n");

  g_setenv ("SPNAV_SOCKET", "/run/b", TRUE);

  g_autofree char *socket = mt_spacenav_find_socket (path);

  g_assert_cmpstr (socket, ==, "/run/b");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/spacenav/socket", test_socket);
  g_test_add_func ("/spacenav/variable-comes-first", test_variable_comes_first);
  return g_test_run ();
}
