/* The axis that a piece of a mesh's surface suggests. */
#pragma once

#include "geometry/mesh.h"

/* The centre and axis of the feature that @face is part of; failing that, the triangle's own centre
 * and normal. In the mesh's frame. Thread-safe. */
MtRay mt_surface_find_axis (const MtMesh *mesh, guint face);
