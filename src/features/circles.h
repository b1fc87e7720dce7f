/* The round edges of a mesh, and the ends of its holes and shafts.
 * docs/internals/finding-joints.md explains the method. */
#pragma once

#include "geometry/mesh.h"

/* MtCircle, in the mesh's frame and by falling length. A circle may be there more than once. Owned
 * by the mesh, and the same on every run. Thread-safe. */
const GArray *mt_mesh_get_circles (const MtMesh *mesh);
