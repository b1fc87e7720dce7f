/* Whole-file reads, atomic writes and relative paths. */
#pragma once

#include <glib.h>

/* Reads a regular file that is not empty. A NUL follows the bytes. */
GBytes *mt_file_read (const char *path, GError **error);

/* Replaces @path, or the file that it links to, in one step. On failure the old file stays whole.
 */
gboolean mt_file_write (const char *path, GBytes *bytes, GError **error);

/* A digest of what the file holds now, or NULL if it cannot be read. */
char *mt_file_fingerprint (const char *path);

/* Whether both paths lead to one file that exists. */
gboolean mt_file_is_same (const char *a, const char *b);

/* Whether @path ends in @extension, such as ".xml", in any letter case. */
gboolean mt_path_has_extension (const char *path, const char *extension);

/* An absolute path with no link in its folders, as far as they exist. */
char *mt_path_absolute (const char *path);

/* The absolute path of @reference, which is written in the file @referrer. */
char *mt_path_resolve (const char *referrer, const char *reference);

/* The same for a URL, as VRML and glTF write them. NULL if it is not that of a local file. */
char *mt_path_resolve_url (const char *referrer, const char *url);

/* How the file @referrer should spell the absolute path @target. */
char *mt_path_relate (const char *referrer, const char *target);
