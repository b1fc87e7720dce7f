#include "formats/urdf/package.h"

#include "base/error.h"
#include "base/file.h"
#include "base/xml.h"

/* How deep below a workspace its packages are looked for, through how many entries, and how often
 * for one robot. */
#define DEEPEST_PACKAGE 4
#define MOST_ENTRIES 20000
#define MOST_SEARCHES 100

/* A file in a package, and the best place for it so far. */
typedef struct {
  const char *package;
  const char *rest;
  MtOpenOptions options;
  char *path; /* In the first folder that is the package, or in the first where the file exists. */
  gboolean exists;
} Search;

static void
try_folder (Search *search, const char *folder, const char *below, gboolean is_package)
{
  g_autofree char *base = g_build_filename (folder, below, NULL);
  g_autofree char *path = g_canonicalize_filename (search->rest, base);
  const gboolean exists = g_file_test (path, G_FILE_TEST_EXISTS);

  if (search->exists ||
      !(exists || (!search->path && is_package && g_file_test (base, G_FILE_TEST_IS_DIR))))
    return;

  g_free (search->path);
  search->path = g_steal_pointer (&path);
  search->exists = exists;
}

char *
mt_urdf_read_package_name (const char *folder)
{
  g_autofree char *path = g_build_filename (folder, "package.xml", NULL);
  g_autoptr (GBytes) bytes = mt_file_read (path, NULL);
  g_autoptr (xmlDoc) manifest = bytes ? mt_xml_parse (path, bytes, MT_XML_PLAIN, NULL) : NULL;

  return g_strstrip (
    mt_xml_get_content (mt_xml_find_child (xmlDocGetRootElement (manifest), "name")));
}

static gboolean
is_package (const char *folder, const char *package)
{
  g_autofree char *name = g_path_get_basename (folder);
  g_autofree char *declared = mt_urdf_read_package_name (folder);

  return g_str_equal (name, package) || g_str_equal (declared, package);
}

/* The folder of @path, and each one above it. */
static GPtrArray *
list_ancestors (const char *path)
{
  GPtrArray *folders = g_ptr_array_new_with_free_func (g_free);

  g_ptr_array_add (folders, mt_path_resolve (path, "."));
  while (!g_str_equal (g_ptr_array_index (folders, folders->len - 1), "/"))
    g_ptr_array_add (folders, g_path_get_dirname (g_ptr_array_index (folders, folders->len - 1)));

  return folders;
}

static gboolean
has_manifest (const char *folder)
{
  g_autofree char *path = g_build_filename (folder, "package.xml", NULL);

  return g_file_test (path, G_FILE_TEST_EXISTS);
}

/* Breadth first. Packages do not lie in one another. */
static char *
search_workspace (const char *top, const char *package)
{
  g_autoptr (GPtrArray) queue = g_ptr_array_new_with_free_func (g_free);
  guint entries = 0;

  g_ptr_array_add (queue, g_strdup (top));
  for (guint i = 0, depth = 0, end = 1; i < queue->len; i++) {
    const char *folder = queue->pdata[i];

    depth += i == end;
    end = i == end ? queue->len : end;
    if (has_manifest (folder) && is_package (folder, package))
      return g_strdup (folder);

    g_autoptr (GDir) listing =
      depth < DEEPEST_PACKAGE && !has_manifest (folder) ? g_dir_open (folder, 0, NULL) : NULL;

    for (const char *name;
         listing && ++entries < MOST_ENTRIES && (name = g_dir_read_name (listing));) {
      g_autofree char *path = g_build_filename (folder, name, NULL);

      if (*name != '.' && g_file_test (path, G_FILE_TEST_IS_DIR))
        g_ptr_array_add (queue, g_steal_pointer (&path));
    }
  }

  return NULL;
}

static void
try_workspace (Search *search, const char *top)
{
  GHashTable *searched = search->options.searched;
  g_autofree char *key = g_strconcat (top, "\n", search->package, NULL);

  if (search->exists || !searched)
    return;
  if (!g_hash_table_contains (searched, key))
    g_hash_table_insert (searched, g_strdup (key),
                         g_hash_table_size (searched) < MOST_SEARCHES
                           ? search_workspace (top, search->package)
                           : NULL);
  if (g_hash_table_lookup (searched, key))
    try_folder (search, g_hash_table_lookup (searched, key), "", TRUE);
}

static void
try_variable (Search *search, const char *variable, const char *below)
{
  g_auto (GStrv) folders = g_strsplit (g_getenv (variable) ? g_getenv (variable) : "", ":", -1);
  g_autofree char *within = g_build_filename (below, search->package, NULL);

  for (char **folder = folders; *folder; folder++) {
    if (!g_path_is_absolute (*folder))
      continue;
    if (is_package (*folder, search->package))
      try_folder (search, *folder, "", TRUE);
    try_folder (search, *folder, within, TRUE);
    if (g_str_has_prefix (variable, "ROS"))
      try_workspace (search, *folder);
  }
}

/* The workspace of a package is the nearest "src" above it. */
static const char *
find_workspace (const GPtrArray *ancestors)
{
  gboolean is_in_package = FALSE;

  for (guint i = 0; i < ancestors->len; i++) {
    if (is_in_package && g_str_has_suffix (ancestors->pdata[i], "/src"))
      return ancestors->pdata[i];
    is_in_package = is_in_package || has_manifest (ancestors->pdata[i]);
  }

  return NULL;
}

static void
search_package (Search *search, const GPtrArray *ancestors)
{
  for (const char *const *given = search->options.package_paths; given && *given; given++) {
    g_autofree char *folder = g_canonicalize_filename (*given, NULL);

    if (is_package (folder, search->package))
      try_folder (search, folder, "", TRUE);
    try_folder (search, folder, search->package, TRUE);
    try_workspace (search, folder);
  }

  for (guint i = 0; i < ancestors->len && !search->exists; i++) {
    if (is_package (g_ptr_array_index (ancestors, i), search->package))
      try_folder (search, g_ptr_array_index (ancestors, i), "", TRUE);
    try_folder (search, g_ptr_array_index (ancestors, i), search->package, TRUE);
  }

  try_variable (search, "ROS_PACKAGE_PATH", ".");
  try_variable (search, "AMENT_PREFIX_PATH", "share");
  try_variable (search, "GZ_SIM_RESOURCE_PATH", ".");
  try_variable (search, "GAZEBO_MODEL_PATH", ".");
  if (!search->exists && find_workspace (ancestors))
    try_workspace (search, find_workspace (ancestors));
}

/* The last resort is for a package whose folder was renamed, as a downloaded archive's is. */
static void
search_file (Search *search, const char *referrer)
{
  g_autoptr (GPtrArray) ancestors = list_ancestors (referrer);

  search_package (search, ancestors);
  for (guint i = 0; i < MIN (ancestors->len, 3) && !search->path; i++)
    try_folder (search, g_ptr_array_index (ancestors, i), "", FALSE);
}

char *
mt_urdf_find_package (const char *referrer, const char *name, MtOpenOptions options)
{
  g_autoptr (GPtrArray) ancestors = list_ancestors (referrer);
  Search search = { .package = name, .rest = ".", .options = options };

  search_package (&search, ancestors);
  return search.path;
}

static void
note_missing (const MtOpenNeeds *needs, const char *package)
{
  if (needs && needs->packages->len < MOST_SEARCHES &&
      !g_ptr_array_find_with_equal_func (needs->packages, package, g_str_equal, NULL))
    g_ptr_array_add (needs->packages, g_strdup (package));
}

static gboolean
locate_in_package (const char *referrer, const char *reference, const char *name,
                   MtOpenOptions options, char **path, GError **error)
{
  g_autofree char *package = g_strndup (name, strcspn (name, ")/"));
  g_autofree char *rest =
    g_strdup (name + strlen (package) + strspn (name + strlen (package), ")/"));
  Search search = { .package = package,
                    .rest = g_strdelimit (rest, "\\", '/'),
                    .options = options };
  g_autofree char *unescaped = g_uri_unescape_string (rest, NULL);

  search_file (&search, referrer);
  if (!search.exists && unescaped && !g_str_equal (unescaped, rest)) {
    search.rest = unescaped;
    search_file (&search, referrer);
  }

  if (!search.path)
    note_missing (options.needs, package);

  *path = search.path ? search.path : mt_path_resolve (referrer, rest);
  return search.path ||
         mt_refuse (
           error,
           _ (
             "“%s” is in the package “%s”, which was not found. Put a folder of that name beside the file or above it, or name its place with --package-path."),
           reference, package);
}

/* Where the package's name starts, or NULL. */
static const char *
find_package_name (const char *reference)
{
  static const char *const prefixes[] = { "package://", "model://", "$(find ", "file://$(find " };

  for (gsize i = 0; i < G_N_ELEMENTS (prefixes); i++)
    if (g_str_has_prefix (reference, prefixes[i]))
      return reference + strlen (prefixes[i]);

  return NULL;
}

gboolean
mt_urdf_is_in_package (const char *reference)
{
  return find_package_name (reference) != NULL;
}

gboolean
mt_urdf_locate (const char *referrer, const char *reference, MtOpenOptions options, char **path,
                GError **error)
{
  if (mt_urdf_is_in_package (reference))
    return locate_in_package (referrer, reference, find_package_name (reference), options, path,
                              error);

  /* URDFs write relative paths after file:// too. */
  const char *plain =
    reference + (g_str_has_prefix (reference, "file://") ? strlen ("file://") : 0);
  g_autofree char *slashed = g_strdelimit (g_strdup (plain), "\\", '/');
  g_autofree char *name = g_path_get_basename (slashed);

  *path = strstr (plain, "://") ? NULL : mt_path_resolve_url (referrer, plain);
  if (*path)
    return TRUE;

  /* An assembly that is saved from this robot looks for the mesh there too. */
  *path = mt_path_resolve (referrer, name);
  return g_file_test (*path, G_FILE_TEST_IS_REGULAR) ||
         mt_refuse (error,
                    _ ("The mesh “%s” is a URL. Mortise fetches none: name a file by its path."),
                    reference);
}
