#include "formats/gltf/draco.h"

#include "base/limits.h"
#include "formats/gltf/buffers.h"
#include "formats/gltf/draco-mesh.h"

#define EXTENSION "KHR_draco_mesh_compression"

static JsonNode *
get_accessor (const MtGltf *gltf, JsonNode *primitive, const char *name)
{
  return mt_gltf_follow (gltf, "accessors",
                         mt_gltf_get (mt_gltf_get (primitive, "attributes"), name));
}

static JsonNode *
get_ids (JsonNode *primitive)
{
  return mt_gltf_get (mt_gltf_get_extension (primitive, EXTENSION), "attributes");
}

gboolean
mt_gltf_draco_holds (const MtGltf *gltf, JsonNode *primitive, const char *name)
{
  return mt_gltf_get (get_ids (primitive), name) &&
         !mt_gltf_get (get_accessor (gltf, primitive, "POSITION"), "bufferView");
}

static MtDracoMesh *
load_mesh (MtGltf *gltf, JsonNode *primitive, GError **error)
{
  JsonNode *view = mt_gltf_get (mt_gltf_get_extension (primitive, EXTENSION), "bufferView");
  MtDracoMesh *mesh = g_hash_table_lookup (gltf->meshes, primitive);
  g_autofree char *cause = NULL;

  if (mesh)
    return mesh;

  GBytes *packed = mt_gltf_load_view (gltf, mt_gltf_follow (gltf, "bufferViews", view), error);

  mesh = packed ? mt_draco_mesh_decode (packed, &cause) : NULL;
  if (cause)
    mt_fail_at (error, gltf->path, 0, _ ("A mesh that is compressed with Draco is damaged: %s"),
                cause);
  if (mesh)
    g_hash_table_insert (gltf->meshes, primitive, mesh);

  return mesh;
}

/* Room for the numbers of @accessor, which @gltf keeps for @node; NULL past the limit. */
static gpointer
make_room (MtGltf *gltf, JsonNode *node, const MtGltfAccessor *accessor, GError **error)
{
  const guint64 size = (guint64) accessor->count * accessor->stride + 1;
  gpointer room = mt_gltf_count_unpacked (gltf, size, error) ? g_malloc (size) : NULL;

  if (room)
    g_hash_table_insert (gltf->loaded, node, g_bytes_new_take (room, size));
  return room;
}

static gboolean
reopen (const MtGltf *gltf, JsonNode *node, MtGltfAccessor *accessor)
{
  GBytes *kept = g_hash_table_lookup (gltf->loaded, node);

  accessor->data = kept ? g_bytes_get_data (kept, NULL) : NULL;
  return kept != NULL;
}

gboolean
mt_gltf_draco_open_attribute (MtGltf *gltf, JsonNode *primitive, const char *name, guint width,
                              MtGltfAccessor *accessor, GError **error)
{
  JsonNode *node = mt_gltf_get (get_ids (primitive), name);
  const guint id = (guint) mt_gltf_get_size (get_ids (primitive), name, -1);
  MtDracoMesh *mesh = load_mesh (gltf, primitive, error);

  if (!mesh)
    return FALSE;

  *accessor = (MtGltfAccessor){ .stride = mt_draco_mesh_get_width (mesh, id) * sizeof (float),
                                .count = mt_draco_mesh_count_vertices (mesh),
                                .width = mt_draco_mesh_get_width (mesh, id),
                                .type = MT_GLTF_FLOAT };
  if (accessor->width < width)
    return mt_gltf_fail_property (gltf, name, error);
  if (reopen (gltf, node, accessor))
    return TRUE;

  float *values = make_room (gltf, node, accessor, error);

  if (!values)
    return FALSE;
  if (mt_draco_mesh_read (
        mesh, id, mt_gltf_get_flag (get_accessor (gltf, primitive, name), "normalized"), values))
    return reopen (gltf, node, accessor);

  g_hash_table_remove (gltf->loaded, node);
  return mt_gltf_fail_property (gltf, name, error);
}

gboolean
mt_gltf_draco_open_indices (MtGltf *gltf, JsonNode *primitive, MtGltfAccessor *accessor,
                            GError **error)
{
  JsonNode *node = mt_gltf_get_extension (primitive, EXTENSION);
  const MtDracoMesh *mesh = load_mesh (gltf, primitive, error);

  if (!mesh)
    return FALSE;
  if (mt_draco_mesh_count_triangles (mesh) > MT_MAX_TRIANGLES)
    return mt_fail_triangle_count (error, gltf->path, 0);

  *accessor = (MtGltfAccessor){ .stride = sizeof (guint32),
                                .count = 3 * mt_draco_mesh_count_triangles (mesh),
                                .width = 1,
                                .type = MT_GLTF_UNSIGNED_INT };
  if (reopen (gltf, node, accessor))
    return TRUE;

  guint32 *indices = make_room (gltf, node, accessor, error);

  if (indices)
    mt_draco_mesh_read_indices (mesh, indices);
  return reopen (gltf, node, accessor);
}
