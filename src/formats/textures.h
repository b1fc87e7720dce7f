/* The images that a part file is painted with. */
#pragma once

#include <glib.h>

/* How a glTF, GLB, COLLADA or MTL file names each; "" for one that it holds itself. */
GPtrArray *mt_textures_list (const char *path, GBytes *bytes);
