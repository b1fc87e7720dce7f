/* The library's own mt_install_find_helper (), linked in place of base/install.c: the running
 * program is someone else's, so where it stands says nothing of where ours are. */
#include "base/install.h"

#include <dlfcn.h>
#include <stdlib.h>

/* With links resolved, since /lib may be one to /usr/lib. NULL if it is unknown. */
static char *
find_library (void)
{
  static const char anchor = 0;
  Dl_info library;

  return dladdr (&anchor, &library) ? realpath (library.dli_fname, NULL) : NULL;
}

char *
mt_install_find_helper (const char *name)
{
  /* From a library in PREFIX/lib, and from one in PREFIX/lib/ARCHITECTURE. */
  static const char *const prefixes[] = { "../..", "../../.." };
  g_autofree char *library = find_library ();

  for (gsize i = 0; i < G_N_ELEMENTS (prefixes) && library; i++) {
    g_autofree char *helper = g_build_filename (prefixes[i], "libexec", "mortise", name, NULL);
    g_autofree char *path = g_canonicalize_filename (helper, library);

    if (g_file_test (path, G_FILE_TEST_EXISTS))
      return g_steal_pointer (&path);
  }

  return g_build_filename (MT_LIBEXECDIR, "mortise", name, NULL);
}
