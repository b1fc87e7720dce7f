/* The arrays of a primitive with KHR_draco_mesh_compression. Each is decoded once. */
#pragma once

#include "formats/gltf/accessor.h"

/* Whether its attribute @name is to be had only from Draco. */
gboolean mt_gltf_draco_holds (const MtGltf *gltf, JsonNode *primitive, const char *name);

/* As mt_gltf_accessor_open () does for an attribute that Draco holds. */
gboolean mt_gltf_draco_open_attribute (MtGltf *gltf, JsonNode *primitive, const char *name,
                                       guint width, MtGltfAccessor *accessor, GError **error);

/* They are a list of triangles, whatever the primitive's mode. */
gboolean mt_gltf_draco_open_indices (MtGltf *gltf, JsonNode *primitive, MtGltfAccessor *accessor,
                                     GError **error);
