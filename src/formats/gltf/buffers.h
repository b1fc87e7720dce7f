/* The bytes of glTF's buffer views, which are read and decompressed when first asked for. */
#pragma once

#include "formats/gltf/document.h"
#include "geometry/image.h"

/* Owned by @gltf. @view may be NULL, which is an error. */
GBytes *mt_gltf_load_view (MtGltf *gltf, JsonNode *view, GError **error);

/* Counts bytes that are about to be decoded, and fails past the limit on unpacking. */
gboolean mt_gltf_count_unpacked (MtGltf *gltf, guint64 size, GError **error);

/* The image of a texture, which @gltf owns; or NULL. @texture may be NULL. */
const MtImage *mt_gltf_load_image (MtGltf *gltf, JsonNode *texture);
