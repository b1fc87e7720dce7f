#include "editor/tools/device-controller.h"

#include "base/error.h"
#include "edit/part.h"
#include "editor/state/editing.h"
#include "model/ids.h"

/* In a second at full deflection: of the camera's distance, and radians. */
#define SHIFT_RATE 0.4
#define TURN_RATE 1.5

const MtPart *
mt_device_controller_get_held (const MtDeviceController *controller)
{
  return controller->generation == mt_workbench_get_generation (controller->workbench) &&
             !mt_view_displaces (mt_workbench_get_view (controller->workbench))
           ? mt_scene_get_part (mt_workbench_get_revision (controller->workbench), controller->held)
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
static void
carry (MtDeviceController *controller, MtVec3 shift, MtVec3 turn)
{
  const MtScene *seen = mt_workbench_get_scene (controller->workbench);
  const MtBox bounds = mt_scene_get_bounds (seen, controller->held);
  const MtVec3 centre = mt_box_centre (bounds);
  const double angle = mt_vec3_length (turn);
  MtPathRecorder *recorder = mt_workbench_get_recorder (controller->workbench);
  MtTransform motion = mt_transform_translation (shift);
  g_autoptr (GError) error = NULL;

  if (angle > 0)
    motion = mt_transform_compose (
      motion, mt_transform_rotation_about (centre, mt_vec3_scale (turn, 1 / angle), angle));

  if (recorder->is_solid) {
    g_autoptr (GArray) ids = mt_ids_new ();
    g_auto (MtGuidedMove) guided =
      mt_guided_move (seen, g_array_append_val (ids, controller->held), motion, centre);

    motion = guided.motion;
    mt_path_recorder_note (recorder, MT_BY_DEVICE, seen, ids, &guided);
  }

  if (!mt_workbench_pose (controller->workbench,
                          mt_edit_move (mt_workbench_get_revision (controller->workbench),
                                        controller->held, motion, &error),
                          &error, controller))
    mt_device_controller_release (controller);
}

void
mt_device_controller_move (MtDeviceController *controller, MtVec3 shift, MtVec3 turn)
{
  const MtTransform eye = mt_camera_frame (controller->camera);

  shift = mt_vec3_scale (shift, SHIFT_RATE);
  turn = mt_vec3_scale (turn, TURN_RATE);

  if (mt_vec3_equal (shift, MT_VEC3_ZERO) && mt_vec3_equal (turn, MT_VEC3_ZERO))
    return;

  if (!mt_device_controller_get_held (controller)) {
    fly (controller->camera, shift, turn);
    mt_workbench_redraw (controller->workbench);
    return;
  }

  carry (controller,
         mt_transform_direction (&eye, mt_vec3_scale (shift, controller->camera->distance)),
         mt_transform_direction (&eye, turn));
}

void
mt_device_controller_release (MtDeviceController *controller)
{
  if (controller->held == MT_NO_PART)
    return;

  controller->held = MT_NO_PART;
  mt_path_recorder_let_go (mt_workbench_get_recorder (controller->workbench), MT_BY_DEVICE);
  mt_document_end_gesture (mt_workbench_get_document (controller->workbench));
  mt_workbench_notify (controller->workbench);
}

void
mt_device_controller_press (MtDeviceController *controller, guint button)
{
  const MtPart *selected = mt_workbench_get_active (controller->workbench);

  if (button != 0 || mt_device_controller_get_held (controller)) {
    mt_device_controller_release (controller);
  } else if (!selected) {
    mt_workbench_tell (controller->workbench, "%s", _ ("First select the part that is to move."));
  } else {
    controller->held = selected->id;
    controller->generation = mt_workbench_get_generation (controller->workbench);
    mt_workbench_notify (controller->workbench);
  }
}
