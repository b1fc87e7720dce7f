#include "editor/prefix.h"

#include "base/install.h"

/* Volatile, so that the compiler leaves it as text for build-aux/pack-bundle to change. */
static const char *volatile library_prefix = MT_LIBRARY_PREFIX;

void
mt_prefix_enter (void)
{
  const char *prefix = library_prefix;
  const char *given = g_getenv ("XDG_DATA_DIRS");

  if (g_str_equal (prefix, "/usr"))
    return;

  /* GIO starts the browser through this, when it has already closed all descriptors. */
  if (mt_install_open_bundle ()) {
    g_autofree char *top = mt_install_find ("..");
    g_autofree char *launcher = g_build_filename (top, "libexec", "gio-launch-desktop", NULL);

    g_setenv ("GIO_LAUNCH_DESKTOP", launcher, TRUE);
  }

  g_autofree char *folders =
    g_strconcat (prefix, "/share:", given && *given ? given : "/usr/local/share:/usr/share", NULL);

  g_setenv ("XDG_DATA_DIRS", folders, TRUE);
}
