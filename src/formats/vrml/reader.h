/* Reads the static geometry of a VRML97 or VRML 1.0 file. */
#pragma once

#include "base/error.h"
#include "geometry/mesh.h"

/* @bytes are those of the file at @path, from mt_file_read (). */
MtMesh *mt_vrml_read (const char *path, GBytes *bytes, MtWarnings *warnings, GError **error);
