/* Bytes in the formats of gzip and zlib. */
#pragma once

#include <glib.h>

/* Quickly rather than tightly. The same bytes always give the same result. */
GBytes *mt_gzip_pack (GBytes *bytes);

/* Refuses what unpacks to more than @most bytes. As with mt_file_read (), a NUL follows them. */
GBytes *mt_gzip_unpack (const char *path, GBytes *bytes, guint most, GError **error);

/* NULL if they are damaged, or unpack to more than @most. Other bytes may follow them. */
GBytes *mt_zlib_unpack (GBytes *bytes, guint most);
