#include "edit/drag.h"

#include "base/tolerance.h"
#include "edit/part.h"
#include "edit/pose.h"
#include "model/ids.h"

/* A plane that is seen more edge-on than this cannot be pointed at. */
#define LEAST_FACING 0.12

/* A drag never scales a part flat, or through itself. */
#define SMALLEST_FACTOR 0.01

static const MtPart *
first_part (const MtDrag *drag)
{
  return mt_scene_get_part (drag->start, g_array_index (drag->parts, MtPartId, 0));
}

gboolean
mt_drag_scales (const MtDrag *drag)
{
  return drag->handle.kind == MT_DRAG_STRETCH || drag->handle.kind == MT_DRAG_RESIZE;
}

static double
amount_at_rest (const MtDrag *drag)
{
  if (drag->handle.kind == MT_DRAG_JOINT)
    return mt_scene_get_value (drag->start, first_part (drag)->id);

  return mt_drag_scales (drag) ? 1 : 0;
}

gboolean
mt_drag_has_moved (const MtDrag *drag)
{
  if (drag->is_guided)
    return drag->handle.kind == MT_DRAG_JOINT
             ? drag->reached_value != amount_at_rest (drag)
             : !mt_transform_is_near (&drag->reached, &MT_TRANSFORM_IDENTITY, MT_SAVED_EPSILON);

  return drag->amount != amount_at_rest (drag) || drag->second_amount != 0;
}

void
mt_drag_reset (MtDrag *drag)
{
  drag->amount = amount_at_rest (drag);
  drag->second_amount = 0;
}

MtDrag *
mt_drag_new (const MtScene *scene, const GArray *parts, MtHandle handle)
{
  MtDrag *drag = g_new (MtDrag, 1);

  *drag = (MtDrag){ .start = mt_scene_ref (scene),
                    .parts = g_array_copy ((GArray *) parts),
                    .handle = handle };
  mt_drag_reset (drag);
  drag->reached = MT_TRANSFORM_IDENTITY;
  drag->reached_value = drag->amount;
  return drag;
}

MtPartId
mt_drag_find_joint (const MtScene *scene, MtPartId id)
{
  while (id != MT_NO_PART && !mt_part_is_driven (mt_scene_get_part (scene, id)))
    id = mt_scene_get_part (scene, id)->joint.parent;

  return id;
}

MtDrag *
mt_drag_new_for_link (const MtScene *scene, MtPartId id, MtVec3 grip)
{
  id = mt_drag_find_joint (scene, id);
  if (id == MT_NO_PART)
    return NULL;

  const MtJointLine line = mt_scene_get_joint_line (scene, id);
  const MtVec3 across = mt_vec3_perpendicular (line.axis);
  const MtTransform frame = { { across, mt_vec3_cross (line.axis, across), line.axis },
                              line.pivot };
  g_autoptr (GArray) parts = mt_ids_new ();

  return mt_drag_new (scene, g_array_append_val (parts, id),
                      (MtHandle){ MT_DRAG_JOINT, frame, MT_AXIS_Z, grip });
}

void
mt_drag_free (MtDrag *drag)
{
  mt_scene_unref (drag->start);
  g_array_unref (drag->parts);
  g_free (drag);
}

gboolean
mt_drag_turns (const MtDrag *drag)
{
  return drag->handle.kind == MT_DRAG_AROUND ||
         (drag->handle.kind == MT_DRAG_JOINT &&
          mt_joint_type_turns (first_part (drag)->joint.type));
}

/* How far from @point along @direction the line comes nearest to @ray. */
static double
slide_to (MtVec3 point, MtVec3 direction, MtRay ray)
{
  const MtVec3 seen =
    mt_vec3_step (direction, ray.direction, -mt_vec3_dot (direction, ray.direction));
  const double squared = mt_vec3_dot (seen, seen);

  return squared > MT_SAVED_EPSILON ? mt_vec3_dot (mt_vec3_sub (ray.origin, point), seen) / squared
                                    : 0;
}

/* Where @ray meets the plane through the grip, if it does so ahead. */
static gboolean
meet_plane (const MtHandle *handle, MtRay ray, MtVec3 *point)
{
  const MtVec3 normal = handle->frame.axes[handle->axis];
  const double distance = mt_vec3_dot (mt_vec3_sub (handle->grip, ray.origin), normal) /
                          mt_vec3_dot (ray.direction, normal);

  *point = mt_vec3_step (ray.origin, ray.direction, distance);
  return isfinite (distance) && distance > 0;
}

static void
follow_turn (MtDrag *drag, MtRay ray)
{
  const MtHandle *handle = &drag->handle;
  const MtVec3 axis = handle->frame.axes[handle->axis];
  const MtVec3 ahead = mt_vec3_cross (axis, mt_vec3_sub (handle->grip, handle->frame.origin));
  const MtVec3 spoke = mt_vec3_cross (ahead, axis);
  const double radius = mt_vec3_length (spoke);
  const MtVec3 sight = mt_vec3_normalize (
    mt_vec3_step (mt_vec3_sub (handle->grip, ray.origin), ray.direction, MT_EPSILON));
  MtVec3 point;

  if (radius < MT_EPSILON)
    return;

  /* Seen edge-on, the circle is pulled along its tangent like a thumb wheel. */
  if (fabs (mt_vec3_dot (sight, axis)) < LEAST_FACING) {
    drag->turned = slide_to (handle->grip, mt_vec3_normalize (ahead), ray) / radius;
  } else if (meet_plane (handle, ray, &point)) {
    const MtVec3 lever = mt_vec3_sub (point, handle->frame.origin);

    drag->turned += remainder (
      atan2 (mt_vec3_dot (lever, ahead), mt_vec3_dot (lever, spoke)) - drag->turned, 2 * G_PI);
  }
}

static double
snap (double value, double step)
{
  return step > 0 ? step * round (value / step) : value;
}

static void
follow_across (MtDrag *drag, MtRay ray, double step)
{
  const MtHandle *handle = &drag->handle;
  MtVec3 point;

  if (!meet_plane (handle, ray, &point))
    return;

  const MtVec3 shift =
    mt_transform_local_direction (&handle->frame, mt_vec3_sub (point, handle->grip));

  drag->amount = snap (mt_vec3_get (shift, (int) (handle->axis + 1) % 3), step);
  drag->second_amount = snap (mt_vec3_get (shift, (int) (handle->axis + 2) % 3), step);
}

void
mt_drag_follow (MtDrag *drag, MtRay ray, double step)
{
  const MtHandle *handle = &drag->handle;
  const MtVec3 axis = handle->frame.axes[handle->axis];

  if (mt_drag_turns (drag))
    follow_turn (drag, ray);

  const double travel = mt_drag_turns (drag) ? drag->turned : slide_to (handle->grip, axis, ray);

  if (handle->kind == MT_DRAG_ACROSS)
    follow_across (drag, ray, step);
  else if (handle->kind == MT_DRAG_JOINT)
    drag->amount =
      mt_joint_clamp (&first_part (drag)->joint, snap (amount_at_rest (drag) + travel, step));
  else if (mt_drag_scales (drag))
    drag->amount =
      mt_max (snap (1 + travel / mt_vec3_distance (handle->grip, handle->frame.origin), step),
              mt_max (step, SMALLEST_FACTOR));
  else
    drag->amount = snap (travel, step);
}

static MtScene *
apply_scale (const MtDrag *drag, GError **error)
{
  const MtVec3 pulled =
    drag->handle.kind == MT_DRAG_RESIZE ? MT_VEC3_ONE : mt_vec3_unit (drag->handle.axis);
  const MtTransform factors =
    mt_transform_scaling (mt_vec3_step (MT_VEC3_ONE, pulled, drag->amount - 1));
  g_autoptr (MtScene) scene = mt_scene_ref (drag->start);

  for (guint i = 0; i < drag->parts->len; i++) {
    const MtPart *part = mt_scene_get_part (drag->start, g_array_index (drag->parts, MtPartId, i));

    if (!mt_scene_advance (
          &scene,
          mt_edit_scale (scene, part->id, mt_transform_direction (&factors, part->scale), error)))
      return NULL;
  }

  return g_steal_pointer (&scene);
}

MtTransform
mt_drag_get_motion (const MtDrag *drag)
{
  const MtVec3 *axes = drag->handle.frame.axes;
  const MtAxis axis = drag->handle.axis;

  if (drag->handle.kind == MT_DRAG_AROUND)
    return mt_transform_rotation_about (drag->handle.frame.origin, axes[axis], drag->amount);
  if (drag->handle.kind == MT_DRAG_ALONG)
    return mt_transform_translation (mt_vec3_scale (axes[axis], drag->amount));

  return mt_transform_translation (mt_vec3_step (mt_vec3_scale (axes[(axis + 1) % 3], drag->amount),
                                                 axes[(axis + 2) % 3], drag->second_amount));
}

gboolean
mt_drag_rebase (MtDrag *drag, const MtScene *scene)
{
  for (guint i = 0; i < drag->parts->len; i++) {
    const MtPartId id = g_array_index (drag->parts, MtPartId, i);

    if (mt_scene_get_part (scene, id) != mt_scene_get_part (drag->start, id))
      return FALSE;

    const MtTransform frames[] = { mt_scene_get_frame (scene, id),
                                   mt_scene_get_frame (drag->start, id) };

    if (!mt_transform_is_near (&frames[0], &frames[1], 0))
      return FALSE;
  }

  return mt_scene_advance (&drag->start, mt_scene_ref (scene));
}

MtScene *
mt_drag_apply (const MtDrag *drag, GError **error)
{
  if (drag->handle.kind == MT_DRAG_JOINT)
    return mt_edit_drive_towards (drag->start, first_part (drag)->id,
                                  drag->is_guided ? drag->reached_value : drag->amount, error);

  return mt_drag_scales (drag)
           ? apply_scale (drag, error)
           : mt_edit_move_all (drag->start, drag->parts,
                               drag->is_guided ? drag->reached : mt_drag_get_motion (drag), error);
}
