/* Reads STEP and IGES, through the converter program. */
#pragma once

#include "formats/format.h"
#include "formats/part-reading.h"

/* @bytes are those of the file at @path, from mt_file_read (). The mesh is in millimetres. */
gboolean mt_cad_read (const char *path, MtFormat format, GBytes *bytes, MtPartReading reading,
                      MtPartFile *file, GError **error);
