#include "formats/gltf/buffers.h"

#include "base/file.h"
#include "base/limits.h"

#include <meshoptimizer.h>

#define MOST_VERTEX_BYTES 256

static GBytes *
decode_data_uri (const char *uri)
{
  const char *comma = strchr (uri, ',');
  gsize size;

  if (!comma)
    return g_bytes_new (NULL, 0);
  if (!g_strstr_len (uri, comma - uri, ";base64")) {
    GBytes *bytes = g_uri_unescape_bytes (comma + 1, -1, NULL, NULL);

    return bytes ? bytes : g_bytes_new (NULL, 0);
  }

  guchar *data = g_base64_decode (comma + 1, &size);

  return g_bytes_new_take (data, size);
}

/* Many buffers may name one large file. */
static GBytes *
read_file (MtGltf *gltf, const char *uri, GError **error)
{
  g_autofree char *path = mt_path_find (gltf->path, uri);
  g_autoptr (GError) cause = NULL;

  if (!path) {
    mt_fail_at (error, gltf->path, 0, _ ("The buffer “%s” is not a file on this computer."), uri);
    return NULL;
  }

  GBytes *bytes = g_hash_table_lookup (gltf->files, path);

  if (bytes)
    return g_bytes_ref (bytes);

  bytes = mt_file_read (path, &cause);
  if (bytes)
    g_hash_table_insert (gltf->files, g_steal_pointer (&path), g_bytes_ref (bytes));
  else
    mt_fail_at (error, gltf->path, 0, _ ("The file cannot be read: %s"), cause->message);

  return bytes;
}

static GBytes *
load_buffer (MtGltf *gltf, JsonNode *buffer, GError **error)
{
  const char *uri = mt_gltf_get_text (buffer, "uri");
  GBytes *bytes = g_hash_table_lookup (gltf->loaded, buffer);

  if (bytes)
    return bytes;
  if (!buffer) {
    mt_gltf_fail_property (gltf, "buffer", error);
    return NULL;
  }
  if (!*uri) {
    if (!gltf->binary)
      mt_gltf_fail_property (gltf, "uri", error);
    return gltf->binary;
  }

  bytes = strncmp (uri, "data:", 5) == 0 ? decode_data_uri (uri) : read_file (gltf, uri, error);
  if (bytes)
    g_hash_table_insert (gltf->loaded, buffer, bytes);
  return bytes;
}

/* @range is a buffer view, or its extension for compression. */
static GBytes *
slice_buffer (MtGltf *gltf, JsonNode *range, GError **error)
{
  const gint64 offset = mt_gltf_get_size (range, "byteOffset", 0);
  const gint64 length = mt_gltf_get_size (range, "byteLength", -1);
  GBytes *buffer =
    load_buffer (gltf, mt_gltf_follow (gltf, "buffers", mt_gltf_get (range, "buffer")), error);

  if (!buffer)
    return NULL;

  if (offset < 0 || length <= 0)
    mt_gltf_fail_property (gltf, offset < 0 ? "byteOffset" : "byteLength", error);
  else if ((guint64) (offset + length) > g_bytes_get_size (buffer))
    mt_fail_at (error, gltf->path, 0, _ ("A buffer is cut off, or a view reads past its end."));
  else
    return g_bytes_new_from_bytes (buffer, (gsize) offset, (gsize) length);

  return NULL;
}

/* meshoptimizer asserts the sizes that are checked here. */
static gboolean
apply_filter (const char *filter, void *data, gsize count, gsize stride)
{
  if (g_str_equal (filter, "OCTAHEDRAL") && (stride == 4 || stride == 8))
    meshopt_decodeFilterOct (data, count, stride);
  else if (g_str_equal (filter, "QUATERNION") && stride == 8)
    meshopt_decodeFilterQuat (data, count, stride);
  else if (g_str_equal (filter, "EXPONENTIAL"))
    meshopt_decodeFilterExp (data, count, stride);
  else
    return !*filter || g_str_equal (filter, "NONE");

  return TRUE;
}

static gboolean
run_decoder (JsonNode *compression, GBytes *packed, void *data, gsize count, gsize stride)
{
  const char *mode = mt_gltf_get_text (compression, "mode");
  gsize size;
  const guchar *source = g_bytes_get_data (packed, &size);

  if (g_str_equal (mode, "ATTRIBUTES"))
    return stride % 4 == 0 && meshopt_decodeVertexBuffer (data, count, stride, source, size) == 0 &&
           apply_filter (mt_gltf_get_text (compression, "filter"), data, count, stride);

  if (stride != 2 && stride != 4)
    return FALSE;
  if (g_str_equal (mode, "TRIANGLES"))
    return count % 3 == 0 && meshopt_decodeIndexBuffer (data, count, stride, source, size) == 0;

  return g_str_equal (mode, "INDICES") &&
         meshopt_decodeIndexSequence (data, count, stride, source, size) == 0;
}

static GBytes *
decompress (MtGltf *gltf, JsonNode *compression, GError **error)
{
  const gint64 count = mt_gltf_get_size (compression, "count", -1);
  const gint64 stride = mt_gltf_get_size (compression, "byteStride", -1);

  if (count <= 0 || stride <= 0 || stride > MOST_VERTEX_BYTES) {
    mt_gltf_fail_property (gltf, count <= 0 ? "count" : "byteStride", error);
    return NULL;
  }

  g_autoptr (GBytes) packed = slice_buffer (gltf, compression, error);

  if (!packed || !mt_gltf_count_unpacked (gltf, (guint64) (count * stride), error))
    return NULL;

  g_autofree void *data = g_try_malloc ((gsize) (count * stride));

  if (!data)
    mt_fail_memory (error, gltf->path);
  else if (!run_decoder (compression, packed, data, (gsize) count, (gsize) stride))
    mt_fail_at (
      error, gltf->path, 0,
      _ (
        "The meshopt data is damaged, or is newer than EXT_meshopt_compression. Export it with that."));
  else
    return g_bytes_new_take (g_steal_pointer (&data), (gsize) (count * stride));

  return NULL;
}

/* A buffer that is marked as a fallback need not exist. */
static JsonNode *
find_compression (const MtGltf *gltf, JsonNode *view)
{
  JsonNode *older = mt_gltf_get_extension (view, "EXT_meshopt_compression");
  JsonNode *buffer = mt_gltf_follow (gltf, "buffers", mt_gltf_get (view, "buffer"));

  return older || mt_gltf_get (buffer, "uri")
           ? older
           : mt_gltf_get_extension (view, "KHR_meshopt_compression");
}

GBytes *
mt_gltf_load_view (MtGltf *gltf, JsonNode *view, GError **error)
{
  GBytes *bytes = g_hash_table_lookup (gltf->loaded, view);

  if (bytes)
    return bytes;
  if (!view) {
    mt_gltf_fail_property (gltf, "bufferView", error);
    return NULL;
  }

  JsonNode *compression = find_compression (gltf, view);

  bytes = compression ? decompress (gltf, compression, error) : slice_buffer (gltf, view, error);
  if (bytes)
    g_hash_table_insert (gltf->loaded, view, bytes);
  return bytes;
}

gboolean
mt_gltf_count_unpacked (MtGltf *gltf, guint64 size, GError **error)
{
  gltf->unpacked += size;

  return gltf->unpacked <= MT_MAX_UNPACKED_BYTES ||
         mt_fail_at (error, gltf->path, 0,
                     _ ("The compressed meshes unpack to more bytes than the limit of %u."),
                     MT_MAX_UNPACKED_BYTES);
}

static MtImage *
read_image (MtGltf *gltf, JsonNode *image)
{
  const char *uri = mt_gltf_get_text (image, "uri");

  if (!*uri)
    return mt_image_new (mt_gltf_load_view (
      gltf, mt_gltf_follow (gltf, "bufferViews", mt_gltf_get (image, "bufferView")), NULL));

  g_autoptr (GBytes) bytes =
    g_str_has_prefix (uri, "data:") ? decode_data_uri (uri) : read_file (gltf, uri, NULL);

  return mt_image_new (bytes);
}

const MtImage *
mt_gltf_load_image (MtGltf *gltf, JsonNode *texture)
{
  JsonNode *image = mt_gltf_follow (gltf, "images", mt_gltf_get (texture, "source"));

  if (!gltf->images)
    gltf->images = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) mt_image_unref);
  if (image && !g_hash_table_contains (gltf->images, image) &&
      g_hash_table_size (gltf->images) < MT_MAX_IMAGES)
    g_hash_table_insert (gltf->images, image, read_image (gltf, image));
  return g_hash_table_lookup (gltf->images, image);
}
