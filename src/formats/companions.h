/* The other files that a part file cannot be read without. */
#pragma once

#include <glib.h>

/* The absolute @path, and then those of the files that it inlines, its STEP components, its glTF
 * buffers or its OBJ materials. Fails if the part cannot be read, or names one by an absolute path,
 * which a copy could not follow. */
GPtrArray *mt_companions_list (const char *path, GError **error);
