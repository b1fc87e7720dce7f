#include "theatre.h"

#include "support/files.h"

#include <gio/gio.h>
#include <sys/prctl.h>

static void
end_with_parent (gpointer data)
{
  prctl (PR_SET_PDEATHSIG, SIGTERM);
}

void
mt_theatre_start_server (void)
{
  g_autoptr (GSubprocessLauncher) launcher =
    g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_SILENCE);

  g_subprocess_launcher_set_child_setup (launcher, end_with_parent, NULL, NULL);

  g_autoptr (GSubprocess) server =
    g_subprocess_launcher_spawn (launcher, NULL, "Xvfb", "-displayfd", "1", "-nolisten", "tcp",
                                 "-noreset", "-screen", "0", "64x64x24", NULL);

  g_assert_nonnull (server);

  g_autoptr (GDataInputStream) said =
    g_data_input_stream_new (g_subprocess_get_stdout_pipe (server));
  g_autofree char *number = g_data_input_stream_read_line (said, NULL, NULL, NULL);
  g_autofree char *display = g_strconcat (":", number, NULL);

  g_assert_nonnull (number);
  g_setenv ("DISPLAY", display, TRUE);
}

volatile MtPuppet *
mt_theatre_make_puppet (MtPuppetState state)
{
  g_autofree char *path = mt_test_write ("puppet", "");

  g_assert_no_errno (truncate (path, sizeof (MtPuppet)));
  g_setenv ("MORTISE_PUPPET", path, TRUE);

  volatile MtPuppet *puppet = mt_puppet_map ();

  puppet->state = (int) state;
  puppet->head[1] = 1.6F;
  puppet->pitch = -0.7F;
  return puppet;
}
