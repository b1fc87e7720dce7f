#include "base/file.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/memory.h"
#include "base/random.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

static gboolean
fail (GError **error, const char *path, const char *cause)
{
  g_autofree char *shown = g_filename_display_name (path);

  g_set_error (error, MT_ERROR, MT_ERROR_FILE, "%s: %s", shown, cause);
  return FALSE;
}

static gboolean
check_readable (const char *path, const GStatBuf *status, GError **error)
{
  if (S_ISDIR (status->st_mode))
    return fail (error, path, _ ("This is a folder, not a file."));
  if (!S_ISREG (status->st_mode))
    return fail (error, path, _ ("This is not a regular file."));
  if (status->st_size == 0)
    return mt_fail_at (error, path, 0, _ ("The file is empty."));
  if (status->st_size > MT_MAX_FILE_BYTES)
    return mt_fail_at (error, path, 0, _ ("The file is larger than the limit of %u bytes."),
                       MT_MAX_FILE_BYTES);

  return TRUE;
}

/* The size is that of the open file: another may have taken its name since. */
static GBytes *
read_stream (const char *path, FILE *stream, GError **error)
{
  GStatBuf status;

  if (fstat (fileno (stream), &status) != 0) {
    fail (error, path, g_strerror (errno));
    return NULL;
  }
  if (!check_readable (path, &status, error))
    return NULL;

  gsize size = (gsize) status.st_size;
  g_autofree char *contents = mt_memory_prepare (g_try_malloc (size + 1), size);

  if (!contents) {
    mt_fail_memory (error, path);
    return NULL;
  }

  size = fread (contents, 1, size, stream);
  contents[size] = '\0';
  return !ferror (stream) || fail (error, path, g_strerror (errno))
           ? g_bytes_new_take (g_steal_pointer (&contents), size)
           : NULL;
}

GBytes *
mt_file_read (const char *path, GError **error)
{
  GStatBuf status;

  /* Merely to open a pipe or a device could wait for ever. */
  if (g_stat (path, &status) == 0 && !check_readable (path, &status, error))
    return NULL;

  FILE *stream = g_fopen (path, "rbe");

  if (!stream) {
    fail (error, path, g_strerror (errno));
    return NULL;
  }

  GBytes *bytes = read_stream (path, stream, error);

  (void) fclose (stream);
  return bytes;
}

GBytes *
mt_file_read_within (const char *path, gsize most, GError **error)
{
  GStatBuf status;

  if (g_stat (path, &status) != 0 || (gsize) status.st_size <= most)
    return mt_file_read (path, error);

  mt_fail_at (error, path, 0, _ ("The file is larger than the limit of %u bytes."), (guint) most);
  return NULL;
}

static char *
follow_links (const char *path)
{
  char *real = realpath (path, NULL);

  return real ? real : g_canonicalize_filename (path, NULL);
}

gboolean
mt_file_write (const char *path, GBytes *bytes, GError **error)
{
  g_autofree char *real = follow_links (path);
  g_autofree char *folder = g_path_get_dirname (real);
  GStatBuf status;
  const gboolean exists = g_stat (real, &status) == 0;
  const int mode = exists ? (int) (status.st_mode & 0777) : 0666;
  gsize length;
  const char *contents = g_bytes_get_data (bytes, &length);

  if (exists && !S_ISREG (status.st_mode))
    return fail (error, path, _ ("This is not a regular file."));

  /* A rename would get past the file's own write protection. */
  if (g_access (folder, W_OK) != 0 || (exists && g_access (real, W_OK) != 0))
    return fail (error, path, g_strerror (errno));

  if (!g_file_set_contents_full (real, contents, (gssize) length,
                                 G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE, mode,
                                 error))
    return FALSE;

  /* The umask may have taken permissions that the old file had. */
  if (exists)
    g_chmod (real, mode);

  return TRUE;
}

gboolean
mt_file_write_in_folder (const char *path, GBytes *bytes, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (path);

  return g_mkdir_with_parents (folder, 0777) == 0 ? mt_file_write (path, bytes, error)
                                                  : fail (error, folder, g_strerror (errno));
}

gboolean
mt_file_lock (const char *path, MtFileLock *lock, GError **error)
{
  g_autofree char *real = follow_links (path);
  g_autofree char *folder = g_path_get_dirname (real);
  const gint64 deadline = g_get_monotonic_time () + G_TIME_SPAN_MINUTE;

  *lock = g_open (folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC, 0);
  while (*lock >= 0 && flock (*lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    if (g_get_monotonic_time () > deadline)
      return fail (error, path, _ ("Another program has kept its folder locked for a minute."));
    g_usleep (2 * G_TIME_SPAN_MILLISECOND);
  }

  return TRUE;
}

void
mt_file_unlock (MtFileLock lock)
{
  (void) close (lock);
}

gboolean
mt_file_holds (const char *path, GBytes *bytes)
{
  g_autoptr (GBytes) present = mt_file_read (path, NULL);

  return present && g_bytes_equal (present, bytes);
}

char *
mt_file_fingerprint (const char *path)
{
  g_autoptr (GBytes) bytes = mt_file_read (path, NULL);

  return bytes ? g_compute_checksum_for_bytes (G_CHECKSUM_SHA256, bytes) : NULL;
}

guint64
mt_file_get_stamp (const char *path)
{
  GStatBuf status;

  if (g_stat (path, &status) != 0)
    return 0;

  return mt_random_seed (mt_random_seed (status.st_ino, status.st_size),
                         mt_random_seed (status.st_ctim.tv_sec, status.st_ctim.tv_nsec));
}

gboolean
mt_file_is_same (const char *a, const char *b)
{
  GStatBuf first;
  GStatBuf second;

  return g_stat (a, &first) == 0 && g_stat (b, &second) == 0 && first.st_dev == second.st_dev &&
         first.st_ino == second.st_ino;
}

gboolean
mt_file_is_newer (const char *a, const char *b)
{
  GStatBuf first;
  GStatBuf second;

  return g_stat (a, &first) == 0 && g_stat (b, &second) == 0 &&
         (first.st_mtim.tv_sec != second.st_mtim.tv_sec
            ? first.st_mtim.tv_sec > second.st_mtim.tv_sec
            : first.st_mtim.tv_nsec > second.st_mtim.tv_nsec);
}

gboolean
mt_path_has_extension (const char *path, const char *extension)
{
  const char *dot = strrchr (path, '.');

  return dot && g_ascii_strcasecmp (dot, extension) == 0;
}

char *
mt_path_with_extension (const char *path, const char *extension)
{
  g_autofree char *stem = mt_path_absolute (path);
  char *dot = strrchr (stem, '.');

  if (dot && !strchr (dot, '/'))
    *dot = '\0';
  return g_strconcat (stem, extension, NULL);
}

char *
mt_path_absolute (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *real = follow_links (folder);
  g_autofree char *name = g_path_get_basename (path);

  return g_canonicalize_filename (name, real);
}

static char *
real_folder (const char *path)
{
  g_autofree char *absolute = mt_path_absolute (path);
  g_autofree char *real = follow_links (absolute);

  return g_path_get_dirname (real);
}

char *
mt_path_resolve (const char *referrer, const char *reference)
{
  g_autofree char *folder = real_folder (referrer);

  return g_canonicalize_filename (reference, folder);
}

char *
mt_path_resolve_url (const char *referrer, const char *url)
{
  const char *scheme = g_uri_peek_scheme (url);

  if (scheme)
    return g_str_equal (scheme, "file") ? g_filename_from_uri (url, NULL, NULL) : NULL;

  g_autofree char *as_written = mt_path_resolve (referrer, url);
  g_autofree char *unescaped = g_uri_unescape_string (url, NULL);

  if (!unescaped || g_file_test (as_written, G_FILE_TEST_EXISTS))
    return g_steal_pointer (&as_written);

  return mt_path_resolve (referrer, g_strdelimit (unescaped, "\\", '/'));
}

char *
mt_path_relate (const char *referrer, const char *target)
{
  g_autofree char *folder = real_folder (referrer);
  g_auto (GStrv) from = g_strsplit (folder + 1, "/", -1);
  g_auto (GStrv) to = g_strsplit (target + 1, "/", -1);
  GString *relative = g_string_new (NULL);
  guint shared = 0;

  while (from[shared] && to[shared] && to[shared + 1] && g_str_equal (from[shared], to[shared]))
    shared++;

  for (guint i = shared; from[i]; i++)
    g_string_append (relative, "../");
  for (guint i = shared; to[i]; i++)
    g_string_append_printf (relative, "%s%s", to[i], to[i + 1] ? "/" : "");

  return g_string_free (relative, FALSE);
}

gsize
mt_paths_measure_shared (const GPtrArray *paths)
{
  const char *first = g_ptr_array_index (paths, 0);
  gsize length = (gsize) (strrchr (first, '/') - first) + 1;

  for (guint i = 1; i < paths->len; i++)
    while (strncmp (first, g_ptr_array_index (paths, i), length) != 0 || first[length - 1] != '/')
      length--;

  return length;
}

char *
mt_path_find (const char *referrer, const char *name)
{
  g_autofree char *as_written = mt_path_resolve (referrer, name);

  return g_file_test (as_written, G_FILE_TEST_IS_REGULAR) ? g_steal_pointer (&as_written)
                                                          : mt_path_resolve_url (referrer, name);
}
