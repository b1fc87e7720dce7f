/* Reads the default scene of a glTF or GLB file. */
#pragma once

#include "formats/format.h"
#include "formats/part-reading.h"

/* @bytes are those of the file at @path, from mt_file_read (). */
gboolean mt_gltf_read (const char *path, MtFormat format, GBytes *bytes, MtPartFile *file,
                       MtWarnings *warnings, GError **error);
