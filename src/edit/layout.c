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
  double size; /* Of its own mesh, however that is turned. */
  MtBox box;
  MtVec3 room; /* What it takes up, with the space beside it. */
} Item;

static int
compare_largest_first (gconstpointer a, gconstpointer b)
{
  const Item *first = a;
  const Item *second = b;

  if (first->size != second->size)
    return first->size < second->size ? 1 : -1;
  return strcmp (first->part->name, second->part->name);
}

static GArray *
list_items (const MtScene *scene, const GArray *ids, double space)
{
  GArray *items = g_array_new (FALSE, FALSE, sizeof (Item));

  for (guint i = 0; i < ids->len; i++) {
    const MtPart *part = mt_scene_get_part (scene, g_array_index (ids, MtPartId, i));
    const MtMesh *mesh = mt_part_get_shown_mesh (part);
    const MtBox box = bounds_by_carrier (scene, part->id, TRUE);
    const Item item = { part, mt_box_diagonal (mesh ? mesh->bounds : box), box,
                        mt_vec3_step (mt_box_size (box), mt_vec3 (1, 1, 0), space) };

    g_array_append_val (items, item);
  }

  g_array_sort (items, compare_largest_first);
  return items;
}

/* Where the row that starts at @first ends: between two sizes, if it can. */
static guint
find_row_end (const GArray *items, guint first, double width)
{
  const Item *all = (const Item *) items->data;
  guint end = first + 1;

  for (width -= all[first].room.y; end < items->len && width >= all[end].room.y; end++)
    width -= all[end].room.y;

  for (guint i = end; end < items->len && i > first; i--)
    if (all[i].size != all[i - 1].size)
      return i;

  return end;
}

/* The row is centred on *@at, and moves that on to the next. */
static gboolean
lay_row (MtScene **scene, const Item *items, guint count, MtVec3 *at, GError **error)
{
  double depth = 0;
  double y = at->y;

  for (guint i = 0; i < count; i++) {
    depth = fmax (depth, items[i].room.x);
    y -= items[i].room.y / 2;
  }

  for (const Item *item = items; item < items + count; y += item++->room.y) {
    const MtVec3 shift = { at->x + depth / 2 - mt_box_centre (item->box).x,
                           y + item->room.y / 2 - mt_box_centre (item->box).y,
                           at->z - item->box.min.z };

    if (!mt_scene_advance (
          scene, mt_edit_move (*scene, item->part->id, mt_transform_translation (shift), error)))
      return FALSE;
  }

  at->x += depth;
  return TRUE;
}

MtScene *
mt_layout_spread (const MtScene *scene, const GArray *ids, GError **error)
{
  const MtSettings settings = mt_scene_get_settings (scene);
  MtBox others = MT_BOX_EMPTY;
  double area = 0;

  for (guint i = 0; i < mt_scene_count_parts (scene); i++)
    if (!mt_ids_carry (ids, scene, mt_scene_part_at (scene, i)->id))
      others = mt_box_join (others, mt_scene_get_bounds (scene, mt_scene_part_at (scene, i)->id));

  const double space = mt_box_diagonal (others) / 20;
  g_autoptr (GArray) items = list_items (scene, ids, space);
  g_autoptr (MtScene) edited = mt_scene_ref (scene);
  MtVec3 at = { others.max.x + space, mt_box_centre (others).y,
                settings.has_floor ? settings.floor : others.min.z };

  for (guint i = 0; i < items->len; i++)
    area += g_array_index (items, Item, i).room.x * g_array_index (items, Item, i).room.y;

  for (guint first = 0, end; first < items->len; first = end) {
    end = find_row_end (items, first, 1.5 * sqrt (area));
    if (!lay_row (&edited, &g_array_index (items, Item, first), end - first, &at, error))
      return NULL;
  }

  return g_steal_pointer (&edited);
}

MtScene *
mt_layout_add_primitive (const MtScene *scene, MtShapeKind kind, const char *name, GError **error)
{
  const MtBox taken = mt_scene_get_bounds (scene, MT_NO_PART);
  const double size = mt_box_is_empty (taken) || mt_box_diagonal (taken) == 0
                        ? USUAL_SIZE
                        : grain_of (mt_box_diagonal (taken) * 0.35);
  g_autofree char *free_name = mt_scene_free_part_name (scene, name);
  MtShape shape = mt_shape_default (kind);

  const double girth = kind == MT_SHAPE_CAPSULE || kind == MT_SHAPE_ELLIPSOID ? size / 2 : size;

  shape.size = mt_vec3 (girth, girth, size);

  g_autoptr (MtScene) added =
    mt_edit_add (scene, free_name, kind == MT_SHAPE_MESH ? NULL : &shape, error);

  if (!added)
    return NULL;

  const MtPartId id = mt_scene_part_at (added, mt_scene_count_parts (scene))->id;
  const MtSettings settings = mt_scene_get_settings (scene);
  const double depth = settings.floor - mt_scene_get_bounds (added, id).min.z;

  if (settings.has_floor && kind != MT_SHAPE_MESH && depth > 0 &&
      !mt_scene_advance (
        &added, mt_edit_move (added, id, mt_transform_translation (mt_vec3 (0, 0, depth)), error)))
    return NULL;

  return mt_layout_set_aside (added, id, error);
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
