/* The connected pieces of a mesh's surface. One that touches nothing is buried whole or not at all.
 */
#pragma once

#include "geometry/mesh.h"

typedef struct {
  guint32 face;        /* Its largest. */
  guint32 extremes[6]; /* The vertices furthest each way along each axis. */
} MtExtremes;

/* MtExtremes, one for each shell. Owned by the mesh. Thread-safe. */
const GArray *mt_mesh_get_shells (const MtMesh *mesh);
