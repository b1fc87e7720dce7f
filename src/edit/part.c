#include "edit/part.h"

#include "base/error.h"
#include "edit/joint.h"
#include "edit/seal.h"
#include "model/coupling.h"
#include "model/draft.h"
#include "model/foreign.h"
#include "model/ids.h"
#include "model/loop.h"
#include "model/proxies.h"
#include "model/rules.h"
#include "model/slot.h"

MtScene *
mt_edit_add (const MtScene *scene, const char *name, const MtShape *shape, GError **error)
{
  g_autoptr (MtScene) draft = mt_draft_fork (scene);
  MtPart *part = mt_draft_add_part (draft, name);

  part->role = mt_scene_count_parts (scene) == 0 ? MT_ROLE_FIXED : MT_ROLE_FLOATING;
  if (shape)
    mt_shapes_add_copy (part->shapes, shape);

  return mt_draft_bake (draft, part, error) ? mt_draft_seal (draft, error) : NULL;
}

MtScene *
mt_edit_remove (const MtScene *scene, MtPartId id, GError **error)
{
  g_autoptr (MtScene) freed = mt_scene_ref (scene);

  for (guint i = 0; i < mt_scene_count_parts (scene); i++) {
    const MtPart *part = mt_scene_part_at (scene, i);

    if (part->joint.parent == id &&
        !mt_scene_advance (&freed, mt_edit_detach (freed, part->id, error)))
      return NULL;
  }

  if (mt_scene_get_part (scene, id)->joint.compound_name &&
      !mt_scene_advance (&freed, mt_edit_detach (freed, id, error)))
    return NULL;

  g_autoptr (MtScene) draft = mt_draft_fork (freed);

  mt_draft_remap_couplings (draft, id, (MtRemap){ .factor = 0 });
  mt_draft_remove_part (draft, id);
  return mt_draft_seal (draft, error);
}

MtScene *
mt_edit_rename (const MtScene *scene, MtPartId id, const char *name, GError **error)
{
  g_autoptr (MtScene) draft = mt_draft_fork (scene);
  MtPart *part = mt_draft_edit_part (draft, id);

  mt_draft_rename_in_foreign (draft, MT_NAME_OF_PART, part->name, name);
  g_free (part->name);
  part->name = g_strdup (name);

  return mt_draft_seal (draft, error);
}

MtScene *
mt_edit_set_group (const MtScene *scene, MtPartId id, const char *path, GError **error)
{
  g_autoptr (MtScene) draft = mt_draft_fork (scene);
  MtPart *part = mt_draft_edit_part (draft, id);
  g_auto (GStrv) names = g_strsplit (path, "/", -1);
  g_autoptr (GString) tidy = g_string_new (NULL);

  for (char **name = names; *name; name++)
    if (*g_strstrip (*name))
      g_string_append_printf (tidy, tidy->len > 0 ? "/%s" : "%s", *name);

  g_clear_pointer (&part->group, g_ref_string_release);
  part->group = tidy->len > 0 ? g_ref_string_new (tidy->str) : NULL;
  return !part->group || mt_rules_check_name (part->group, error) ? mt_draft_seal (draft, error)
                                                                  : NULL;
}

MtScene *
mt_edit_place (const MtScene *scene, MtPartId id, MtPlacement placement, GError **error)
{
  g_autoptr (MtScene) draft = mt_draft_fork (scene);
  MtPart *part = mt_draft_edit_part (draft, id);

  /* The typed angles are kept wherever they are also the angles of the joint's origin. */
  if (mt_part_is_root (part) ||
      !mt_vec3_equal (placement.rotate, mt_scene_get_placement (scene, id).rotate))
    mt_part_set_placement (part, placement);
  mt_draft_stand_at (draft, id, mt_placement_to_frame (placement));

  return mt_draft_seal (draft, error);
}

MtScene *
mt_edit_move (const MtScene *scene, MtPartId id, MtTransform motion, GError **error)
{
  g_autoptr (MtScene) draft = mt_draft_fork (scene);

  mt_draft_stand_at (draft, id, mt_transform_compose (motion, mt_scene_get_frame (scene, id)));
  return mt_draft_seal (draft, error);
}

MtScene *
mt_edit_move_all (const MtScene *scene, const GArray *ids, MtTransform motion, GError **error)
{
  g_autoptr (MtScene) draft = mt_draft_fork (scene);
  g_autoptr (GArray) topmost = mt_ids_topmost (ids, scene);

  for (guint i = 0; i < topmost->len; i++) {
    const MtPartId id = g_array_index (topmost, MtPartId, i);

    mt_draft_stand_at (draft, id, mt_transform_compose (motion, mt_scene_get_frame (scene, id)));
  }

  return mt_draft_seal (draft, error);
}

static void
scale_marks (MtScene *draft, MtPart *part, MtVec3 factors)
{
  const MtTransform scaling = mt_transform_scaling (factors);

  mt_part_move_sensors (part, &scaling);
  mt_part_scale_slots (part, factors);
  mt_draft_scale_hinges (draft, part->id, factors);
}

MtScene *
mt_edit_scale (const MtScene *scene, MtPartId id, MtVec3 scale, GError **error)
{
  g_autoptr (MtScene) draft = mt_draft_fork (scene);
  MtPart *part = mt_draft_edit_part (draft, id);

  scale_marks (draft, part,
               mt_vec3 (scale.x / part->scale.x, scale.y / part->scale.y, scale.z / part->scale.z));
  part->scale = scale;
  return mt_draft_bake (draft, part, error) ? mt_draft_seal (draft, error) : NULL;
}

MtScene *
mt_edit_set_origin (const MtScene *scene, MtPartId id, MtPlacement placement, GError **error)
{
  g_autoptr (MtScene) draft = mt_draft_fork (scene);

  mt_part_set_placement (mt_draft_edit_part (draft, id), placement);
  return mt_draft_seal (draft, error);
}

/* Returns the factor by which the part has grown. */
static double
set_unit (MtPart *part, double unit, gboolean guessed_only)
{
  double growth = 1;

  for (guint i = 0; i < part->shapes->len; i++) {
    MtShape *shape = &g_array_index (part->shapes, MtShape, i);

    if (shape->kind == MT_SHAPE_MESH && !(guessed_only && shape->declares_unit)) {
      growth = unit / shape->unit;
      shape->unit = unit;
      shape->unit_from_file = FALSE;
    }
  }

  if (growth != 1)
    mt_part_drop_proxies (part);
  return growth;
}

static gboolean
has_guessed_unit (const MtScene *scene, const GArray *ids)
{
  for (guint i = 0; i < ids->len; i++) {
    const GArray *shapes = mt_scene_get_part (scene, g_array_index (ids, MtPartId, i))->shapes;

    for (guint k = 0; k < shapes->len; k++)
      if (g_array_index (shapes, MtShape, k).source &&
          !g_array_index (shapes, MtShape, k).declares_unit)
        return TRUE;
  }

  return FALSE;
}

MtScene *
mt_edit_set_unit (const MtScene *scene, const GArray *ids, double unit, GError **error)
{
  g_autoptr (MtScene) draft = mt_draft_fork (scene);
  const gboolean has_guess = has_guessed_unit (scene, ids);

  for (guint i = 0; i < ids->len; i++) {
    MtPart *part = mt_draft_edit_part (draft, g_array_index (ids, MtPartId, i));
    const MtVec3 anchor = mt_scene_get_frame (scene, g_array_index (ids, MtPartId, 0)).origin;
    const double growth = set_unit (part, unit, has_guess);

    scale_marks (draft, part, mt_vec3_scale (MT_VEC3_ONE, growth));
    if (mt_part_is_root (part))
      mt_part_set_placement (part, (MtPlacement){ mt_vec3_mix (anchor, part->placement.at, growth),
                                                  part->placement.rotate });
    if (!mt_draft_bake (draft, part, error))
      return NULL;
  }

  return mt_draft_seal (draft, error);
}

MtScene *
mt_edit_name_robot (const MtScene *scene, const char *name, GError **error)
{
  g_autoptr (MtScene) draft = mt_draft_fork (scene);

  mt_draft_describe (draft, name, mt_scene_get_foreign (scene));
  return !name || mt_rules_check_name (name, error) ? mt_draft_seal (draft, error) : NULL;
}
