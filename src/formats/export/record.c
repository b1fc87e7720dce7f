#include "formats/export/record.h"

#include "base/file.h"

#define HEADING "Mortise wrote these files too, and renews or removes them unless they are edited:"
#define ITSELF " (this file)"
#define DIGEST_LENGTH 16

/* In bytes. No file that names meshes is larger. */
#define LARGEST_TEXT 200000000

/* The kinds of file that name others. */
static const char *const robots[] = { ".urdf",  ".xacro", ".xml",  ".mjcf", ".sdf",
                                      ".world", ".usd",   ".usda", NULL };
static const char *const meshes[] = { ".obj", ".mtl", ".dae", ".gltf", NULL };

static int
compare_paths (gconstpointer a, gconstpointer b, gpointer data)
{
  return strcmp (a, b);
}

GTree *
mt_record_new (void)
{
  return g_tree_new_full (compare_paths, NULL, g_free, g_free);
}

char *
mt_record_digest (GBytes *bytes)
{
  g_autofree char *digest = g_compute_checksum_for_bytes (G_CHECKSUM_SHA1, bytes);

  return g_strndup (digest, DIGEST_LENGTH);
}

/* A path that leads out of the folder is nobody's to remove. */
void
mt_record_read (GTree *record, const char *path)
{
  g_autoptr (GBytes) bytes = mt_file_read_within (path, LARGEST_TEXT, NULL);
  const char *text = bytes ? g_strrstr (g_bytes_get_data (bytes, NULL), HEADING) : NULL;
  g_autoptr (GRegex) line =
    g_regex_new ("(?m)^[# ] ([0-9a-f]{16}) (\\S+)\\r?$", G_REGEX_RAW, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;

  for (g_regex_match (line, text ? text : "", 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL)) {
    g_autofree char *escaped = g_match_info_fetch (match, 2);
    g_autofree char *relative = g_uri_unescape_string (escaped, NULL);

    if (relative && !g_path_is_absolute (relative) && !strstr (relative, ".."))
      g_tree_replace (record, g_steal_pointer (&relative), g_match_info_fetch (match, 1));
  }
}

gboolean
mt_record_is_untouched (GTree *record, const char *folder, const char *relative)
{
  const char *written = g_tree_lookup (record, relative);
  g_autofree char *path = g_build_filename (folder, relative, NULL);
  g_autoptr (GBytes) bytes = written ? mt_file_read (path, NULL) : NULL;
  g_autofree char *digest = bytes ? mt_record_digest (bytes) : NULL;

  return digest && g_str_equal (digest, written);
}

/* A comment of XML may not have two hyphens in a row. */
GBytes *
mt_record_append (GTree *record, GBytes *bytes, gboolean is_xml)
{
  if (g_tree_nnodes (record) == 0)
    return g_bytes_ref (bytes);

  GString *text =
    g_string_new_len (g_bytes_get_data (bytes, NULL), (gssize) g_bytes_get_size (bytes));
  g_autofree char *digest = mt_record_digest (bytes);

  g_string_append (text, is_xml ? "<!-- " HEADING "\n  " : "\n# " HEADING "\n# ");
  g_string_append_printf (text, "%s" ITSELF "\n", digest);
  for (GTreeNode *node = g_tree_node_first (record); node; node = g_tree_node_next (node)) {
    g_autoptr (GString) path =
      g_string_append_uri_escaped (g_string_new (NULL), g_tree_node_key (node), "/", FALSE);

    g_string_replace (path, "--", "%2D%2D", 0);
    g_string_append_printf (text, "%c %s %s\n", is_xml ? ' ' : '#',
                            (const char *) g_tree_node_value (node), path->str);
  }

  return g_string_free_to_bytes (g_string_append (text, is_xml ? "-->\n" : ""));
}

gboolean
mt_record_shows_edit (const char *text)
{
  const char *record = g_strrstr (text, "<!-- " HEADING);
  g_autoptr (GBytes) bytes = g_bytes_new_static (text, record ? (gsize) (record - text) : 0);
  g_autofree char *digest = mt_record_digest (bytes);

  return record && !strstr (record, digest);
}

static gboolean
has_any_extension (const char *path, const char *const *extensions)
{
  while (*extensions && !mt_path_has_extension (path, *extensions))
    extensions++;
  return *extensions != NULL;
}

/* Whether the @text of the file at @namer may name @path: it has the file's name, and the way to
 * its folder from where the two part. MJCF gives those apart. */
static gboolean
may_name (const char *text, gssize length, const char *namer, const char *path)
{
  g_autoptr (GPtrArray) both = g_ptr_array_new ();

  g_ptr_array_add (both, (gpointer) namer);
  g_ptr_array_add (both, (gpointer) path);

  const char *way = path + mt_paths_measure_shared (both);
  const char *name = strrchr (path, '/') + 1;
  g_autofree char *home = g_strndup (way, name > way ? (gsize) (name - way - 1) : 0);

  return g_strstr_len (text, length, name) && (!*home || g_strstr_len (text, length, home));
}

/* Takes out of @stale the paths whose files the one at @path names, and those that these name. */
static void
spare_named (GPtrArray *stale, const char *path)
{
  g_autoptr (GBytes) bytes =
    stale->len > 0 && (has_any_extension (path, robots) || has_any_extension (path, meshes))
      ? mt_file_read_within (path, LARGEST_TEXT, NULL)
      : NULL;
  g_autoptr (GPtrArray) named = g_ptr_array_new_with_free_func (g_free);
  const char *text = bytes ? g_bytes_get_data (bytes, NULL) : "";
  const char *end = strstr (text, HEADING);

  for (guint i = stale->len; i-- > 0;)
    if (may_name (text, end ? end - text : -1, path, stale->pdata[i]))
      g_ptr_array_add (named, g_ptr_array_steal_index (stale, i));

  for (guint i = 0; i < named->len; i++)
    spare_named (stale, named->pdata[i]);
}

/* For the robots in @folder, and so many levels below it. */
static void
spare_named_in (GPtrArray *stale, const char *folder, int levels, GHashTable *ours)
{
  g_autoptr (GDir) listing = stale->len > 0 ? g_dir_open (folder, 0, NULL) : NULL;
  const char *name;

  while (listing && (name = g_dir_read_name (listing))) {
    g_autofree char *path = g_build_filename (folder, name, NULL);

    if (has_any_extension (name, robots) && !g_hash_table_contains (ours, path))
      spare_named (stale, path);
    else if (levels > 0 && *name != '.')
      spare_named_in (stale, path, levels - 1, ours);
  }
}

/* What a link leads to may be shared with anything. */
static gboolean
is_behind_link (const char *path)
{
  g_autofree char *real = mt_path_absolute (path);

  return !g_str_equal (real, path);
}

static gboolean
holds (const GPtrArray *paths, const char *path, guint *index)
{
  return g_ptr_array_find_with_equal_func ((GPtrArray *) paths, path, g_str_equal, index);
}

GPtrArray *
mt_record_find_unneeded (GTree *record, GTree *old, const char *folder, const char *main,
                         const GPtrArray *sources)
{
  g_autofree char *above = g_path_get_dirname (folder);
  g_autoptr (GHashTable) ours = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GPtrArray) candidates = g_ptr_array_new ();
  g_autoptr (GPtrArray) edited = g_ptr_array_new_with_free_func (g_free);
  GPtrArray *stale = g_ptr_array_new_with_free_func (g_free);
  guint index;

  g_hash_table_add (ours, g_build_filename (folder, main, NULL));
  for (GTreeNode *node = g_tree_node_first (old); node; node = g_tree_node_next (node)) {
    const char *relative = g_tree_node_key (node);
    char *path = g_build_filename (folder, relative, NULL);

    if (!mt_record_is_untouched (old, folder, relative)) {
      g_ptr_array_add (edited, path);
      continue;
    }

    if (!g_tree_lookup (record, relative) && !is_behind_link (path)) {
      g_ptr_array_add (candidates, node);
      g_ptr_array_add (stale, g_strdup (path));
    }
    g_hash_table_add (ours, path);
  }

  for (guint i = 0; i < edited->len; i++)
    spare_named (stale, edited->pdata[i]);
  for (guint i = 0; i < sources->len; i++) {
    if (holds (stale, sources->pdata[i], &index)) {
      g_ptr_array_remove_index (stale, index);
      spare_named (stale, sources->pdata[i]);
    }
  }

  spare_named_in (stale, folder, 1, ours);
  spare_named_in (stale, above, 1, ours);

  for (guint i = 0; i < candidates->len; i++) {
    g_autofree char *path = g_build_filename (folder, g_tree_node_key (candidates->pdata[i]), NULL);

    if (!holds (stale, path, NULL))
      g_tree_insert (record, g_strdup (g_tree_node_key (candidates->pdata[i])),
                     g_strdup (g_tree_node_value (candidates->pdata[i])));
  }

  return stale;
}
