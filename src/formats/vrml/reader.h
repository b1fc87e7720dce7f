/* Reads the static geometry of a VRML97 or VRML 1.0 file, and the links of an OpenHRP robot. */
#pragma once

#include "formats/part-reading.h"

/* @bytes are those of the file at @path, from mt_file_read (). */
gboolean mt_vrml_read (const char *path, GBytes *bytes, MtPartFile *file, MtWarnings *warnings,
                       GError **error);
