/* The images that a part file is painted with. */
#pragma once

#include "geometry/image.h"

/* How a glTF, GLB, COLLADA or MTL file names each; "" for one that it holds itself. */
GPtrArray *mt_textures_list (const char *path, GBytes *bytes);

/* A table that reads each image once. The others return what it owns, or NULL. */
GHashTable *mt_images_new (void);
const MtImage *mt_images_load (GHashTable *images, const char *path);

/* The one that the file @referrer calls @name. If that leads nowhere, it may lie beside the file.
 */
const MtImage *mt_images_find (GHashTable *images, const char *referrer, const char *name);

/* By its name. A download may call any file a texture, and only pictures are copied into exports.
 */
gboolean mt_texture_is_picture (const char *path);
