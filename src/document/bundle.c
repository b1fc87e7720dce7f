#include "document/bundle.h"

#include "base/file.h"
#include "formats/companions.h"
#include "formats/mesh-files.h"
#include "formats/textures.h"
#include "formats/xml/assembly.h"

#include <errno.h>
#include <glib/gstdio.h>

/* The folder is filled under a temporary name, and gets its own only when it is whole. */
typedef struct {
  char *staging;
  GHashTable *sources; /* The file that each path in the staging folder is a copy of. */
  GHashTable *copies;  /* The copy of each mesh and texture. */
} Bundle;

static void
remove_tree (const char *path)
{
  g_autoptr (GDir) folder = g_dir_open (path, 0, NULL);

  for (const char *name = folder ? g_dir_read_name (folder) : NULL; name;
       name = g_dir_read_name (folder)) {
    g_autofree char *entry = g_build_filename (path, name, NULL);

    remove_tree (entry);
  }

  (void) g_remove (path);
}

static char *
place_of (const Bundle *bundle, const char *source, gsize shared, guint shelf)
{
  g_autofree char *number = g_strdup_printf ("%u", shelf);

  return g_build_filename (bundle->staging, "parts", shelf > 1 ? number : "", source + shared,
                           NULL);
}

/* A file and its companions keep their places relative to each other. They go straight under
 * "parts" unless a name there is taken by another file; then under "parts/2", and so on. */
static guint
choose_shelf (const Bundle *bundle, const char *path, const GPtrArray *files, gsize shared)
{
  guint shelf = 1;

  for (guint i = 0; i < files->len;) {
    g_autofree char *place = place_of (bundle, g_ptr_array_index (files, i), shared, shelf);
    const char *holder = g_hash_table_lookup (bundle->sources, place);
    const gboolean taken =
      holder && !g_str_equal (holder, i == 0 ? path : g_ptr_array_index (files, i));

    shelf += taken;
    i = taken ? 0 : i + 1;
  }

  return shelf;
}

static gboolean
copy_file (const char *source, const char *place, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (place);
  g_autoptr (GFile) from = g_file_new_for_path (source);
  g_autoptr (GFile) to = g_file_new_for_path (place);

  if (g_mkdir_with_parents (folder, 0777) != 0)
    return mt_fail_at (error, folder, 0, "%s", g_strerror (errno));

  return g_file_copy (from, to, G_FILE_COPY_TARGET_DEFAULT_PERMS, NULL, NULL, NULL, error);
}

static gboolean
copy_mesh (Bundle *bundle, const char *path, GError **error)
{
  g_autoptr (GPtrArray) files = mt_companions_list (path, NULL, error);

  if (!files)
    return FALSE;

  /* A link's companions lie beside the file that it leads to, so its copy must too. */
  g_autofree char *name = g_path_get_basename (path);

  g_free (files->pdata[0]);
  files->pdata[0] = mt_path_resolve (path, name);

  const gsize shared = mt_paths_measure_shared (files);
  const guint shelf = choose_shelf (bundle, path, files, shared);

  g_hash_table_insert (bundle->copies, (gpointer) path,
                       place_of (bundle, files->pdata[0], shared, shelf));
  for (guint i = 0; i < files->len; i++) {
    const char *source = i == 0 ? path : g_ptr_array_index (files, i);
    g_autofree char *place = place_of (bundle, g_ptr_array_index (files, i), shared, shelf);

    if (g_hash_table_insert (bundle->sources, g_strdup (place), g_strdup (source)) &&
        !copy_file (source, place, error))
      return FALSE;
  }

  return TRUE;
}

/* One that has gone since is not missed: looks never cost the geometry. */
static gboolean
copy_textures (Bundle *bundle, GHashTable *textures, GError **error)
{
  g_autoptr (GList) names = textures ? g_hash_table_get_keys (textures) : NULL;

  for (const GList *name = names; name; name = name->next) {
    const char *path = g_hash_table_lookup (textures, name->data);

    if (!g_file_test (path, G_FILE_TEST_IS_REGULAR) || !mt_texture_is_picture (path))
      g_hash_table_insert (bundle->copies, (gpointer) path, NULL);
    else if (!copy_mesh (bundle, path, error))
      return FALSE;
  }

  return TRUE;
}

static gboolean
fill (Bundle *bundle, const MtScene *scene, const char *name, const MtProgress *progress,
      GError **error)
{
  g_autoptr (GPtrArray) files = mt_scene_list_files (scene);
  g_autofree char *path = g_build_filename (bundle->staging, name, NULL);

  for (guint i = 0; i < files->len; i++) {
    if (!copy_mesh (bundle, g_ptr_array_index (files, i), error))
      return FALSE;
    if (!mt_progress_report (progress, i + 1, files->len))
      return mt_refuse (error, _ ("Saving was cancelled."));
  }

  g_autoptr (MtScene) portable = copy_textures (bundle, mt_scene_get_textures (scene), error)
                                   ? mt_scene_point_at_copies (scene, bundle->copies, error)
                                   : NULL;

  return portable && mt_assembly_save (portable, path, error);
}

char *
mt_bundle_save (const MtScene *scene, const char *folder, const MtProgress *progress,
                GError **error)
{
  g_autofree char *absolute = mt_path_absolute (folder);
  g_autofree char *stem = g_path_get_basename (absolute);
  g_autofree char *name = g_strconcat (stem, ".xml", NULL);
  g_autofree char *staging = g_strconcat (absolute, ".XXXXXX", NULL);
  g_autoptr (GHashTable) sources = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_autoptr (GHashTable) copies = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free);
  Bundle bundle = { staging, sources, copies };

  if (!g_mkdtemp_full (staging, 0777)) {
    mt_fail_at (error, folder, 0, "%s", g_strerror (errno));
    return NULL;
  }

  /* The rename replaces an empty folder, and nothing else. */
  if (fill (&bundle, scene, name, progress, error) &&
      (g_rename (staging, absolute) == 0 ||
       mt_fail_at (error, folder, 0, _ ("%s. Choose a name that is not in use."),
                   g_strerror (errno))))
    return g_build_filename (absolute, name, NULL);

  remove_tree (staging);
  return NULL;
}
