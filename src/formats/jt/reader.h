/* JT (ISO 14306), versions 8 to 10: the triangles of its finest level of detail. Thread-safe. */
#pragma once

#include "formats/part-reading.h"

/* A NUL follows @bytes. */
gboolean mt_jt_read (const char *path, GBytes *bytes, MtPartFile *file, MtWarnings *warnings,
                     GError **error);

/* The files of its parts, as paths from its folder. */
GStrv mt_jt_list_references (const char *path, GBytes *bytes, GError **error);
