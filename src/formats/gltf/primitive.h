/* Turns a primitive of a glTF mesh into triangles, in the shape that its node gives it. */
#pragma once

#include "formats/gltf/document.h"
#include "geometry/builder.h"

typedef struct {
  MtTransform transform;
  JsonNode *weights; /* Of the morph targets, or NULL. */
  GArray *joints; /* MtTransform, from the mesh to the scene. With these, @transform is unused. */
} MtGltfPlacement;

/* At least as many as it will give. One with none takes time as well, and so counts as one. */
guint64 mt_gltf_primitive_count_triangles (const MtGltf *gltf, JsonNode *primitive);

gboolean mt_gltf_primitive_add (MtGltf *gltf, JsonNode *primitive, const MtGltfPlacement *placement,
                                MtMeshBuilder *builder, GError **error);
