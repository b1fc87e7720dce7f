/* Fewer triangles for nearly the same surface, by meshoptimizer. */
#pragma once

#include "geometry/mesh.h"

/* The result strays from @mesh by about @distance, to either side. Borders between colours stay.
 * A mesh with textures, or one of which nothing would be left, is itself the result. Thread-safe.
 */
MtMesh *mt_mesh_decimate (const MtMesh *mesh, double distance);
