#include "editor/hand.h"

#include "base/error.h"
#include "model/edit.h"
#include "model/ids.h"

/* In a second at full deflection: of the camera's distance, and radians. */
#define SHIFT_RATE 0.4
#define TURN_RATE 1.5

const MtPart *
mt_hand_get_held (const MtHand *hand)
{
  return hand->generation == mt_workbench_get_generation (hand->workbench) &&
             !mt_view_displaces (mt_workbench_get_view (hand->workbench))
           ? mt_scene_get_part (mt_workbench_get_revision (hand->workbench), hand->held)
           : NULL;
}

/* The assembly goes the way in which the device is pushed. */
static void
fly (MtCamera *camera, MtVec3 shift, MtVec3 turn)
{
  const double pixels = camera->distance / mt_camera_pixel_size (camera, camera->target);

  mt_camera_pan (camera, camera->target, pixels * shift.x, -pixels * shift.y);
  mt_camera_zoom (camera, camera->target, exp (-2 * shift.z));
  mt_camera_orbit (camera, camera->target, -turn.y, turn.x);
}

/* The pointer's part is in the way where it is seen, though it has not been put down yet. */
static MtVec3
carry (MtHand *hand, MtVec3 shift, MtVec3 turn)
{
  const MtScene *seen = mt_workbench_get_scene (hand->workbench);
  const MtBox bounds = mt_scene_get_bounds (seen, hand->held);
  const MtVec3 centre = mt_box_centre (bounds);
  const double angle = mt_vec3_length (turn);
  MtGuide *guide = mt_workbench_get_guide (hand->workbench);
  MtTransform motion = mt_transform_translation (shift);
  MtVec3 force = MT_VEC3_ZERO;
  g_autoptr (GError) error = NULL;

  if (angle > 0)
    motion = mt_transform_compose (
      motion, mt_transform_rotation_about (centre, mt_vec3_scale (turn, 1 / angle), angle));

  if (guide->is_solid) {
    g_autoptr (GArray) ids = mt_ids_new ();
    g_auto (MtGuided) guided =
      mt_guided_move (seen, g_array_append_val (ids, hand->held), motion, centre);

    motion = guided.motion;
    mt_guide_note (guide, MT_BY_DEVICE, seen, ids, &guided);
    for (guint i = 0; i < guided.presses->len; i++)
      force = mt_vec3_step (force, g_array_index (guided.presses, MtPress, i).normal,
                            1.0 / guided.presses->len);
  }

  if (!mt_workbench_commit (
        hand->workbench,
        mt_edit_move (mt_workbench_get_revision (hand->workbench), hand->held, motion, &error),
        &error, hand))
    mt_hand_release (hand);

  return force;
}

MtVec3
mt_hand_move (MtHand *hand, MtVec3 shift, MtVec3 turn)
{
  const MtTransform eye = mt_camera_frame (hand->camera);

  shift = mt_vec3_scale (shift, SHIFT_RATE);
  turn = mt_vec3_scale (turn, TURN_RATE);

  if (mt_vec3_equal (shift, MT_VEC3_ZERO) && mt_vec3_equal (turn, MT_VEC3_ZERO))
    return MT_VEC3_ZERO;

  if (!mt_hand_get_held (hand)) {
    fly (hand->camera, shift, turn);
    mt_workbench_redraw (hand->workbench);
    return MT_VEC3_ZERO;
  }

  return mt_transform_local_direction (
    &eye, carry (hand, mt_transform_direction (&eye, mt_vec3_scale (shift, hand->camera->distance)),
                 mt_transform_direction (&eye, turn)));
}

void
mt_hand_release (MtHand *hand)
{
  if (hand->held == MT_NO_PART)
    return;

  hand->held = MT_NO_PART;
  mt_guide_let_go (mt_workbench_get_guide (hand->workbench), MT_BY_DEVICE);
  mt_document_end_gesture (mt_workbench_get_document (hand->workbench));
  mt_workbench_notify (hand->workbench);
}

void
mt_hand_press (MtHand *hand, guint button)
{
  const MtPart *selected = mt_workbench_get_active (hand->workbench);

  if (button != 0 || mt_hand_get_held (hand)) {
    mt_hand_release (hand);
  } else if (!selected) {
    mt_workbench_tell (hand->workbench, "%s", _ ("First select the part that is to move."));
  } else {
    hand->held = selected->id;
    hand->generation = mt_workbench_get_generation (hand->workbench);
    mt_workbench_notify (hand->workbench);
  }
}
