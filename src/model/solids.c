#include "model/solids.h"

#include "base/error.h"
#include "model/draft.h"

static gboolean
has_collision_shape (const MtPart *part)
{
  for (guint i = 0; i < part->shapes->len; i++)
    if (mt_shape_serves (&g_array_index (part->shapes, MtShape, i), MT_SHAPE_FOR_COLLISION) ||
        g_array_index (part->shapes, MtShape, i).is_replaced)
      return TRUE;

  return FALSE;
}

static gboolean
is_only_seen (const MtPart *part)
{
  return part->shapes->len > 0 && !has_collision_shape (part);
}

static void
choose_in_tree (MtScene *draft, const MtOutlineRow *rows, guint count, gboolean is_any_solid)
{
  gboolean by_looks = count > 1 || !is_any_solid;

  for (guint i = 0; i < count; i++)
    by_looks &= !has_collision_shape (rows[i].part);

  for (guint i = 0; i < count; i++) {
    if (!is_only_seen (rows[i].part) || rows[i].part->collides_by_looks == by_looks)
      continue;

    MtPart *part = mt_draft_edit_part (draft, rows[i].part->id);

    g_clear_pointer (&part->solid, mt_mesh_unref);
    part->solid = by_looks && part->looks ? mt_mesh_ref (mt_part_get_weighed_mesh (part)) : NULL;
    part->collides_by_looks = by_looks;
  }
}

void
mt_draft_choose_solids (MtScene *draft)
{
  gboolean is_any_only_seen = FALSE;
  gboolean is_any_solid = FALSE;

  for (guint i = 0; i < mt_scene_count_parts (draft); i++) {
    is_any_only_seen |= is_only_seen (mt_scene_part_at (draft, i));
    is_any_solid |= has_collision_shape (mt_scene_part_at (draft, i));
  }

  g_autoptr (GArray) outline = is_any_only_seen ? mt_scene_outline (draft) : NULL;

  for (guint end = outline ? outline->len : 0, i = end; i-- > 0;) {
    if (g_array_index (outline, MtOutlineRow, i).depth == 0) {
      choose_in_tree (draft, &g_array_index (outline, MtOutlineRow, i), end - i, is_any_solid);
      end = i;
    }
  }
}

static GPtrArray *
list_only_seen (const MtScene *scene, gboolean collides)
{
  GPtrArray *names = g_ptr_array_new_null_terminated (1, NULL, TRUE);

  for (guint i = 0; i < mt_scene_count_parts (scene); i++) {
    const MtPart *part = mt_scene_part_at (scene, i);

    if (is_only_seen (part) && part->collides_by_looks == collides)
      g_ptr_array_add (names, part->name);
  }

  return names;
}

GPtrArray *
mt_scene_list_solid_looks (const MtScene *scene)
{
  return list_only_seen (scene, TRUE);
}

GPtrArray *
mt_scene_list_untested (const MtScene *scene)
{
  return list_only_seen (scene, FALSE);
}

char *
mt_scene_describe_solids (const MtScene *scene)
{
  g_autoptr (GPtrArray) by_looks = mt_scene_list_solid_looks (scene);
  g_autoptr (GPtrArray) untested = mt_scene_list_untested (scene);
  g_autofree char *names = g_strjoinv (", ", (char **) untested->pdata);
  g_autofree char *left_out =
    untested->len > 0
      ? g_strdup_printf (_ ("These have no collision shape, and are not tested: %s."), names)
      : NULL;

  return by_looks->len > 0
           ? g_strjoin (" ",
                        _ ("The robot has no collision shapes, so its visual ones are tested."),
                        left_out, NULL)
           : g_steal_pointer (&left_out);
}
