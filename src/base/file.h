/* Whole-file reads, atomic writes and relative paths. */
#pragma once

#include <glib.h>

/* Reads a regular file that is not empty. A NUL follows the bytes. */
GBytes *mt_file_read (const char *path, GError **error);

/* The same, if it has no more than @most bytes. */
GBytes *mt_file_read_within (const char *path, gsize most, GError **error);

/* Replaces @path, or the file that it links to, in one step. On failure the old file stays whole.
 */
gboolean mt_file_write (const char *path, GBytes *bytes, GError **error);

/* The same, and makes its folder if that is missing. */
gboolean mt_file_write_in_folder (const char *path, GBytes *bytes, GError **error);

typedef int MtFileLock;

#define MT_NO_LOCK (-1)

/* Waits until no other program holds the lock of that file, and takes it; or fails after a minute.
 * The lock is that of the folder, since a write replaces the file itself. Where the file system has
 * no locks, or the folder is missing, it does not wait. */
gboolean mt_file_lock (const char *path, MtFileLock *lock, GError **error);
void mt_file_unlock (MtFileLock lock);
G_DEFINE_AUTO_CLEANUP_FREE_FUNC (MtFileLock, mt_file_unlock, MT_NO_LOCK)

/* Whether the file holds just these bytes. */
gboolean mt_file_holds (const char *path, GBytes *bytes);

/* A digest of what the file holds now, or NULL if it cannot be read. */
char *mt_file_fingerprint (const char *path);

/* What changes whenever the file does, and costs no reading; 0 if there is no file. */
guint64 mt_file_get_stamp (const char *path);

/* Whether both paths lead to one file that exists. */
gboolean mt_file_is_same (const char *a, const char *b);

/* Whether both exist, and @a was written later. */
gboolean mt_file_is_newer (const char *a, const char *b);

/* Whether @path ends in @extension, such as ".xml", in any letter case. */
gboolean mt_path_has_extension (const char *path, const char *extension);

/* "arm.meshes" for "arm.xml" and ".meshes": absolute, and beside the file. */
char *mt_path_with_extension (const char *path, const char *extension);

/* An absolute path with no link in its folders, as far as they exist. */
char *mt_path_absolute (const char *path);

/* The absolute path of @reference, which is written in the file @referrer. */
char *mt_path_resolve (const char *referrer, const char *reference);

/* The same for a URL, as VRML and glTF write them. NULL if it is not that of a local file. */
char *mt_path_resolve_url (const char *referrer, const char *url);

/* The first of those two if there is such a file, whose name may have a colon; or else the second.
 */
char *mt_path_find (const char *referrer, const char *name);

/* How the file @referrer should spell the absolute path @target. */
char *mt_path_relate (const char *referrer, const char *target);

/* How many bytes of folders all the absolute @paths share. */
gsize mt_paths_measure_shared (const GPtrArray *paths);
