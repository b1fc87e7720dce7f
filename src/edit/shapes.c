#include "edit/shapes.h"

#include "base/error.h"
#include "edit/follow-faces.h"
#include "edit/follow-features.h"
#include "edit/seal.h"
#include "model/draft.h"
#include "model/proxies.h"

static const MtShape *
shape_at (const MtPart *part, guint index)
{
  return index < part->shapes->len ? &g_array_index (part->shapes, MtShape, index) : NULL;
}

static MtScene *
finish (MtScene *draft, const MtPart *old, gboolean keeps_order, GError **error)
{
  if (!mt_draft_bake (draft, mt_draft_edit_part (draft, old->id), error))
    return NULL;

  mt_draft_follow_features (draft, old, keeps_order);
  return mt_draft_seal (draft, error);
}

/* Whether it is, or changes, what the part's proxies stand for. */
static gboolean
bears_on_proxies (const MtShape *shape)
{
  return shape && (shape->is_replaced || shape->is_off || !mt_shape_is_plain (shape));
}

MtScene *
mt_edit_replace_shape (const MtScene *scene, MtPartId id, guint index, const MtShape *shape,
                       GError **error)
{
  g_autoptr (MtScene) draft = mt_draft_fork (scene);
  MtPart *part = mt_draft_edit_part (draft, id);
  const MtShape *old = shape_at (mt_scene_get_part (scene, id), index);
  const gboolean outdates_proxies = (bears_on_proxies (old) || bears_on_proxies (shape)) &&
                                    !(old && shape && mt_shape_is_congruent (old, shape));

  if (old && shape)
    g_array_remove_index (part->shapes, index);
  else if (old)
    mt_part_remove_shape (part, index);
  if (shape)
    g_array_insert_vals (part->shapes, index, (const MtShape[]){ mt_shape_copy (shape) }, 1);
  if (old && shape)
    mt_shapes_follow_faces (part->shapes, mt_scene_get_part (scene, id)->shapes);
  if (outdates_proxies || (old && old->is_proxy &&
                           mt_shapes_count_triangles (part->shapes, MT_SHAPE_FOR_COLLISION) == 0))
    mt_part_drop_proxies (part);

  if (shape && shape->path)
    return mt_draft_bake (draft, part, error) ? mt_draft_seal (draft, error) : NULL;
  return finish (draft, mt_scene_get_part (scene, id), shape != NULL, error);
}

MtScene *
mt_edit_add_shapes (const MtScene *scene, MtPartId id, const GArray *shapes, GError **error)
{
  g_autoptr (MtScene) draft = mt_draft_fork (scene);
  MtPart *part = mt_draft_edit_part (draft, id);

  mt_part_drop_proxies (part);
  for (guint i = 0; i < shapes->len; i++)
    mt_shapes_add_copy (part->shapes, &g_array_index (shapes, MtShape, i));
  return finish (draft, mt_scene_get_part (scene, id), FALSE, error);
}

MtScene *
mt_edit_move_shape (const MtScene *scene, MtPartId id, guint from, guint to, GError **error)
{
  g_autoptr (MtScene) draft = mt_draft_fork (scene);
  const MtPart *old = mt_scene_get_part (scene, id);
  MtPart *part = mt_draft_edit_part (draft, id);

  if (shape_at (old, from)->member != shape_at (old, to)->member) {
    mt_refuse (error, _ ("In a merged link, a feature stays among those of its own member."));
    return NULL;
  }

  g_array_remove_index (part->shapes, from);
  g_array_insert_vals (part->shapes, to, (const MtShape[]){ mt_shape_copy (shape_at (old, from)) },
                       1);
  if (part->built)
    mt_part_drop_proxies (part);
  return finish (draft, old, FALSE, error);
}
