#include "formats/borrowed-files.h"

#include "base/file.h"
#include "formats/mesh-files.h"

#include <glib/gstdio.h>

#define KEPT_SECONDS (90L * 24 * 60 * 60)

static char *
find_folder (void)
{
  g_autofree char *any = g_build_filename (g_get_user_cache_dir (), "mortise", "lab", "any", NULL);

  return mt_path_resolve (any, ".");
}

char *
mt_borrowed_files_get_folder (void)
{
  g_autofree char *folder = find_folder ();

  (void) g_mkdir_with_parents (folder, 0700);
  return find_folder ();
}

void
mt_borrowed_files_prune (void)
{
  g_autofree char *folder = find_folder ();
  g_autoptr (GDir) listing = g_dir_open (folder, 0, NULL);
  const char *name;

  while (listing && (name = g_dir_read_name (listing))) {
    g_autofree char *path = g_build_filename (folder, name, NULL);
    GStatBuf status;

    if (g_lstat (path, &status) == 0 && status.st_mtime < time (NULL) - KEPT_SECONDS)
      g_unlink (path);
  }
}

/* Enters the copy in @copies. One that never came stays missing. */
static gboolean
keep (const char *file, const char *assembly, GHashTable *copies, GError **error)
{
  g_autofree char *folder = mt_path_with_extension (assembly, MT_KEPT_FILES_EXTENSION);
  char *copy = g_build_filename (folder, strrchr (file, '/'), NULL);
  g_autoptr (GBytes) bytes = mt_file_read (file, NULL);

  g_hash_table_insert (copies, (gpointer) file, copy);
  return !bytes || mt_file_holds (copy, bytes) || mt_file_write_in_folder (copy, bytes, error);
}

MtScene *
mt_borrowed_files_keep (const MtScene *scene, const char *path, GError **error)
{
  g_autoptr (GPtrArray) files = mt_scene_list_files (scene);
  g_autoptr (GHashTable) copies = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free);
  g_autofree char *folder = find_folder ();
  g_autofree char *prefix = g_strconcat (folder, "/", NULL);
  g_autoptr (GList) textures =
    mt_scene_get_textures (scene) ? g_hash_table_get_values (mt_scene_get_textures (scene)) : NULL;

  for (const GList *texture = textures; texture; texture = texture->next)
    g_ptr_array_add (files, texture->data);

  for (guint i = 0; i < files->len; i++)
    if (g_str_has_prefix (files->pdata[i], prefix) && !keep (files->pdata[i], path, copies, error))
      return NULL;

  return g_hash_table_size (copies) > 0 ? mt_scene_point_at_copies (scene, copies, error)
                                        : mt_scene_ref (scene);
}
