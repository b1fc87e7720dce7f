/* Decodes the primitives of KHR_draco_mesh_compression. */
#pragma once

#include "formats/gltf/accessor.h"

/* The arrays of a primitive that are read. Each may be empty. */
typedef struct {
  MtGltfAccessor indices;
  MtGltfAccessor positions;
  MtGltfAccessor normals;
  MtGltfAccessor colours;
} MtGltfArrays;

gboolean mt_gltf_draco_open (MtGltf *gltf, JsonNode *primitive, MtGltfArrays *arrays,
                             GError **error);
