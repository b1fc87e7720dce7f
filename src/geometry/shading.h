/* What it takes to draw a mesh: a normal at every corner, and the edges worth a line. */
#pragma once

#include "geometry/mesh.h"

typedef struct {
  float position[3];
  float normal[3];
  MtColour colour;
  MtUv spot; /* Zero on a face with no image. */
} MtShadedVertex;

typedef struct {
  GArray *vertices;  /* MtShadedVertex. Corners that look alike share one. */
  GArray *triangles; /* guint32 into the vertices, three to a face. */
  GArray *edges;     /* MtShadedVertex, two to a crease or an open rim. */
  gboolean translucent;
} MtShading;

/* Owned by the mesh. Thread-safe. */
const MtShading *mt_mesh_get_shading (const MtMesh *mesh);

MtShadedVertex mt_shaded_vertex (MtVec3 position, MtVec3 normal, MtColour colour);

/* One that the mesh does not keep. */
MtShading *mt_shading_new (const MtMesh *mesh, gboolean with_edges);
void mt_shading_free (MtShading *shading);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtShading, mt_shading_free)
