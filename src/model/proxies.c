#include "model/proxies.h"

#include "geometry/inventory.h"

static MtShape *
shape_at (const MtPart *part, guint index)
{
  return &g_array_index (part->shapes, MtShape, index);
}

gboolean
mt_part_is_simplified (const MtPart *part)
{
  for (guint i = 0; i < part->shapes->len; i++)
    if (shape_at (part, i)->is_replaced)
      return TRUE;

  return FALSE;
}

gboolean
mt_part_is_decimated (const MtPart *part)
{
  for (guint i = 0; i < part->shapes->len; i++)
    if (shape_at (part, i)->decimation > 0)
      return TRUE;

  return FALSE;
}

void
mt_part_put_proxies (MtPart *part, const GArray *proxies)
{
  const MtShapeUse use = mt_shapes_count_triangles (part->shapes, MT_SHAPE_FOR_COLLISION) > 0
                           ? MT_SHAPE_FOR_COLLISION
                           : MT_SHAPE_FOR_LOOKS;

  for (guint i = 0; i < part->shapes->len; i++) {
    MtShape *shape = shape_at (part, i);

    if (mt_shape_serves (shape, use)) {
      /* So that a change to its file is noticed, and the proxies go. */
      if (shape->path && shape->source && !shape->body && !shape->inventory)
        shape->inventory = mt_mesh_take_inventory (shape->source, FALSE);

      shape->is_replaced = TRUE;
      shape->use = shape->use == MT_SHAPE_FOR_COLLISION ? MT_SHAPE_FOR_MASS : MT_SHAPE_FOR_LOOKS;
    }
  }

  for (guint i = 0; i < proxies->len; i++) {
    MtShape *proxy = mt_shapes_add_copy (part->shapes, &g_array_index (proxies, MtShape, i));

    proxy->use = MT_SHAPE_FOR_COLLISION;
    proxy->is_proxy = TRUE;
  }
}

static void
restore (MtShape *shape)
{
  if (shape->is_replaced)
    shape->use = shape->use == MT_SHAPE_FOR_LOOKS || shape->use == MT_SHAPE_FOR_BOTH
                   ? MT_SHAPE_FOR_BOTH
                   : MT_SHAPE_FOR_COLLISION;
  shape->is_replaced = FALSE;
}

void
mt_part_drop_proxies (MtPart *part)
{
  g_autoptr (GArray) shared = part->built;

  for (guint i = part->shapes->len; i-- > 0;) {
    restore (shape_at (part, i));
    if (shape_at (part, i)->is_proxy)
      mt_part_remove_shape (part, i);
  }

  part->built = shared ? mt_shapes_new () : NULL;
  for (guint i = 0; shared && i < shared->len; i++)
    if (!g_array_index (shared, MtShape, i).is_proxy)
      restore (mt_shapes_add_copy (part->built, &g_array_index (shared, MtShape, i)));
}
