/* The grammar of VRML97, for nodes of any type. */
#pragma once

#include "base/error.h"
#include "formats/vrml/node.h"

/* @bytes must be followed by a NUL, as those of mt_file_read () are. */
MtVrmlFile *mt_vrml_parse (const char *path, GBytes *bytes, MtWarnings *warnings, GError **error);
