/* How often a closed surface winds round a point, by the faces that a ray passes through. */
#pragma once

#include "geometry/mesh.h"

/* @point is in the mesh's frame. It is 0 on an edge. Thread-safe. */
int mt_winding_number (const MtMesh *mesh, MtVec3 point);
