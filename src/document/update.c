#include "document/update.h"

#include "base/file.h"
#include "edit/include.h"
#include "edit/seal.h"
#include "formats/revise.h"
#include "model/draft.h"

MtScene *
mt_update_files (const MtScene *scene, const GPtrArray *paths, MtPartReading reading,
                 MtRevision *revision, GError **error)
{
  g_autoptr (MtScene) updated = mt_scene_ref (scene);

  for (guint i = 0; i < paths->len; i++) {
    const MtProgress stage =
      mt_progress_stage (reading.progress, (double) i / paths->len, (i + 1.0) / paths->len);
    g_autoptr (MtMeshFiles) files = mt_mesh_files_new (&stage, reading.warnings);

    if (!mt_scene_advance (&updated, mt_revise_file (updated, files, paths->pdata[i],
                                                     paths->pdata[i], revision, error)))
      return NULL;
  }

  return g_steal_pointer (&updated);
}

/* The path by which the scene names that file, or NULL. One that is missing goes by its path. */
static const char *
find_file (const MtScene *scene, const char *path)
{
  g_autoptr (GPtrArray) used = mt_scene_list_files (scene);

  for (guint i = 0; i < used->len; i++)
    if (g_str_equal (used->pdata[i], path) || mt_file_is_same (used->pdata[i], path))
      return used->pdata[i];

  return NULL;
}

/* The shape also gets its body in the earlier file, for the features that joints were made on. Its
 * part is baked once it has been revised. */
static void
recall (MtMeshFiles *files, MtShape *shape, const char *earlier)
{
  g_auto (MtShape) then = mt_shape_copy (shape);

  g_ref_string_release (then.path);
  then.path = g_ref_string_new (earlier);
  g_clear_pointer (&then.inventory, g_array_unref);
  if (!mt_mesh_files_fill (files, &then))
    return;

  mt_mesh_files_adopt (files, &then);
  g_clear_pointer (&shape->source, mt_mesh_unref);
  shape->source = g_steal_pointer (&then.source);
  g_clear_pointer (&shape->inventory, g_array_unref);
  shape->inventory = g_steal_pointer (&then.inventory);
  shape->is_doubted = shape->is_assumed = FALSE;
}

static gboolean
goes_by_name (const MtShape *shape, const char *path)
{
  return (!shape->inventory || shape->is_assumed) && g_strcmp0 (shape->path, path) == 0;
}

static gboolean
has_any_by_name (const MtScene *scene, const char *path)
{
  for (guint i = 0; i < mt_scene_count_parts (scene); i++)
    for (guint k = 0; k < mt_scene_part_at (scene, i)->shapes->len; k++)
      if (goes_by_name (&g_array_index (mt_scene_part_at (scene, i)->shapes, MtShape, k), path))
        return TRUE;

  return FALSE;
}

/* Gives the shapes that name @used, and go by name alone, the inventory of the file at @earlier. */
static MtScene *
take_inventory (const MtScene *scene, MtMeshFiles *files, const char *used, const char *earlier,
                GError **error)
{
  g_autoptr (MtScene) draft = mt_draft_fork (scene);

  for (guint i = 0; i < mt_scene_count_parts (scene); i++) {
    const MtPart *old = mt_scene_part_at (scene, i);

    for (guint k = 0; k < old->shapes->len; k++) {
      const MtShape *shape = &g_array_index (old->shapes, MtShape, k);

      if (goes_by_name (shape, used))
        recall (files, &g_array_index (mt_draft_edit_part (draft, old->id)->shapes, MtShape, k),
                earlier);
    }
  }

  return mt_draft_seal (draft, error);
}

MtScene *
mt_update_file (const MtScene *scene, const char *old_path, const char *path, MtPartReading reading,
                MtRevision *revision, GError **error)
{
  const gboolean names_old = find_file (scene, old_path) != NULL;
  const char *used = find_file (scene, names_old ? old_path : path);
  g_autoptr (MtMeshFiles) files = mt_mesh_files_new (reading.progress, reading.warnings);
  const MtShape earlier = { .path = (char *) old_path };

  if (!used || (!names_old && !has_any_by_name (scene, used))) {
    mt_fail_at (error, old_path, 0, _ ("No part uses this file."));
    return NULL;
  }
  if (!names_old && !mt_mesh_files_read (files, &earlier, error))
    return NULL;

  g_autoptr (MtScene) known = take_inventory (scene, files, used, old_path, error);

  return known ? mt_revise_file (known, files, used, path, revision, error) : NULL;
}

MtScene *
mt_update_inclusion (const MtScene *scene, const MtInclusion *old, const char *path,
                     MtRobotReading reading, MtRevision *revision, GError **error)
{
  g_autoptr (MtInclusion) inclusion = mt_inclusion_new_like (old, path);

  mt_inclusion_take_options (inclusion, reading.options);

  g_autoptr (MtScene) guest = mt_inclusion_load (inclusion, reading, error);

  if (guest && mt_scene_count_parts (guest) == 0)
    mt_fail_at (error, path, 0, _ ("The assembly has no parts."));
  else if (guest)
    return mt_edit_update_inclusion (scene, old, guest, inclusion, revision, error);

  return NULL;
}
