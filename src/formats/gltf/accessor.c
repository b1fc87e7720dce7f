#include "formats/gltf/accessor.h"

#include "formats/gltf/buffers.h"

/* 0 if there is no such type. */
static gsize
size_of_type (gint64 type)
{
  if (type == MT_GLTF_BYTE || type == MT_GLTF_UNSIGNED_BYTE)
    return 1;
  if (type == MT_GLTF_SHORT || type == MT_GLTF_UNSIGNED_SHORT)
    return 2;

  return type == MT_GLTF_UNSIGNED_INT || type == MT_GLTF_FLOAT ? 4 : 0;
}

static guint
width_of_shape (const char *shape)
{
  static const struct {
    const char *name;
    guint width;
  } shapes[] = { { "SCALAR", 1 }, { "VEC2", 2 }, { "VEC3", 3 }, { "VEC4", 4 }, { "MAT4", 16 } };

  for (gsize i = 0; i < G_N_ELEMENTS (shapes); i++)
    if (g_str_equal (shape, shapes[i].name))
      return shapes[i].width;

  return 0;
}

static JsonNode *
get_view (const MtGltf *gltf, JsonNode *holder)
{
  return mt_gltf_follow (gltf, "bufferViews", mt_gltf_get (holder, "bufferView"));
}

/* The start of the @size bytes that @holder has in its buffer view, or NULL. */
static const char *
locate (MtGltf *gltf, JsonNode *holder, guint64 size, GError **error)
{
  const gint64 offset = mt_gltf_get_size (holder, "byteOffset", 0);
  GBytes *view = mt_gltf_load_view (gltf, get_view (gltf, holder), error);

  if (!view)
    return NULL;
  if (offset >= 0 && (guint64) offset + size <= g_bytes_get_size (view))
    return (const char *) g_bytes_get_data (view, NULL) + offset;

  mt_fail_at (error, gltf->path, 0,
              _ ("An index is out of range: the accessor reads past its array."));
  return NULL;
}

static gboolean
open_dense (MtGltf *gltf, JsonNode *node, MtGltfAccessor *accessor, GError **error)
{
  const gsize size = accessor->width * size_of_type (accessor->type);
  const gint64 stride = mt_gltf_get_size (get_view (gltf, node), "byteStride", 0);

  if (stride < 0 || stride > G_MAXUINT16 || (stride > 0 && (gsize) stride < size))
    return mt_gltf_fail_property (gltf, "byteStride", error);

  accessor->stride = stride > 0 ? (gsize) stride : size;
  accessor->data =
    locate (gltf, node, (guint64) (accessor->count - 1) * accessor->stride + size, error);
  return accessor->data != NULL;
}

static gboolean
open_sparse (MtGltf *gltf, JsonNode *sparse, MtGltfAccessor *accessor, GError **error)
{
  JsonNode *indices = mt_gltf_get (sparse, "indices");
  const gint64 count = mt_gltf_get_size (sparse, "count", -1);
  const gint64 type = mt_gltf_get_size (indices, "componentType", -1);

  if (count < 0 || count > accessor->count || size_of_type (type) == 0)
    return mt_gltf_fail_property (gltf, "sparse", error);

  accessor->n_sparse = (guint) count;
  accessor->sparse_type = (MtGltfType) type;
  accessor->sparse_indices = locate (gltf, indices, count * size_of_type (type), error);
  if (accessor->sparse_indices)
    accessor->sparse_values =
      locate (gltf, mt_gltf_get (sparse, "values"),
              count * accessor->width * size_of_type (accessor->type), error);

  return accessor->sparse_values != NULL;
}

gboolean
mt_gltf_accessor_open (MtGltf *gltf, JsonNode *holder, const char *name, guint width,
                       MtGltfAccessor *accessor, GError **error)
{
  JsonNode *node = mt_gltf_follow (gltf, "accessors", mt_gltf_get (holder, name));
  const gint64 count = mt_gltf_get_size (node, "count", -1);
  const gint64 type = mt_gltf_get_size (node, "componentType", -1);
  MtGltfAccessor opened = { .width = width_of_shape (mt_gltf_get_text (node, "type")) };

  *accessor = (MtGltfAccessor){ 0 };
  if (!mt_gltf_get (holder, name) || count == 0)
    return TRUE;
  if (count < 0 || size_of_type (type) == 0 || opened.width < width)
    return mt_gltf_fail_property (gltf, name, error);

  opened.count = (guint) count;
  opened.type = (MtGltfType) type;
  opened.normalized = mt_gltf_get_flag (node, "normalized");

  if ((mt_gltf_get (node, "bufferView") && !open_dense (gltf, node, &opened, error)) ||
      (mt_gltf_get (node, "sparse") &&
       !open_sparse (gltf, mt_gltf_get (node, "sparse"), &opened, error)))
    return FALSE;

  *accessor = opened;
  return TRUE;
}

static inline double
read_component (const char *array, gsize index, MtGltfType type, gboolean normalized)
{
  const guint8 *bytes = (const guint8 *) array;

  if (type == MT_GLTF_FLOAT)
    return mt_format_read_float (array + 4 * index);
  if (type == MT_GLTF_UNSIGNED_INT)
    return mt_format_read_uint32 (array + 4 * index);

  const gboolean is_short = type == MT_GLTF_SHORT || type == MT_GLTF_UNSIGNED_SHORT;
  const int bits = is_short ? bytes[2 * index] | bytes[2 * index + 1] << 8 : bytes[index];
  const int all = is_short ? G_MAXUINT16 : G_MAXUINT8;
  const int most = type == MT_GLTF_BYTE || type == MT_GLTF_SHORT ? all / 2 : all;
  const double value = bits > most ? bits - all - 1 : bits;

  return normalized ? MAX (value / most, -1) : value;
}

/* The sparse indices rise. */
static const char *
find_element (const MtGltfAccessor *accessor, guint index)
{
  guint low = 0;
  guint high = accessor->n_sparse;

  while (low < high) {
    const guint middle = low + (high - low) / 2;
    const double found =
      read_component (accessor->sparse_indices, middle, accessor->sparse_type, FALSE);

    if (found == index)
      return accessor->sparse_values +
             (gsize) middle * accessor->width * size_of_type (accessor->type);

    if (found < index)
      low = middle + 1;
    else
      high = middle;
  }

  return accessor->data ? accessor->data + index * accessor->stride : NULL;
}

void
mt_gltf_accessor_read (const MtGltfAccessor *accessor, guint index, guint width, double *values)
{
  if (index >= accessor->count)
    return;

  const char *element = find_element (accessor, index);

  for (guint i = 0; i < MIN (width, accessor->width); i++)
    values[i] = element ? read_component (element, i, accessor->type, accessor->normalized) : 0;
}
