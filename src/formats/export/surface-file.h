/* Saves a surface that is no part, such as that of a workspace. STL and OBJ are in millimetres;
 * glTF and VRML in metres, as in every export. */
#pragma once

#include "geometry/mesh.h"

/* Refuses a name whose extension is not that of one of these. */
gboolean mt_surface_file_check_name (const char *path, GError **error);

/* Refuses a NULL @mesh, as that of an empty region. */
gboolean mt_surface_file_save (const MtMesh *mesh, const char *name, const char *path,
                               GError **error);
