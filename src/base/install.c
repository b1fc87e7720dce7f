#include "base/install.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <libintl.h>
#include <link.h>
#include <locale.h>
#include <unistd.h>

#define BY_DESCRIPTOR "/proc/self/fd/"

/* The program or the library that this code is in, with links resolved; NULL if it is unknown. */
static char *
find_self (void)
{
  static const char anchor = 0;
  struct link_map *map = NULL;
  Dl_info info;

  if (!dladdr1 (&anchor, &info, (void **) &map, RTLD_DL_LINKMAP))
    return NULL;

  return realpath (*map->l_name ? map->l_name : "/proc/self/exe", NULL);
}

static char *
find (const char *sibling, const char *configured, const char *relative)
{
  g_autofree char *self = find_self ();

  /* A library may stand in a folder for its architecture, one further down. */
  const int depth = self && strstr (strrchr (self, '/'), ".so") ? 2 : 1;

  for (int i = 0; self && i < depth; i++) {
    g_autofree char *beside = g_build_filename (i ? "../../.." : "../..", sibling, relative, NULL);
    g_autofree char *path = g_canonicalize_filename (beside, self);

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

char *
mt_install_follow_sample (const char *path)
{
  const char *within = strstr (path, "/share/" MT_SAMPLES "/");
  g_autofree char *here = within ? mt_install_find (within + strlen ("/share/")) : NULL;

  return here && !g_file_test (path, G_FILE_TEST_EXISTS) && g_file_test (here, G_FILE_TEST_EXISTS)
           ? g_steal_pointer (&here)
           : g_strdup (path);
}

gboolean
mt_install_open_bundle (void)
{
  /* Volatile, so that the compiler leaves it as text that can be changed. */
  static const char *volatile configured = MT_DATADIR;
  const char *path = configured;

  if (!g_str_has_prefix (path, BY_DESCRIPTOR))
    return FALSE;

  const int descriptor = (int) g_ascii_strtoll (path + strlen (BY_DESCRIPTOR), NULL, 10);
  g_autofree char *samples = mt_install_find (MT_SAMPLES);
  g_autofree char *top = g_canonicalize_filename ("../../..", samples);
  const int folder = open (top, O_PATH | O_DIRECTORY | O_CLOEXEC);

  if (folder < 0)
    return TRUE;

  /* If the number is taken, it is by an earlier call, or by a program that has loaded us. */
  const int copy = fcntl (folder, F_DUPFD_CLOEXEC, descriptor);

  if (copy > descriptor)
    close (copy);
  close (folder);
  return TRUE;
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
