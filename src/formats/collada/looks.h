/* Strips a COLLADA document of all that cannot change the solid. */
#pragma once

#include "base/xml.h"

/* Leaves nothing but the nodes, the positions and the faces. */
void mt_collada_drop_looks (xmlNode *root);
