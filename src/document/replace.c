#include "document/replace.h"

#include "base/file.h"
#include "edit/part.h"
#include "edit/seal.h"
#include "edit/shapes.h"
#include "formats/format.h"
#include "formats/import.h"
#include "formats/revise.h"
#include "model/draft.h"
#include "model/proxies.h"

/* Makes every shape that names @old_path use the file at @path, and warns of what that changes. */
static MtScene *
repoint (const MtScene *scene, const char *old_path, const char *path, MtWarnings *warnings,
         GError **error)
{
  g_autoptr (MtMeshFiles) files = mt_mesh_files_new (NULL, warnings);
  g_autoptr (MtRevision) revision = mt_revision_new ();
  MtScene *revised = mt_revise_file (scene, files, old_path, path, revision, error);

  if (revised && warnings)
    mt_revision_describe (revision, warnings);
  return revised;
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
  shape.is_replaced = old->is_replaced;
  shape.member = old->member;
  shape.placement = old->placement;
  shape.scale = old->scale;
  shape.colour = old->colour;
  shape.is_void = old->is_void;
  shape.is_off = old->is_off;
  memcpy (shape.row, old->row, sizeof shape.row);
  memcpy (shape.circle, old->circle, sizeof shape.circle);
  shape.formulas = old->formulas && old->path ? g_ptr_array_ref (old->formulas) : NULL;
  return mt_edit_replace_shape (scene, id, mt_part_main_shape (part), &shape, error);
}

MtScene *
mt_refine_parts (const MtScene *scene, const GArray *ids, MtPartReading reading, GError **error)
{
  g_autoptr (MtScene) draft = mt_draft_fork (scene);
  g_autoptr (MtMeshFiles) files = mt_mesh_files_new (reading.progress, reading.warnings);

  for (guint i = 0; i < ids->len; i++) {
    MtPart *part = mt_draft_edit_part (draft, g_array_index (ids, MtPartId, i));

    mt_part_drop_proxies (part);
    for (guint k = 0; k < part->shapes->len; k++) {
      MtShape *shape = &g_array_index (part->shapes, MtShape, k);

      if (!shape->path || !mt_format_is_cad (mt_format_from_path (shape->path)))
        continue;

      shape->fineness = reading.fineness;
      if (!mt_mesh_files_fill (files, shape)) {
        mt_refuse (error, "%s", shape->problem);
        return NULL;
      }
      if (shape->inventory)
        mt_mesh_files_adopt (files, shape);
    }

    if (!mt_draft_bake (draft, part, error))
      return NULL;
  }

  return mt_draft_seal (draft, error);
}
