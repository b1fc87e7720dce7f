#include "base/install.h"

#include <libintl.h>
#include <locale.h>

static char *
find (const char *sibling, const char *configured, const char *relative)
{
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);

  if (program) {
    g_autofree char *beside = g_build_filename (program, "..", "..", sibling, relative, NULL);
    g_autofree char *path = g_canonicalize_filename (beside, NULL);

    if (g_file_test (path, G_FILE_TEST_EXISTS))
      return g_steal_pointer (&path);
  }

  return g_build_filename (configured, relative, NULL);
}

char *
mt_install_find (const char *relative)
{
  return find ("share", MT_DATADIR, relative);
}

char *
mt_install_find_helper (const char *name)
{
  g_autofree char *relative = g_build_filename ("mortise", name, NULL);

  return find ("libexec", MT_LIBEXECDIR, relative);
}

void
mt_install_set_up_locale (void)
{
  g_autofree char *translations = mt_install_find ("locale");

  (void) setlocale (LC_ALL, "");
  bindtextdomain (GETTEXT_PACKAGE, translations);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
}
