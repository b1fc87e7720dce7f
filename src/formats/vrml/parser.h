/* The grammar of VRML97 and VRML 1.0, for nodes of any type. */
#pragma once

#include "base/error.h"
#include "formats/vrml/node.h"

/* The PROTO that an EXTERNPROTO stands for, or NULL. */
typedef const MtVrmlNode *(*MtVrmlExternalFunc) (const MtVrmlNode *declaration, gpointer data);

/* @bytes must be followed by a NUL, as those of mt_file_read () are. */
MtVrmlFile *mt_vrml_parse (const char *path, GBytes *bytes, MtVrmlExternalFunc find_external,
                           gpointer data, MtWarnings *warnings, GError **error);
