#include "formats/cad/writer.h"

#include "base/error.h"
#include "base/tolerance.h"
#include "cad/build.h"
#include "cad/job.h"
#include "formats/export/mesh-file.h"
#include "geometry/builder.h"
#include "model/construct.h"
#include "model/mass-properties.h"

/* Those that have something to show, borrowed; or NULL if there are none. */
static GPtrArray *
list_parts (const MtScene *scene, GError **error)
{
  g_autoptr (GPtrArray) parts = g_ptr_array_new ();

  for (guint i = 0; i < mt_scene_count_parts (scene); i++) {
    const MtPart *part = mt_scene_part_at (scene, i);

    if (mt_scene_is_in_robot (scene, part->id) && mt_part_get_shown_mesh (part))
      g_ptr_array_add (parts, (gpointer) part);
  }

  if (parts->len > 0)
    return g_steal_pointer (&parts);

  mt_refuse (error, _ ("There is nothing to export: no part has a shape."));
  return NULL;
}

static gboolean
add_part (GByteArray *job, const MtScene *scene, const MtPart *part, GError **error)
{
  MtTransform stretch;
  g_autoptr (GPtrArray) recipes = mt_part_list_recipes (part, &stretch);

  mt_cad_job_add_part (job, part->name, mt_scene_get_frame (scene, part->id), stretch,
                       part->colour);
  for (guint i = 0; i < recipes->len; i++)
    if (!mt_cad_job_add_solid (job, recipes->pdata[i], ((const GArray *) recipes->pdata[i])->len,
                               error))
      return FALSE;

  return TRUE;
}

GBytes *
mt_step_write (const MtScene *scene, const char *name, GError **error)
{
  g_autoptr (GPtrArray) parts = list_parts (scene, error);
  g_autoptr (GByteArray) job = g_byte_array_new ();

  if (!parts)
    return NULL;

  const MtTransform first = mt_scene_get_frame (scene, ((const MtPart *) parts->pdata[0])->id);

  if (parts->len > 1 || !mt_transform_is_near (&first, &MT_TRANSFORM_IDENTITY, MT_EPSILON))
    mt_cad_job_add_part (job, name, MT_TRANSFORM_IDENTITY, MT_TRANSFORM_IDENTITY, (MtColour){ 0 });
  for (guint i = 0; i < parts->len; i++)
    if (!add_part (job, scene, parts->pdata[i], error))
      return NULL;

  return mt_cad_write_step (job, error);
}

/* A mesh that nothing cuts is written as it came. */
static gboolean
add_solid (MtMeshBuilder *builder, const GArray *steps, MtTransform frame, GError **error)
{
  const MtCsgStep *first = &g_array_index (steps, MtCsgStep, 0);
  MtCadSolid solid;

  if (steps->len == 1 && first->mesh) {
    mt_mesh_builder_add_mesh (builder, first->mesh, mt_transform_compose (frame, first->map));
    return TRUE;
  }
  if (!mt_cad_build (steps, MT_CAD_FOR_PRINTING, 0, &solid, NULL, error))
    return FALSE;

  mt_mesh_builder_add_mesh (builder, solid.mesh, frame);
  mt_mesh_unref (solid.mesh);
  return TRUE;
}

GBytes *
mt_stl_write (const MtScene *scene, GError **error)
{
  g_autoptr (GPtrArray) parts = list_parts (scene, error);
  g_autoptr (MtMeshBuilder) builder = mt_mesh_builder_new ();

  for (guint i = 0; parts && i < parts->len; i++) {
    const MtPart *part = parts->pdata[i];
    MtTransform stretch;
    g_autoptr (GPtrArray) recipes = mt_part_list_recipes (part, &stretch);
    const MtTransform map = mt_transform_compose (mt_scene_get_frame (scene, part->id), stretch);

    for (guint k = 0; k < recipes->len; k++)
      if (!add_solid (builder, recipes->pdata[k], map, error))
        return NULL;
  }

  g_autoptr (MtMesh) mesh = parts ? mt_mesh_builder_finish (builder, NULL, error) : NULL;

  return mesh ? mt_mesh_file_encode (mesh, TRUE) : NULL;
}
