#include "editor/prefix.h"

#include "base/install.h"

#include <fcntl.h>
#include <unistd.h>

/* Libraries have the path of their data built in. In the bundle, build-aux/pack-bundle has changed
 * that to this and a number; so the folder can be anywhere, once that descriptor stands for it.
 * That spares a dozen variables, which would mislead the programs that Mortise starts. */
#define BY_DESCRIPTOR "/proc/self/fd/"

/* Volatile, so that the compiler leaves it as text for that change. */
static const char *volatile library_prefix = MT_LIBRARY_PREFIX;

static void
open_bundle_as (int descriptor)
{
  g_autofree char *top = mt_install_find ("..");
  g_autofree char *launcher = g_build_filename (top, "libexec", "gio-launch-desktop", NULL);
  const int folder = open (top, O_PATH | O_DIRECTORY | O_CLOEXEC);

  /* GIO starts the browser through this, when it has already closed all descriptors. */
  g_setenv ("GIO_LAUNCH_DESKTOP", launcher, TRUE);

  if (folder >= 0) {
    dup3 (folder, descriptor, O_CLOEXEC);
    close (folder);
  }
}

void
mt_prefix_enter (void)
{
  const char *prefix = library_prefix;
  const char *given = g_getenv ("XDG_DATA_DIRS");

  if (g_str_equal (prefix, "/usr"))
    return;
  if (g_str_has_prefix (prefix, BY_DESCRIPTOR))
    open_bundle_as ((int) g_ascii_strtoll (prefix + strlen (BY_DESCRIPTOR), NULL, 10));

  g_autofree char *folders =
    g_strconcat (prefix, "/share:", given && *given ? given : "/usr/local/share:/usr/share", NULL);

  g_setenv ("XDG_DATA_DIRS", folders, TRUE);
}
