/* The features that a user has saved, for any assembly. Each is a file in the user's data folder:
 * an assembly whose one part lists them, in the frame of the first. */
#pragma once

#include "model/part.h"

char *mt_library_get_folder (void);

/* The names, sorted. */
GStrv mt_library_list (void);

/* Saves @shapes (MtShape), with numbers for their formulas. Refuses one that is a file or a mesh,
 * and a name that is taken unless it may @replace. */
gboolean mt_library_save (const char *name, const GArray *shapes, gboolean replace, GError **error);

/* MtShape, placed so that the first stands at the identity. */
GArray *mt_library_load (const char *name, GError **error);

gboolean mt_library_forget (const char *name, GError **error);
