/* How often a surface winds round a point: 1 inside a solid, 0 outside, and in between near the
 * holes of an open mesh. */
#pragma once

#include "geometry/mesh.h"

/* @point is in the mesh's frame. Far from ±½ the result may be rough, and outside the hull 0.
 * Thread-safe. */
double mt_winding_number (const MtMesh *mesh, MtVec3 point);
