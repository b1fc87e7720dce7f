/* Tells screws, nuts and washers by their shape alone. */
#pragma once

#include "geometry/mesh.h"

/* @mesh is in millimetres. Threads up to M16 count. Thread-safe. */
gboolean mt_mesh_is_fastener (const MtMesh *mesh);
