/* Keeps meshes in video memory for as long as they are drawn. Private to the renderer. */
#pragma once

#include "render/gl.h"

/* Faces in a row that have one image, or none. */
typedef struct {
  const MtImage *image;
  guint first;
  guint count;
} MtGlSpan;

typedef struct {
  GArray *spans; /* MtGlSpan. */
  MtGlVertices triangles;
  MtGlVertices edges;
  gboolean used;
} MtGlMesh;

typedef struct {
  GHashTable *meshes;
  GHashTable *textures;
  guint uploads; /* So far. */

  gboolean in_software;
  guint queued; /* Triangles since the renderer last caught up. */
} MtMeshStore;

void mt_mesh_store_init (MtMeshStore *store);
void mt_mesh_store_clear (MtMeshStore *store);

/* For one draw. */
const MtGlMesh *mt_mesh_store_get (MtMeshStore *store, const MtMesh *mesh);

/* Binds the image as the texture for one draw. FALSE if it is NULL, or cannot be decoded. */
gboolean mt_mesh_store_bind_image (MtMeshStore *store, const MtImage *image);

/* Drops the meshes and images that were not asked for since the last call. */
void mt_mesh_store_end_frame (MtMeshStore *store);
