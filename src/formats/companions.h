/* The other files that belong to a part file. */
#pragma once

#include <glib.h>

/* The absolute @path, and then those of the files that it inlines, its STEP or JT components, its
 * glTF buffers, its OBJ materials and its textures. Fails if the part cannot be read, or names what
 * it needs by an absolute path, which a copy could not follow. @has_textures may be NULL. */
GPtrArray *mt_companions_list (const char *path, gboolean *has_textures, GError **error);
