/* Writes out the instances of a PROTO. */
#pragma once

#include "formats/vrml/node.h"

/* Sets the expansion of @instance, a node of @file whose fields have all been read, from
 * @prototype, a declaration with a body. */
gboolean mt_vrml_expand (MtVrmlFile *file, MtVrmlNode *instance, const MtVrmlNode *prototype,
                         GError **error);
