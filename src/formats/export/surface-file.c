#include "formats/export/surface-file.h"

#include "base/error.h"
#include "base/file.h"
#include "edit/part.h"
#include "formats/export/mesh-file.h"
#include "formats/gltf/writer.h"
#include "formats/vrml/writer.h"

gboolean
mt_surface_file_check_name (const char *path, GError **error)
{
  static const char *const extensions[] = { ".stl", ".obj", ".glb", ".gltf", ".wrl" };

  for (gsize i = 0; i < G_N_ELEMENTS (extensions); i++)
    if (mt_path_has_extension (path, extensions[i]))
      return TRUE;

  return mt_fail_at (error, path, 0,
                     _ ("A mesh's name must end in .stl, .obj, .glb, .gltf or .wrl."));
}

static GBytes *
encode (const MtMesh *mesh, const char *name, const char *path, GError **error)
{
  if (mt_path_has_extension (path, ".stl") || mt_path_has_extension (path, ".obj"))
    return mt_mesh_file_encode (mesh, mt_path_has_extension (path, ".stl"));

  g_auto (MtShape) shape = mt_shape_default (MT_SHAPE_MESH);
  g_autoptr (MtScene) scene = mt_scene_new ();

  shape.source = mt_mesh_ref (mesh);
  if (!mt_scene_advance (&scene, mt_edit_add (scene, name, &shape, error)))
    return NULL;

  return mt_path_has_extension (path, ".wrl")
           ? mt_vrml_write (scene)
           : mt_gltf_write (scene, mt_path_has_extension (path, ".glb"));
}

gboolean
mt_surface_file_save (const MtMesh *mesh, const char *name, const char *path, GError **error)
{
  if (!mesh)
    return mt_fail_at (error, path, 0, _ ("There is no surface to save: the region is empty."));

  g_autoptr (GBytes) bytes =
    mt_surface_file_check_name (path, error) ? encode (mesh, name, path, error) : NULL;

  return bytes && mt_file_write (path, bytes, error);
}
