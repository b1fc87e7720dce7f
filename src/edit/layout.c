#include "edit/layout.h"

#include "edit/copy.h"
#include "edit/part.h"
#include "model/ids.h"

#define USUAL_SIZE 100

/* The power of ten at or below @length. Round figures are easier to read and to change. */
static double
grain_of (double length)
{
  return pow (10, floor (log10 (length)));
}

/* The box of the parts that @id carries, or of those that it does not. */
static MtBox
bounds_by_carrier (const MtScene *scene, MtPartId id, gboolean carried)
{
  MtBox box = MT_BOX_EMPTY;

  for (guint i = 0; i < mt_scene_count_parts (scene); i++)
    if (mt_scene_is_carried_by (scene, mt_scene_part_at (scene, i)->id, id) == carried)
      box = mt_box_join (box, mt_scene_get_bounds (scene, mt_scene_part_at (scene, i)->id));

  return box;
}

static MtScene *
move_clear (const MtScene *scene, MtPartId id, MtBox others, GError **error)
{
  const MtBox own = bounds_by_carrier (scene, id, TRUE);

  if (mt_box_is_empty (others) || mt_box_diagonal (own) == 0)
    return mt_scene_ref (scene);

  const double space = 0.2 * mt_vec3_largest (mt_box_size (own));
  const double shift =
    grain_of (space) * ceil ((others.max.x + space - own.min.x) / grain_of (space));

  return mt_edit_move (scene, id, mt_transform_translation (mt_vec3 (shift, 0, 0)), error);
}

MtScene *
mt_layout_set_aside (const MtScene *scene, MtPartId id, GError **error)
{
  return move_clear (scene, id, bounds_by_carrier (scene, id, FALSE), error);
}

MtScene *
mt_layout_set_beside (const MtScene *scene, MtPartId id, MtPartId neighbour, GError **error)
{
  return move_clear (scene, id, mt_scene_get_bounds (scene, neighbour), error);
}

typedef struct {
  const MtPart *part;
  MtBox box;
  MtVec3 room; /* What it takes up, with the space beside it. */
} Item;

static int
compare_deepest_first (gconstpointer a, gconstpointer b)
{
  const Item *first = a;
  const Item *second = b;

  if (first->room.y != second->room.y)
    return first->room.y < second->room.y ? 1 : -1;
  return strcmp (first->part->name, second->part->name);
}

MtScene *
mt_layout_spread (const MtScene *scene, const GArray *ids, GError **error)
{
  g_autoptr (GArray) items = g_array_new (FALSE, FALSE, sizeof (Item));
  g_autoptr (MtScene) edited = mt_scene_ref (scene);
  MtBox others = MT_BOX_EMPTY;
  double area = 0;

  for (guint i = 0; i < mt_scene_count_parts (scene); i++)
    if (!mt_ids_carry (ids, scene, mt_scene_part_at (scene, i)->id))
      others = mt_box_join (others, mt_scene_get_bounds (scene, mt_scene_part_at (scene, i)->id));

  const double space = grain_of (fmax (mt_box_diagonal (others), 1) / 10);

  for (guint i = 0; i < ids->len; i++) {
    Item item = { .part = mt_scene_get_part (scene, g_array_index (ids, MtPartId, i)),
                  .box = bounds_by_carrier (scene, g_array_index (ids, MtPartId, i), TRUE) };

    item.room = mt_vec3 (space * ceil (1.1 * mt_box_size (item.box).x / space + 1),
                         space * ceil (1.1 * mt_box_size (item.box).y / space + 1), 0);
    area += item.room.x * item.room.y;
    g_array_append_val (items, item);
  }
  g_array_sort (items, compare_deepest_first);

  const MtSettings settings = mt_scene_get_settings (scene);
  const double width = 1.7 * sqrt (area);
  const double left = mt_box_centre (others).x - width / 2;
  MtVec3 at = { INFINITY, others.min.y - space,
                settings.has_floor ? settings.floor : others.min.z };
  double depth = 0;

  for (guint i = 0; i < items->len; i++) {
    const Item *item = &g_array_index (items, Item, i);

    if (at.x + item->room.x > left + width) {
      at = mt_vec3 (left, at.y - depth, at.z);
      depth = item->room.y;
    }

    const MtVec3 shift = { at.x + item->room.x / 2 - mt_box_centre (item->box).x,
                           at.y - depth / 2 - mt_box_centre (item->box).y, at.z - item->box.min.z };

    if (!mt_scene_advance (
          &edited, mt_edit_move (edited, item->part->id, mt_transform_translation (shift), error)))
      return NULL;
    at.x += item->room.x;
  }

  return g_steal_pointer (&edited);
}

MtScene *
mt_layout_add_primitive (const MtScene *scene, MtShapeKind kind, const char *name, GError **error)
{
  const MtBox taken = mt_scene_get_bounds (scene, MT_NO_PART);
  const double size = mt_box_is_empty (taken) || mt_box_diagonal (taken) == 0
                        ? USUAL_SIZE
                        : grain_of (mt_box_diagonal (taken) * 0.7);
  g_autofree char *free_name = mt_scene_free_part_name (scene, name);
  MtShape shape = mt_shape_default (kind);

  const double girth = kind == MT_SHAPE_CAPSULE || kind == MT_SHAPE_ELLIPSOID ? size / 2 : size;

  shape.size = mt_vec3 (girth, girth, size);

  g_autoptr (MtScene) added =
    mt_edit_add (scene, free_name, kind == MT_SHAPE_MESH ? NULL : &shape, error);

  return added ? mt_layout_set_aside (
                   added, mt_scene_part_at (added, mt_scene_count_parts (scene))->id, error)
               : NULL;
}

MtScene *
mt_layout_copy (const MtScene *scene, const GArray *ids, MtCopyKind kind, MtAxis axis,
                GArray *copies, GError **error)
{
  g_autoptr (GArray) originals =
    kind == MT_COPY_PART ? g_array_copy ((GArray *) ids) : mt_ids_topmost (ids, scene);
  g_autoptr (MtScene) edited = mt_scene_ref (scene);
  const gboolean mirrored = kind == MT_COPY_MIRRORED_LIMB;

  for (guint i = 0; i < originals->len; i++) {
    const MtPartId id = g_array_index (originals, MtPartId, i);
    const guint index = mt_scene_count_parts (edited);

    if (!mt_scene_advance (&edited,
                           mirrored ? mt_edit_mirror (edited, id, axis, error)
                                    : mt_edit_duplicate (edited, id, kind == MT_COPY_LIMB, error)))
      return NULL;

    const MtPartId copy = mt_scene_part_at (edited, index)->id;

    g_array_append_val (copies, copy);
    if (!mirrored && !mt_scene_advance (&edited, mt_layout_set_beside (edited, copy, id, error)))
      return NULL;
  }

  return g_steal_pointer (&edited);
}
