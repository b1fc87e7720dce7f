#include "edit/reframe.h"

#include "base/error.h"
#include "base/tolerance.h"
#include "edit/seal.h"
#include "model/draft.h"
#include "model/loop.h"
#include "model/measures.h"
#include "model/slot.h"

/* Each of these takes the @change from the old frame's coordinates to the new one's. */

static gboolean
move_shapes (const MtScene *draft, MtPart *part, MtTransform change, GError **error)
{
  const MtTransform map = mt_transform_compose (change, mt_transform_scaling (part->scale));

  for (guint i = 0; i < part->shapes->len; i++) {
    MtShape *shape = &g_array_index (part->shapes, MtShape, i);

    if (!mt_shape_set_transform (
          shape, mt_transform_compose (change, mt_shape_get_transform (shape, part->scale))))
      return mt_refuse (
        error,
        _ (
          "“%s” is stretched at an angle to one of its shapes. Give it the same scale on all axes."),
        part->name);

    mt_formulas_turn (&shape->formulas, &map);
    if (!mt_formulas_settle (&shape->formulas, shape->placement, mt_scene_get_dimensions (draft)))
      return mt_refuse (
        error,
        _ (
          "“%s” cannot take another frame, since the rotation of its feature %u follows a dimension. Give that as numbers."),
        part->name, i + 1);
  }

  part->scale = MT_VEC3_ONE;
  return TRUE;
}

static void
move_marks (MtPart *part, MtTransform change)
{
  g_autoptr (GArray) slots = part->slots;
  g_autoptr (GArray) path = part->path;

  part->slots = slots ? g_array_copy (slots) : NULL;
  for (guint i = 0; slots && i < slots->len; i++)
    g_array_index (part->slots, MtSlot, i) =
      mt_slot_move (g_array_index (slots, MtSlot, i), &change);

  part->path = path ? g_array_copy (path) : NULL;
  for (guint i = 0; path && i < path->len; i++) {
    const MtTransform step = mt_placement_to_frame (g_array_index (path, MtPlacement, i));

    g_array_index (part->path, MtPlacement, i) = mt_placement_from_frame (
      mt_transform_compose (change, mt_transform_compose (step, mt_transform_invert (change))));
  }
}

static void
move_hinges (MtScene *draft, MtPartId id, MtTransform change)
{
  GArray *loops = mt_scene_get_loops (draft)->len > 0 ? mt_draft_edit_loops (draft) : NULL;

  for (guint i = 0; loops && i < loops->len; i++) {
    MtLoop *loop = &g_array_index (loops, MtLoop, i);

    for (int end = 0; end < 2; end++)
      if (loop->parts[end] == id)
        loop->lines[end] = mt_joint_line_move (loop->lines[end], &change);
  }
}

gboolean
mt_draft_reframe (MtScene *draft, MtPartId id, MtTransform frame, GError **error)
{
  MtPart *part = mt_draft_edit_part (draft, id);
  const MtTransform old = mt_scene_get_frame (draft, id);
  const MtTransform change = mt_transform_relative (&frame, &old);

  if (mt_transform_is_near (&frame, &old, MT_EPSILON) && mt_vec3_equal (part->scale, MT_VEC3_ONE))
    return TRUE;
  if (!move_shapes (draft, part, change, error))
    return FALSE;

  move_marks (part, change);
  move_hinges (draft, id, change);
  mt_part_move_masses (part, &change);
  mt_part_move_sensors (part, &change);
  if (!mt_part_is_root (part)) {
    part->joint.pivot = mt_transform_point (&change, part->joint.pivot);
    part->joint.axis = mt_transform_direction (&change, part->joint.axis);
  }

  mt_draft_stand_at (draft, id, frame);
  for (guint i = 0; i < mt_scene_count_parts (draft); i++) {
    const MtPart *child = mt_scene_part_at (draft, i);

    if (child->joint.parent == id) {
      MtPart *own = mt_draft_edit_part (draft, child->id);

      mt_formulas_turn (&own->joint.formulas, &change);
      mt_draft_stand_at (draft, own->id, mt_scene_get_frame (draft, own->id));
    }
  }

  return TRUE;
}

/* Its x is as near as can be to that of @near or, where that runs along the axis, to its y. */
static MtTransform
make_frame (MtJointLine line, const MtTransform *near)
{
  const gboolean x_is_along = fabs (mt_vec3_dot (near->axes[MT_AXIS_X], line.axis)) > G_SQRT2 / 2;
  const MtVec3 y =
    mt_vec3_normalize (mt_vec3_cross (line.axis, near->axes[x_is_along ? MT_AXIS_Y : MT_AXIS_X]));

  return (MtTransform){ { mt_vec3_cross (y, line.axis), y, line.axis }, line.pivot };
}

MtScene *
mt_edit_reframe_on_joint (const MtScene *scene, MtPartId id, GError **error)
{
  g_autoptr (MtScene) draft = mt_draft_fork (scene);
  MtPart *part = mt_draft_edit_part (draft, id);
  const MtTransform parent = mt_scene_get_frame (scene, part->joint.parent);

  g_assert (!mt_part_is_root (part));
  if (!mt_draft_reframe (draft, id, make_frame (mt_scene_get_joint_line (scene, id), &parent),
                         error))
    return NULL;

  part->joint.pivot = MT_VEC3_ZERO;
  part->joint.axis = mt_vec3_unit (MT_AXIS_Z);
  return mt_draft_bake (draft, part, error) ? mt_draft_seal (draft, error) : NULL;
}
