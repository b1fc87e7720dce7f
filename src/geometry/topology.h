/* How a mesh's faces hang together, once vertices at the same position are taken as one. */
#pragma once

#include "geometry/mesh.h"

typedef struct {
  /* For each vertex, the first vertex at its position. */
  guint32 *welded;

  /* The faces around the welded vertex v are fan_faces[fan_starts[v]] up to
   * fan_faces[fan_starts[v + 1]]. */
  guint32 *fan_starts;
  guint32 *fan_faces;

  /* The largest face of each connected shell, as guint32. */
  GArray *shell_faces;

  /* Whether every edge is run through as often one way as the other. */
  gboolean closed;
} MtTopology;

/* Owned by the mesh. Thread-safe. */
const MtTopology *mt_mesh_get_topology (const MtMesh *mesh);

/* The welded vertex at a face's corner. @corner wraps round. */
static inline guint32
mt_topology_vertex (const MtTopology *topology, const MtMesh *mesh, guint face, int corner)
{
  return topology->welded[mesh->faces[face].corners[corner % 3].vertex];
}

/* Of two welded vertices, the one with fewer faces around it: the quicker way to an edge's faces.
 */
static inline guint32
mt_topology_quieter_end (const MtTopology *topology, guint32 a, guint32 b)
{
  const guint32 *starts = topology->fan_starts;

  return starts[a + 1] - starts[a] <= starts[b + 1] - starts[b] ? a : b;
}

/* 1 if @face runs from welded vertex @from to @to, -1 if the other way, and otherwise 0. */
int mt_topology_edge_direction (const MtTopology *topology, const MtMesh *mesh, guint face,
                                guint32 from, guint32 to);

/* The MtVec3 of the vertices that faces use, each once. */
GArray *mt_mesh_list_points (const MtMesh *mesh);
