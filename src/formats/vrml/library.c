#include "formats/vrml/library.h"

#include "base/file.h"
#include "base/gzip.h"
#include "base/limits.h"
#include "formats/vrml/fields.h"
#include "formats/vrml/parser.h"

#include <gio/gio.h>

/* Files that are being parsed at once, each for an EXTERNPROTO of the one before. */
#define MOST_OPEN 16

struct MtVrmlLibrary {
  GHashTable
    *files; /* By absolute path. NULL stands for one that is being parsed, or has failed. */
  guint n_open;
  MtWarnings *warnings;
};

static void
free_file (gpointer file)
{
  if (file)
    mt_vrml_file_free (file);
}

MtVrmlLibrary *
mt_vrml_library_new (MtWarnings *warnings)
{
  MtVrmlLibrary *library = g_new (MtVrmlLibrary, 1);

  *library =
    (MtVrmlLibrary){ .files = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_file),
                     .warnings = warnings };
  return library;
}

void
mt_vrml_library_free (MtVrmlLibrary *library)
{
  g_hash_table_unref (library->files);
  g_free (library);
}

/* As with mt_file_read (), a NUL follows the bytes. */
static GBytes *
unpack (const char *path, GBytes *bytes, GError **error)
{
  return strncmp (g_bytes_get_data (bytes, NULL), "\x1f\x8b", 2) == 0
           ? mt_gzip_unpack (path, bytes, MT_MAX_UNPACKED_BYTES, error)
           : g_bytes_ref (bytes);
}

/* A declaration that cannot be followed fails nothing: its instances are skipped. */
static const MtVrmlNode *
find_external (const MtVrmlNode *declaration, gpointer data)
{
  MtVrmlLibrary *library = data;
  const MtVrmlField *urls = mt_vrml_node_get_urls (declaration);
  g_autoptr (GError) error = NULL;
  const char *name = NULL;
  const MtVrmlFile *file = urls && library->n_open < MOST_OPEN
                             ? mt_vrml_library_follow (library, urls, &name, &error)
                             : NULL;

  if (error)
    mt_warn_at (library->warnings, NULL, 0, "%s", error->message);
  if (!file)
    return NULL;

  const MtVrmlNode *found =
    name ? g_hash_table_lookup (file->prototypes, name) : file->first_prototype;

  return mt_vrml_node_is (found, "PROTO") ? found : NULL;
}

const MtVrmlFile *
mt_vrml_library_parse (MtVrmlLibrary *library, const char *path, GBytes *bytes, GError **error)
{
  g_autoptr (GBytes) text = unpack (path, bytes, error);

  if (!text)
    return NULL;

  g_hash_table_insert (library->files, mt_path_absolute (path), NULL);
  library->n_open++;

  MtVrmlFile *file = mt_vrml_parse (path, text, find_external, library, library->warnings, error);

  library->n_open--;
  g_hash_table_insert (library->files, mt_path_absolute (path), file);

  if (file && !file->is_version_1)
    mt_vrml_warn_of_unknown_fields (file, library->warnings);

  return file;
}

const MtVrmlField *
mt_vrml_node_get_urls (const MtVrmlNode *node)
{
  const MtVrmlField *urls = NULL;

  if (mt_vrml_node_is (node, "Inline"))
    urls = mt_vrml_node_get_field (node, "url");
  if (mt_vrml_node_is (node, "WWWInline"))
    urls = mt_vrml_node_get_field (node, "name");
  if (mt_vrml_node_is (node, "EXTERNPROTO"))
    urls = mt_vrml_node_get_field (node, "");

  return urls && urls->strings ? urls : NULL;
}

char *
mt_vrml_url_strip (const MtVrmlField *urls, guint index)
{
  const char *url = g_ptr_array_index (urls->strings, index);
  const char *mark = strrchr (url, '#');
  g_autofree char *whole = mt_path_resolve (urls->file->path, url);

  return !mark || g_file_test (whole, G_FILE_TEST_EXISTS) ? g_strdup (url)
                                                          : g_strndup (url, (gsize) (mark - url));
}

/* The first alternative that exists, or else the first that is local. */
static char *
choose_path (const MtVrmlField *urls, const char **fragment)
{
  g_autofree char *first = NULL;

  for (guint i = 0; i < urls->strings->len; i++) {
    g_autofree char *url = mt_vrml_url_strip (urls, i);
    g_autofree char *path = mt_path_resolve_url (urls->file->path, url);
    const char *rest = (const char *) g_ptr_array_index (urls->strings, i) + strlen (url);

    if (fragment)
      *fragment = *rest ? rest + 1 : NULL;

    if (path && g_file_test (path, G_FILE_TEST_EXISTS))
      return mt_path_absolute (path);
    if (!first)
      first = g_steal_pointer (&path);
  }

  return g_steal_pointer (&first);
}

const MtVrmlFile *
mt_vrml_library_follow (MtVrmlLibrary *library, const MtVrmlField *urls, const char **fragment,
                        GError **error)
{
  const char *url = g_ptr_array_index (urls->strings, 0);
  g_autofree char *path = choose_path (urls, fragment);
  g_autoptr (GError) cause = NULL;
  const MtVrmlFile *file = path ? g_hash_table_lookup (library->files, path) : NULL;

  if (!path) {
    mt_refuse (&cause, _ ("Mortise fetches no URL: save that file and name it by its path."));
  } else if (!g_hash_table_contains (library->files, path)) {
    g_autoptr (GBytes) bytes = mt_file_read (path, &cause);

    file = bytes ? mt_vrml_library_parse (library, path, bytes, &cause) : NULL;
  }

  if (!file)
    mt_fail_at (error, urls->file->path, urls->line, _ ("“%s” cannot be read. %s"), url,
                cause ? cause->message : _ ("It includes itself, or has a fault."));

  return file;
}
