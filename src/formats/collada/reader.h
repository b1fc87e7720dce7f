/* Reads COLLADA through assimp. */
#pragma once

#include "formats/part-reading.h"

/* @bytes are those of the file at @path, from mt_file_read (). */
gboolean mt_collada_read (const char *path, GBytes *bytes, MtPartFile *file, MtWarnings *warnings,
                          GError **error);
