#include "contact/floor.h"

#include "geometry/primitive.h"

MtMesh *
mt_floor_new (const MtScene *scene, MtBox box)
{
  const MtSettings settings = mt_scene_get_settings (scene);
  const MtVec3 middle = mt_box_centre (box);
  const double size = 2 * mt_box_diagonal (box) + 1;
  g_autoptr (MtMeshBuilder) builder = mt_mesh_builder_new ();

  if (!settings.has_floor)
    return NULL;

  mt_primitive_add_box (
    builder, mt_transform_translation (mt_vec3 (middle.x, middle.y, settings.floor - size / 2)),
    MT_COLOUR_DEFAULT, mt_vec3_scale (MT_VEC3_ONE, size));
  return mt_mesh_builder_finish (builder, NULL, NULL);
}
