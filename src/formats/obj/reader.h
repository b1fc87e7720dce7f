/* Reads Wavefront OBJ, with the colours of its material libraries. */
#pragma once

#include "formats/part-reading.h"

/* @bytes are those of the file at @path, from mt_file_read (). */
gboolean mt_obj_read (const char *path, GBytes *bytes, MtPartFile *file, MtWarnings *warnings,
                      GError **error);
