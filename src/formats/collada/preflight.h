/* Looks at a COLLADA document before assimp does, which trusts its counts and references. */
#pragma once

#include "base/error.h"
#include "base/xml.h"

/* The element that the attribute @name of @element names as "#id", or NULL. @named holds the
 * elements by their id. */
xmlNode *mt_collada_follow (GHashTable *named, const xmlNode *element, const char *name);

/* Fails on what would make assimp hang or fill the memory, and warns of geometry that it skips. */
gboolean mt_collada_preflight (const char *path, xmlNode *root, MtWarnings *warnings,
                               GError **error);
