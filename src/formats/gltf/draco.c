/* Draco has no interface for C. So assimp decodes it, from a GLB that holds just one primitive. */
#include "formats/gltf/draco.h"

#include "formats/assimp/import.h"
#include "formats/export/bytes.h"
#include "formats/gltf/buffers.h"

#define EXTENSION "KHR_draco_mesh_compression"

/* What is kept of the answer, in the byte order of glTF: this, the vertices, and the indices. */
typedef struct {
  guint32 n_vertices, n_indices;
  gboolean has_normals, has_colours;
} Summary;

#define VERTEX_SIZE (9 * sizeof (float))

static void
append_floats (GByteArray *bytes, const void *three)
{
  guint32 bits[3] = { 0 };

  if (three)
    memcpy (bits, three, sizeof bits);
  for (gsize i = 0; i < G_N_ELEMENTS (bits); i++)
    mt_bytes_append_uint32 (bytes, bits[i]);
}

static JsonNode *
get_accessor (const MtGltf *gltf, JsonNode *primitive, const char *name)
{
  return mt_gltf_follow (gltf, "accessors",
                         mt_gltf_get (mt_gltf_get (primitive, "attributes"), name));
}

/* assimp 5.2 fails on indices of 32 bits, so they are asked for only where fewer will not do. */
static MtGltfType
choose_index_type (const MtGltf *gltf, JsonNode *primitive)
{
  return mt_gltf_get_size (get_accessor (gltf, primitive, "POSITION"), "count", 0) > G_MAXUINT16 + 1
           ? MT_GLTF_UNSIGNED_INT
           : MT_GLTF_UNSIGNED_SHORT;
}

/* Draco turns whole numbers into floats as it is asked to, but would not scale colours. */
static char *
describe (const MtGltf *gltf, JsonNode *primitive, gsize size, gboolean with_looks)
{
  static const char *const names[] = { "POSITION", "NORMAL", "COLOR_0" };
  JsonNode *ids = mt_gltf_get (mt_gltf_get_extension (primitive, EXTENSION), "attributes");
  JsonNode *indices = mt_gltf_follow (gltf, "accessors", mt_gltf_get (primitive, "indices"));
  g_autoptr (GString) accessors = g_string_new (NULL);
  g_autoptr (GString) plain = g_string_new (NULL);
  g_autoptr (GString) packed = g_string_new (NULL);

  for (guint i = 0, number = 1; i < (with_looks ? G_N_ELEMENTS (names) : 1); i++) {
    JsonNode *accessor = get_accessor (gltf, primitive, names[i]);
    const gboolean is_colour = g_str_equal (names[i], "COLOR_0");
    const char *comma = number > 1 ? "," : "";

    if (!accessor || mt_gltf_get_size (ids, names[i], -1) < 0)
      continue;

    g_string_append_printf (accessors, ",{\"componentType\":%u,\"count\":%u,\"type\":\"VEC%d\"}",
                            is_colour ? (guint) mt_gltf_get_size (accessor, "componentType", 0)
                                      : MT_GLTF_FLOAT,
                            (guint) mt_gltf_get_size (accessor, "count", 0),
                            g_str_equal (mt_gltf_get_text (accessor, "type"), "VEC4") ? 4 : 3);
    g_string_append_printf (plain, "%s\"%s\":%u", comma, names[i], number++);
    g_string_append_printf (packed, "%s\"%s\":%u", comma, names[i],
                            (guint) mt_gltf_get_size (ids, names[i], 0));
  }

  return g_strdup_printf (
    "{\"asset\":{\"version\":\"2.0\"},\"extensionsUsed\":[\"" EXTENSION "\"],\"scene\":0,"
    "\"scenes\":[{\"nodes\":[0]}],\"nodes\":[{\"mesh\":0}],\"buffers\":[{\"byteLength\":%zu}],"
    "\"bufferViews\":[{\"buffer\":0,\"byteLength\":%zu}],"
    "\"accessors\":[{\"componentType\":%d,\"count\":%u,\"type\":\"SCALAR\"}%s],"
    "\"meshes\":[{\"primitives\":[{\"indices\":0,\"attributes\":{%s},"
    "\"extensions\":{\"" EXTENSION "\":{\"bufferView\":0,\"attributes\":{%s}}}}]}]}",
    size, size, choose_index_type (gltf, primitive), (guint) mt_gltf_get_size (indices, "count", 0),
    accessors->str, plain->str, packed->str);
}

static MtAssimpScene *
import (const MtGltf *gltf, JsonNode *primitive, GBytes *packed, gboolean with_looks,
        GError **error)
{
  gsize size;
  const guint8 *data = g_bytes_get_data (packed, &size);
  g_autofree char *json = describe (gltf, primitive, size, with_looks);
  const gsize json_size = (strlen (json) + 3) / 4 * 4;
  GByteArray *glb = g_byte_array_append (g_byte_array_new (), (const guint8 *) "glTF\2\0\0\0", 8);

  mt_bytes_append_uint32 (glb, (guint32) (28 + json_size + size));
  mt_bytes_append_uint32 (glb, (guint32) json_size);
  g_byte_array_append (glb, (const guint8 *) "JSON", 4);
  g_byte_array_append (glb, (const guint8 *) json, (guint) strlen (json));
  g_byte_array_append (glb, (const guint8 *) "   ", (guint) (json_size - strlen (json)));
  mt_bytes_append_uint32 (glb, (guint32) size);
  g_byte_array_append (glb, (const guint8 *) "BIN", 4);
  g_byte_array_append (glb, data, (guint) size);

  g_autoptr (GBytes) bytes = g_byte_array_free_to_bytes (glb);

  return mt_assimp_import (gltf->path, bytes, "glb", error);
}

static GBytes *
keep (const struct aiMesh *mesh)
{
  const Summary summary = { mesh->mNumVertices, 3 * mesh->mNumFaces, mesh->mNormals != NULL,
                            mesh->mColors[0] != NULL };
  GByteArray *kept =
    g_byte_array_append (g_byte_array_new (), (const guint8 *) &summary, sizeof summary);

  for (guint i = 0; i < mesh->mNumVertices; i++) {
    append_floats (kept, &mesh->mVertices[i]);
    append_floats (kept, mesh->mNormals ? &mesh->mNormals[i] : NULL);
    append_floats (kept, mesh->mColors[0] ? &mesh->mColors[0][i] : NULL);
  }

  for (guint i = 0; i < mesh->mNumFaces; i++)
    for (guint k = 0; k < 3; k++)
      mt_bytes_append_uint32 (kept,
                              k < mesh->mFaces[i].mNumIndices ? mesh->mFaces[i].mIndices[k] : 0);

  return g_byte_array_free_to_bytes (kept);
}

/* assimp reads as many normals and colours as there are positions. */
static gboolean
has_matching_looks (const MtGltf *gltf, JsonNode *primitive)
{
  const gint64 count = mt_gltf_get_size (get_accessor (gltf, primitive, "POSITION"), "count", 0);

  return mt_gltf_get_size (get_accessor (gltf, primitive, "NORMAL"), "count", count) == count &&
         mt_gltf_get_size (get_accessor (gltf, primitive, "COLOR_0"), "count", count) == count;
}

static GBytes *
decode (MtGltf *gltf, JsonNode *primitive, GError **error)
{
  JsonNode *view = mt_gltf_get (mt_gltf_get_extension (primitive, EXTENSION), "bufferView");
  JsonNode *positions = get_accessor (gltf, primitive, "POSITION");
  GBytes *packed = mt_gltf_load_view (gltf, mt_gltf_follow (gltf, "bufferViews", view), error);

  if (!packed)
    return NULL;
  if (mt_gltf_get_flag (positions, "normalized")) {
    mt_fail_at (error, gltf->path, 0,
                _ ("The positions are both normalized and compressed with Draco. Export the file "
                   "with only one of the two."));
    return NULL;
  }

  g_autoptr (MtAssimpScene) scene =
    import (gltf, primitive, packed, has_matching_looks (gltf, primitive), error);

  if (!scene)
    return NULL;
  if (scene->mNumMeshes != 1 || !scene->mMeshes[0]->mVertices) {
    mt_gltf_fail_property (gltf, EXTENSION, error);
    return NULL;
  }

  return mt_gltf_count_unpacked (gltf, scene->mMeshes[0]->mNumVertices * VERTEX_SIZE, error)
           ? keep (scene->mMeshes[0])
           : NULL;
}

static MtGltfAccessor
get_vectors (const char *data, guint count)
{
  return (MtGltfAccessor){
    .data = data, .stride = VERTEX_SIZE, .count = count, .width = 3, .type = MT_GLTF_FLOAT
  };
}

gboolean
mt_gltf_draco_open (MtGltf *gltf, JsonNode *primitive, MtGltfArrays *arrays, GError **error)
{
  GBytes *kept = g_hash_table_lookup (gltf->loaded, primitive);

  if (!kept) {
    kept = decode (gltf, primitive, error);
    if (!kept)
      return FALSE;
    g_hash_table_insert (gltf->loaded, primitive, kept);
  }

  const Summary *summary = g_bytes_get_data (kept, NULL);
  const char *vertices = (const char *) (summary + 1);
  const guint count = summary->n_vertices;

  arrays->positions = get_vectors (vertices, count);
  arrays->normals = get_vectors (vertices + 3 * sizeof (float), summary->has_normals ? count : 0);
  arrays->colours = get_vectors (vertices + 6 * sizeof (float), summary->has_colours ? count : 0);
  arrays->indices = (MtGltfAccessor){ .data = vertices + count * VERTEX_SIZE,
                                      .stride = sizeof (guint32),
                                      .count = summary->n_indices,
                                      .width = 1,
                                      .type = MT_GLTF_UNSIGNED_INT };
  return TRUE;
}
