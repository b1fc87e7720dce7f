/* Keeps meshes in video memory for as long as they are drawn. Private to the renderer. */
#pragma once

#include "render/gl.h"

typedef struct {
  MtGlVertices triangles;
  MtGlVertices edges;
  gboolean used;
} MtGlMesh;

typedef struct {
  GHashTable *meshes;
  guint uploads; /* So far. */

  gboolean in_software;
  guint queued; /* Triangles since the renderer last caught up. */
} MtMeshStore;

void mt_mesh_store_init (MtMeshStore *store);
void mt_mesh_store_clear (MtMeshStore *store);

/* For one draw. */
const MtGlMesh *mt_mesh_store_get (MtMeshStore *store, const MtMesh *mesh);

/* Drops the meshes that were not asked for since the last call. */
void mt_mesh_store_end_frame (MtMeshStore *store);
