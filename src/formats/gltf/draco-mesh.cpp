#include "formats/gltf/draco-mesh.h"

#include <draco/compression/decode.h>

struct MtDracoMesh {
  std::unique_ptr<draco::Mesh> mesh;
};

MtDracoMesh *
mt_draco_mesh_decode (GBytes *packed, char **cause)
{
  gsize size = 0;
  const void *data = g_bytes_get_data (packed, &size);

  try {
    draco::DecoderBuffer buffer;

    buffer.Init (static_cast<const char *> (data), size);

    auto result = draco::Decoder ().DecodeMeshFromBuffer (&buffer);

    if (result.ok ())
      return new MtDracoMesh{ std::move (result).value () };

    *cause = g_strdup (result.status ().error_msg ());
  } catch (const std::exception &exception) {
    *cause = g_strdup (exception.what ());
  }

  return nullptr;
}

void
mt_draco_mesh_free (MtDracoMesh *self)
{
  delete self;
}

guint
mt_draco_mesh_count_vertices (const MtDracoMesh *self)
{
  return self->mesh->num_points ();
}

guint
mt_draco_mesh_count_triangles (const MtDracoMesh *self)
{
  return self->mesh->num_faces ();
}

void
mt_draco_mesh_read_indices (const MtDracoMesh *self, guint32 *indices)
{
  for (draco::FaceIndex face (0); face < self->mesh->num_faces (); ++face)
    for (const draco::PointIndex &corner : self->mesh->face (face))
      *indices++ = corner.value ();
}

guint
mt_draco_mesh_get_width (const MtDracoMesh *self, guint id)
{
  const draco::PointAttribute *attribute = self->mesh->GetAttributeByUniqueId (id);

  return attribute != nullptr ? attribute->num_components () : 0;
}

gboolean
mt_draco_mesh_read (MtDracoMesh *self, guint id, gboolean normalized, float *values)
{
  draco::PointAttribute *attribute =
    self->mesh->attribute (self->mesh->GetAttributeIdByUniqueId (id));

  attribute->set_normalized (normalized != FALSE);
  for (draco::PointIndex vertex (0); vertex < self->mesh->num_points (); ++vertex) {
    const draco::AttributeValueIndex index = attribute->mapped_index (vertex);

    if (index >= attribute->size () || !attribute->ConvertValue (index, values))
      return FALSE;
    values += attribute->num_components ();
  }

  return TRUE;
}
