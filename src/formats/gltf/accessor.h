/* glTF's typed arrays: whole numbers or floats, interleaved or sparse. */
#pragma once

#include "formats/gltf/document.h"
#include "math/vec3.h"

typedef enum {
  MT_GLTF_BYTE = 5120,
  MT_GLTF_UNSIGNED_BYTE = 5121,
  MT_GLTF_SHORT = 5122,
  MT_GLTF_UNSIGNED_SHORT = 5123,
  MT_GLTF_UNSIGNED_INT = 5125,
  MT_GLTF_FLOAT = 5126,
} MtGltfType;

/* It points into its MtGltf. All zero is an empty one. */
typedef struct {
  const char *data; /* NULL for zeros. */
  gsize stride;
  guint count;
  guint width; /* The components of an element. */
  MtGltfType type;
  gboolean normalized;

  /* The elements that are replaced. */
  guint n_sparse;
  const char *sparse_indices;
  MtGltfType sparse_type;
  const char *sparse_values;
} MtGltfAccessor;

/* Opens the accessor that the member @name of @holder gives the index of. Its elements must have at
 * least @width components. With no such member, it is empty. */
gboolean mt_gltf_accessor_open (MtGltf *gltf, JsonNode *holder, const char *name, guint width,
                                MtGltfAccessor *accessor, GError **error);

/* Reads the first @width components of an element, as far as it has them. @values stay as they are
 * if there is no such element. */
void mt_gltf_accessor_read (const MtGltfAccessor *accessor, guint index, guint width,
                            double *values);

static inline MtVec3
mt_gltf_accessor_get_vec3 (const MtGltfAccessor *accessor, guint index, MtVec3 fallback)
{
  double values[] = { fallback.x, fallback.y, fallback.z };

  mt_gltf_accessor_read (accessor, index, 3, values);
  return mt_vec3 (values[0], values[1], values[2]);
}
