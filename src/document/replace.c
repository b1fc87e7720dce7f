#include "document/replace.h"

#include "base/file.h"
#include "edit/part.h"
#include "edit/seal.h"
#include "formats/format.h"
#include "formats/import.h"
#include "formats/mesh-files.h"
#include "model/draft.h"

static gboolean
refill (MtMeshFiles *files, MtShape *shape, GError **error)
{
  return mt_mesh_files_fill (files, shape) || mt_fail_at (error, NULL, 0, "%s", shape->problem);
}

/* Makes every shape that names @old_path use the file at @path. */
static MtScene *
repoint (const MtScene *scene, const char *old_path, const char *path, MtWarnings *warnings,
         GError **error)
{
  g_autoptr (MtScene) draft = mt_draft_fork (scene);
  g_autoptr (MtMeshFiles) files = mt_mesh_files_new (NULL, warnings);

  for (guint i = 0; i < mt_scene_count_parts (scene); i++) {
    const MtPart *original = mt_scene_part_at (scene, i);

    for (guint k = 0; k < original->shapes->len; k++) {
      if (g_strcmp0 (g_array_index (original->shapes, MtShape, k).path, old_path) != 0)
        continue;

      MtPart *part = mt_draft_edit_part (draft, original->id);
      MtShape *shape = &g_array_index (part->shapes, MtShape, k);

      g_ref_string_release (shape->path);
      shape->path = g_ref_string_new (path);
      if (!refill (files, shape, error) || !mt_draft_bake (draft, part, error))
        return NULL;
    }
  }

  return mt_draft_seal (draft, error);
}

/* Files that lay beside @old_path are looked for beside @path. */
static MtScene *
locate (const MtScene *scene, const char *old_path, const char *path, MtWarnings *warnings,
        GError **error)
{
  g_autoptr (GPtrArray) files = mt_scene_list_files (scene);
  MtScene *located = repoint (scene, old_path, path, warnings, error);

  for (guint i = 0; located && i < files->len; i++) {
    const char *other = g_ptr_array_index (files, i);
    g_autofree char *relative = mt_path_relate (old_path, other);
    g_autofree char *moved = mt_path_resolve (path, relative);

    if (!g_str_equal (other, old_path) && !g_file_test (other, G_FILE_TEST_EXISTS))
      mt_scene_advance (&located, repoint (located, other, moved, warnings, NULL));
  }

  return located;
}

MtScene *
mt_replace_file (const MtScene *scene, MtPartId id, const char *path, MtWarnings *warnings,
                 GError **error)
{
  const MtPart *part = mt_scene_get_part (scene, id);

  if (!part || part->shapes->len == 0) {
    mt_refuse (error, _ ("The part has no shape to replace."));
    return NULL;
  }

  const MtShape *old = &g_array_index (part->shapes, MtShape, mt_part_main_shape (part));
  const gboolean alike =
    old->path && mt_part_file_declares_unit (old->path) == mt_part_file_declares_unit (path);
  g_autofree char *absolute = mt_path_absolute (path);

  if (old->problem && alike)
    return locate (scene, old->path, absolute, warnings, error);
  if (g_strcmp0 (old->path, absolute) == 0)
    return repoint (scene, absolute, absolute, warnings, error);

  const gboolean keeps_unit = alike && !mt_part_file_declares_unit (path);
  const MtImportOptions options = { .unit = keeps_unit ? old->unit : 0,
                                    .has_up = keeps_unit && !old->up_from_file,
                                    .up = old->up };
  g_auto (MtShape) shape = { 0 };
  g_autofree char *guess = NULL;

  if (!mt_import_shape (scene, path, options, &shape, &guess, warnings, error))
    return NULL;
  if (guess)
    mt_warn_at (warnings, NULL, 0, "%s", guess);

  shape.use = old->use;
  shape.placement = old->placement;
  shape.scale = old->scale;
  shape.colour = old->colour;
  return mt_edit_replace_shape (scene, id, mt_part_main_shape (part), &shape, error);
}

MtScene *
mt_reload_files (const MtScene *scene, const char *const *paths, MtWarnings *warnings,
                 GError **error)
{
  g_autoptr (MtScene) reloaded = mt_scene_ref (scene);

  for (; *paths; paths++)
    if (!mt_scene_advance (&reloaded, repoint (reloaded, *paths, *paths, warnings, error)))
      return NULL;

  return g_steal_pointer (&reloaded);
}

MtScene *
mt_refine_parts (const MtScene *scene, const GArray *ids, MtPartReading reading, GError **error)
{
  g_autoptr (MtScene) draft = mt_draft_fork (scene);
  g_autoptr (MtMeshFiles) files = mt_mesh_files_new (reading.progress, reading.warnings);

  for (guint i = 0; i < ids->len; i++) {
    MtPart *part = mt_draft_edit_part (draft, g_array_index (ids, MtPartId, i));

    for (guint k = 0; k < part->shapes->len; k++) {
      MtShape *shape = &g_array_index (part->shapes, MtShape, k);

      if (!shape->path || !mt_format_is_cad (mt_format_from_path (shape->path)))
        continue;

      shape->fineness = reading.fineness;
      if (!refill (files, shape, error))
        return NULL;
    }

    if (!mt_draft_bake (draft, part, error))
      return NULL;
  }

  return mt_draft_seal (draft, error);
}
