/* The connected pieces of a mesh's surface. One that touches nothing is buried whole or not at all.
 */
#pragma once

#include "geometry/mesh.h"

typedef struct {
  guint32 face;        /* Its largest. */
  guint32 extremes[6]; /* The vertices furthest each way along each axis. */
} MtShell;

typedef struct {
  GArray *shells; /* MtShell. */
  gboolean closed;
  double inward; /* The sign of the side of the faces that is inside, or 0 if that is unknown. */
} MtShells;

/* Owned by the mesh. Thread-safe. */
const MtShells *mt_mesh_get_shells (const MtMesh *mesh);
