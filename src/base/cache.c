#include "base/cache.h"

#include "base/file.h"

#include <glib/gstdio.h>
#include <utime.h>

/* An entry is the SHA-256 of its content, in hexadecimal, and then the content. */
#define DIGEST_LENGTH 64

typedef struct {
  char *path;
  gsize size;
  gint64 used; /* Nanoseconds. */
} Entry;

static char *
get_folder (const char *shelf)
{
  return g_build_filename (g_get_user_cache_dir (), "mortise", shelf, NULL);
}

static char *
get_path (const char *shelf, const char *key)
{
  g_autofree char *folder = get_folder (shelf);
  g_autofree char *name = g_compute_checksum_for_string (G_CHECKSUM_SHA256, key, -1);

  return g_build_filename (folder, name, NULL);
}

GBytes *
mt_cache_find (const char *shelf, const char *key)
{
  g_autofree char *path = get_path (shelf, key);
  g_autoptr (GBytes) entry = mt_file_read (path, NULL);

  if (!entry || g_bytes_get_size (entry) <= DIGEST_LENGTH)
    return NULL;

  g_autoptr (GBytes) content =
    g_bytes_new_from_bytes (entry, DIGEST_LENGTH, g_bytes_get_size (entry) - DIGEST_LENGTH);
  g_autofree char *digest = g_compute_checksum_for_bytes (G_CHECKSUM_SHA256, content);

  if (memcmp (digest, g_bytes_get_data (entry, NULL), DIGEST_LENGTH) != 0)
    return NULL;

  g_utime (path, NULL);
  return g_steal_pointer (&content);
}

static void
clear_entry (gpointer data)
{
  g_free (((Entry *) data)->path);
}

static int
compare_newest_first (gconstpointer a, gconstpointer b)
{
  const Entry *first = a;
  const Entry *second = b;

  return (first->used < second->used) - (first->used > second->used);
}

static GArray *
list_entries (const char *folder)
{
  GArray *entries = g_array_new (FALSE, FALSE, sizeof (Entry));
  g_autoptr (GDir) listing = g_dir_open (folder, 0, NULL);
  const char *name;

  g_array_set_clear_func (entries, clear_entry);
  while (listing && (name = g_dir_read_name (listing))) {
    g_autofree char *path = g_build_filename (folder, name, NULL);
    GStatBuf status;

    if (g_lstat (path, &status) == 0 && S_ISREG (status.st_mode)) {
      const Entry entry = { g_steal_pointer (&path), status.st_size,
                            status.st_mtim.tv_sec * 1000000000 + status.st_mtim.tv_nsec };

      g_array_append_val (entries, entry);
    }
  }

  g_array_sort (entries, compare_newest_first);
  return entries;
}

static void
prune (const char *folder, gsize capacity)
{
  g_autoptr (GArray) entries = list_entries (folder);
  gsize total = 0;

  for (guint i = 0; i < entries->len; i++) {
    const Entry *entry = &g_array_index (entries, Entry, i);

    total += entry->size;
    if (total > capacity)
      g_unlink (entry->path);
  }
}

void
mt_cache_store (const char *shelf, const char *key, GBytes *content, gsize capacity)
{
  g_autofree char *folder = get_folder (shelf);
  g_autofree char *path = get_path (shelf, key);
  gsize size;
  const char *data = g_bytes_get_data (content, &size);

  if (DIGEST_LENGTH + size > capacity || g_mkdir_with_parents (folder, 0700) != 0)
    return;

  g_autofree char *digest = g_compute_checksum_for_bytes (G_CHECKSUM_SHA256, content);
  g_autoptr (GString) entry = g_string_append_len (g_string_new (digest), data, (gssize) size);

  g_file_set_contents_full (path, entry->str, (gssize) entry->len, G_FILE_SET_CONTENTS_CONSISTENT,
                            0600, NULL);
  prune (folder, capacity);
}
