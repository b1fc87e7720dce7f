/* Rewrites a COLLADA document into what assimp can read. */
#pragma once

#include "base/xml.h"

/* Gives each polygon with holes a single outline, turns strips and fans into triangles, and
 * corrects counts. */
gboolean mt_collada_repair_polygons (const char *path, xmlNode *root, GError **error);
