/* The axis that a piece of a mesh's surface suggests. */
#pragma once

#include "geometry/mesh.h"

/* If @face lies on a cylinder, the middle of its axis; otherwise the middle of the flat region
 * around @face, with its normal. In the mesh's frame. Thread-safe. */
MtRay mt_surface_find_axis (const MtMesh *mesh, guint face);
