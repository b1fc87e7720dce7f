/* Bytes in gzip's format. */
#pragma once

#include <glib.h>

/* Quickly rather than tightly. The same bytes always give the same result. */
GBytes *mt_gzip_pack (GBytes *bytes);

/* Refuses what unpacks to more than @most bytes. As with mt_file_read (), a NUL follows them. */
GBytes *mt_gzip_unpack (const char *path, GBytes *bytes, guint most, GError **error);
