/* The fields that VRML97 gives the nodes that Mortise reads. */
#pragma once

#include "base/error.h"
#include "formats/vrml/node.h"

/* Warns of every other field in those nodes: it is most likely a slip that leaves a default. */
void mt_vrml_warn_of_unknown_fields (const MtVrmlFile *file, MtWarnings *warnings);

/* Whether this field of @node can change only how the geometry looks. */
gboolean mt_vrml_field_is_looks (const MtVrmlNode *node, const MtVrmlField *field);
