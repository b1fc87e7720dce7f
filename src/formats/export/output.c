#include "formats/export/output.h"

#include "base/error.h"
#include "base/file.h"
#include "formats/export/record.h"

#include <errno.h>
#include <glib/gstdio.h>

#define LONGEST_NAME 60
#define HASHED_BYTES 65536

typedef struct {
  char *path;
  GBytes *bytes;
} File;

struct MtOutput {
  char *folder;
  GArray *files;     /* Those that are to be written. */
  GHashTable *names; /* Of the meshes, by their bytes. */
  GHashTable *stems; /* That are taken, in lower case. */
  GTree *old_record;
  GTree *record;
  GPtrArray *outdated;
};

static void
clear_file (gpointer data)
{
  const File *file = data;

  g_free (file->path);
  g_bytes_unref (file->bytes);
}

/* The size and the end tell meshes apart, without reading hundreds of megabytes. */
static guint
hash_mesh (gconstpointer data)
{
  GBytes *bytes = (GBytes *) data;
  const gsize size = g_bytes_get_size (bytes);
  const gsize length = MIN (size, HASHED_BYTES);
  g_autoptr (GBytes) end = g_bytes_new_from_bytes (bytes, size - length, length);

  return g_bytes_hash (end) ^ (guint) size;
}

static char *
strip_slashes (char *path)
{
  for (gsize length = strlen (path); length > 1 && path[length - 1] == '/'; length--)
    path[length - 1] = '\0';
  return path;
}

MtOutput *
mt_output_new (const char *folder)
{
  MtOutput *output = g_new (MtOutput, 1);

  *output = (MtOutput){
    .folder = strip_slashes (g_strdup (folder)),
    .files = g_array_new (FALSE, FALSE, sizeof (File)),
    .names =
      g_hash_table_new_full (hash_mesh, g_bytes_equal, (GDestroyNotify) g_bytes_unref, g_free),
    .stems = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
    .old_record = mt_record_new (),
    .record = mt_record_new (),
    .outdated = g_ptr_array_new_with_free_func (g_free),
  };
  g_array_set_clear_func (output->files, clear_file);

  return output;
}

void
mt_output_free (MtOutput *output)
{
  g_free (output->folder);
  g_array_unref (output->files);
  g_hash_table_unref (output->names);
  g_hash_table_unref (output->stems);
  g_tree_unref (output->old_record);
  g_tree_unref (output->record);
  g_ptr_array_unref (output->outdated);
  g_free (output);
}

char *
mt_output_plain_name (const char *name, const char *fallback)
{
  g_autofree char *valid = g_utf8_make_valid (name, -1);
  g_autofree char *ascii = g_str_to_ascii (valid, "C");
  GString *plain = g_string_new (NULL);

  for (const char *c = ascii; *c && plain->len < LONGEST_NAME; c++)
    if (g_ascii_isalnum (*c))
      g_string_append_printf (plain, "%s%c", plain->len > 0 && !g_ascii_isalnum (c[-1]) ? "_" : "",
                              *c);

  return g_string_free (plain->len > 0 ? plain : g_string_append (plain, fallback), FALSE);
}

static gboolean
exists (const char *path)
{
  return g_file_test (path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK);
}

/* A file that is there already is ours only if the last export says so. */
static void
add_unless_there (MtOutput *output, const char *path, GBytes *bytes)
{
  const char *relative = path + strlen (output->folder) + !g_str_has_suffix (output->folder, "/");
  const gboolean is_new = !exists (path);

  if (is_new)
    g_array_append_vals (output->files, &(File){ g_strdup (path), g_bytes_ref (bytes) }, 1);
  if (is_new || g_tree_lookup (output->old_record, relative))
    g_tree_replace (output->record, g_strdup (relative), mt_record_digest (bytes));
}

static gboolean
is_free_for (const char *path, GBytes *bytes)
{
  return !exists (path) || mt_file_holds (path, bytes);
}

const char *
mt_output_add_mesh (MtOutput *output, const char *stem, const char *extension, GBytes *bytes)
{
  g_autofree char *plain = mt_output_plain_name (stem, "mesh");

  for (guint number = 1; !g_hash_table_contains (output->names, bytes); number++) {
    g_autofree char *own = number > 1 ? g_strdup_printf ("%s_%u", plain, number) : g_strdup (plain);
    g_autofree char *key = g_ascii_strdown (own, -1);
    g_autofree char *name = g_strconcat (own, extension, NULL);
    g_autofree char *path = g_build_filename (output->folder, "meshes", name, NULL);

    if (!g_hash_table_contains (output->stems, key) && is_free_for (path, bytes)) {
      add_unless_there (output, path, bytes);
      g_hash_table_add (output->stems, g_steal_pointer (&key));
      g_hash_table_insert (output->names, g_bytes_ref (bytes), g_steal_pointer (&name));
    }
  }

  return g_hash_table_lookup (output->names, bytes);
}

static gboolean
can_take (const MtOutput *output, const char *path, GBytes *bytes)
{
  for (guint i = 0; i < output->files->len; i++)
    if (g_str_equal (g_array_index (output->files, File, i).path, path))
      return g_bytes_equal (g_array_index (output->files, File, i).bytes, bytes);

  return is_free_for (path, bytes);
}

gboolean
mt_output_add_at (MtOutput *output, const char *relative, GBytes *bytes)
{
  g_autofree char *path = g_build_filename (output->folder, relative, NULL);

  if (g_path_is_absolute (relative) || strstr (relative, "..") || strpbrk (relative, ":\\") ||
      !can_take (output, path, bytes))
    return FALSE;

  add_unless_there (output, path, bytes);
  return TRUE;
}

char *
mt_output_add_copies (MtOutput *output, const char *stem, const GPtrArray *paths)
{
  g_autoptr (GPtrArray) contents = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
  g_autofree char *plain = mt_output_plain_name (stem, "mesh");
  const gsize shared = mt_paths_measure_shared (paths);

  for (guint i = 0; i < paths->len; i++) {
    GBytes *bytes = mt_file_read (paths->pdata[i], NULL);

    if (!bytes)
      return NULL;
    g_ptr_array_add (contents, bytes);
  }

  for (guint number = 1;; number++) {
    g_autofree char *own = number > 1 ? g_strdup_printf ("%s_%u", plain, number) : g_strdup (plain);
    g_autoptr (GPtrArray) places = g_ptr_array_new_with_free_func (g_free);
    gboolean is_free = TRUE;

    for (guint i = 0; i < paths->len; i++) {
      g_ptr_array_add (places, g_build_filename (output->folder, "meshes", own,
                                                 (const char *) paths->pdata[i] + shared, NULL));
      is_free &= can_take (output, places->pdata[i], contents->pdata[i]);
    }

    for (guint i = 0; is_free && i < paths->len; i++)
      add_unless_there (output, places->pdata[i], contents->pdata[i]);
    if (is_free)
      return g_build_filename (own, (const char *) paths->pdata[0] + shared, NULL);
  }
}

char *
mt_output_read_text (const MtOutput *output, const char *relative)
{
  g_autofree char *path = g_build_filename (output->folder, relative, NULL);
  g_autoptr (GBytes) bytes = mt_file_read (path, NULL);

  return bytes ? g_strdup (g_bytes_get_data (bytes, NULL)) : NULL;
}

void
mt_output_put_text (MtOutput *output, const char *relative, const char *text)
{
  g_array_append_vals (
    output->files,
    &(File){ g_build_filename (output->folder, relative, NULL), g_bytes_new (text, strlen (text)) },
    1);
}

void
mt_output_recall (MtOutput *output, const char *relative)
{
  g_autofree char *path = g_build_filename (output->folder, relative, NULL);

  mt_record_read (output->old_record, path);
}

gboolean
mt_output_offer_text (MtOutput *output, const char *relative, const char *text)
{
  g_autofree char *path = g_build_filename (output->folder, relative, NULL);
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));
  g_autofree char *digest = mt_record_digest (bytes);
  const gboolean is_there = mt_file_holds (path, bytes);
  const gboolean is_ours = is_there || !exists (path) ||
                           mt_record_is_untouched (output->old_record, output->folder, relative);

  if (is_ours && !is_there)
    mt_output_put_text (output, relative, text);
  if (!is_ours && g_strcmp0 (g_tree_lookup (output->old_record, relative), digest) != 0)
    g_ptr_array_add (output->outdated, g_strdup (relative));

  g_tree_replace (output->record, g_strdup (relative), g_steal_pointer (&digest));
  return is_ours;
}

const GPtrArray *
mt_output_get_outdated (const MtOutput *output)
{
  return output->outdated;
}

GHashTable *
mt_output_get_meshes (const MtOutput *output)
{
  return output->names;
}

/* Adds each folder that it makes to @made. */
static gboolean
make_folder_of (const char *path, GPtrArray *made, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (path);

  if (g_file_test (folder, G_FILE_TEST_IS_DIR))
    return TRUE;
  if (!make_folder_of (folder, made, error))
    return FALSE;
  if (g_mkdir (folder, 0777) != 0 && !g_file_test (folder, G_FILE_TEST_IS_DIR))
    return mt_fail_at (error, folder, 0, "%s", g_strerror (errno == EEXIST ? ENOTDIR : errno));

  g_ptr_array_add (made, g_steal_pointer (&folder));
  return TRUE;
}

/* Folders go too once they are empty, up to the output's own. */
static void
remove_all (const GPtrArray *paths, const char *folder)
{
  for (guint i = 0; i < paths->len; i++) {
    g_autofree char *path = g_strdup (paths->pdata[i]);

    (void) g_unlink (path);
    do
      *strrchr (path, '/') = '\0';
    while (strlen (path) > strlen (folder) && g_rmdir (path) == 0);
  }
}

gboolean
mt_output_commit (MtOutput *output, const char *relative, GBytes *bytes, const GPtrArray *sources,
                  GError **error)
{
  g_autofree char *inside = g_build_filename (output->folder, "file", NULL);
  g_autofree char *absolute = mt_path_absolute (inside);
  g_autofree char *folder = g_path_get_dirname (absolute);
  g_autoptr (GPtrArray) unneeded =
    mt_record_find_unneeded (output->record, output->old_record, folder, relative, sources);
  g_autoptr (GPtrArray) made = g_ptr_array_new_with_free_func (g_free);
  const gboolean is_xml =
    g_bytes_get_size (bytes) > 0 && *(const char *) g_bytes_get_data (bytes, NULL) == '<';
  gboolean written = TRUE;

  g_array_append_vals (output->files,
                       &(File){ g_build_filename (output->folder, relative, NULL),
                                mt_record_append (output->record, bytes, is_xml) },
                       1);

  for (guint i = 0; i < output->files->len && written; i++) {
    const File *file = &g_array_index (output->files, File, i);
    const gboolean is_new = !exists (file->path);

    written =
      make_folder_of (file->path, made, error) && mt_file_write (file->path, file->bytes, error);
    if (written && is_new)
      g_ptr_array_add (made, g_strdup (file->path));
  }

  for (guint i = made->len; !written && i-- > 0;)
    (void) g_remove (g_ptr_array_index (made, i));

  if (written)
    remove_all (unneeded, folder);
  return written;
}
