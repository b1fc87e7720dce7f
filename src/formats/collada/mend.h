/* Rewrites a COLLADA document into what assimp can read. */
#pragma once

#include "base/xml.h"

/* Gives each polygon with holes a single outline, and turns strips and fans into triangles. */
gboolean mt_collada_mend_polygons (const char *path, xmlNode *root, GError **error);

/* Leaves nothing but the nodes, the positions and the faces. */
void mt_collada_drop_looks (xmlNode *root);
