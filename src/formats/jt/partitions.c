#include "formats/jt/partitions.h"

#include "base/file.h"

static char *
fold_case (const char *name)
{
  g_autofree char *valid = g_utf8_make_valid (name, -1);

  return g_utf8_casefold (valid, -1);
}

/* Its names, by their folded case. */
static GHashTable *
list_folder (const char *path)
{
  GHashTable *names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_autoptr (GDir) folder = g_dir_open (path, 0, NULL);

  for (const char *name; folder && (name = g_dir_read_name (folder));)
    g_hash_table_insert (names, fold_case (name), g_strdup (name));
  return names;
}

/* @name as it is spelt on the disk, in whichever case; or NULL. @listings are kept by folder. */
static char *
find_name (const char *referrer, const char *name, GHashTable *listings)
{
  g_autofree char *path = mt_path_resolve (referrer, name);

  if (g_file_test (path, G_FILE_TEST_EXISTS))
    return g_strdup (name);

  g_autofree char *above = g_path_get_dirname (name);
  g_autofree char *base = g_path_get_basename (name);
  g_autofree char *key = fold_case (base);
  g_autofree char *folder =
    strlen (above) < strlen (name) ? find_name (referrer, above, listings) : NULL;
  g_autofree char *absolute = folder ? mt_path_resolve (referrer, folder) : NULL;

  if (!folder)
    return NULL;
  if (!g_hash_table_contains (listings, absolute))
    g_hash_table_insert (listings, g_strdup (absolute), list_folder (absolute));

  const char *found = g_hash_table_lookup (g_hash_table_lookup (listings, absolute), key);

  return found ? g_build_filename (folder, found, NULL) : NULL;
}

/* By custom, it is in a folder of the referrer's name, or else beside it. */
static char *
find_file (const char *referrer, const char *written, GHashTable *listings)
{
  g_autofree char *given = g_strdelimit (g_strndup (written, PATH_MAX), "\\", '/');
  g_autofree char *base = g_path_get_basename (given);
  g_autofree char *stem = mt_path_with_extension (referrer, "");
  g_autofree char *folder = g_path_get_basename (stem);
  g_autofree char *within = g_build_filename (folder, base, NULL);
  const char *const names[] = { given, within, base };

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++) {
    g_autofree char *found = find_name (referrer, names[i], listings);
    g_autofree char *path = found ? mt_path_resolve (referrer, found) : NULL;

    if (found && !mt_file_is_same (path, referrer))
      return g_steal_pointer (&found);
  }

  return g_steal_pointer (&given);
}

void
mt_jt_find_partitions (MtJtGraph *graph, const char *path)
{
  g_autoptr (GHashTable) listings =
    g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_hash_table_unref);
  GHashTableIter nodes;
  gpointer number;
  gpointer value;

  g_hash_table_iter_init (&nodes, graph->nodes);
  while (g_hash_table_iter_next (&nodes, &number, &value)) {
    MtJtNode *node = value;
    g_autofree char *written = g_steal_pointer (&node->file);

    if (written && node->children->len == 0 && GPOINTER_TO_UINT (number) != graph->root)
      node->file = find_file (path, written, listings);
  }
}
