#include "editor/tools/arm-controller.h"

#include "base/error.h"
#include "base/tolerance.h"
#include "device/haptic-loop.h"
#include "edit/part.h"
#include "edit/pose.h"
#include "editor/state/editing.h"
#include "motion/compliant-move.h"

#define FRAME_MS 16

/* So many millimetres of the arm's way span the height of the view. */
#define TRAVEL 160

struct MtArmController {
  MtWorkbench *workbench;
  MtHapticLoop *loop;
  void (*lost) (gpointer owner);
  gpointer owner;
  guint timer;
  MtHoldOptions options;

  guint n_presses;
  MtPartId held;
  MtScene *revision;  /* As the hold has left it. NULL while there is none. */
  gconstpointer step; /* The last one of undo, by then. */
  gboolean has_moved;
};

/* What gives way for the selected part. */
static MtPartId
find_held (const MtArmController *self, GError **error)
{
  const MtPart *part = mt_workbench_get_active (self->workbench);
  const MtPartId moved =
    part ? mt_compliant_find_moved (mt_workbench_get_scene (self->workbench), part->id)
         : MT_NO_PART;

  if (!part)
    mt_refuse (error, _ ("First select the part that is to move."));
  else if (moved == MT_NO_PART)
    mt_refuse (error, _ ("“%s” belongs to the environment, and stays where it is."), part->name);
  else if (mt_view_check_handling (mt_workbench_get_view (self->workbench), error))
    return moved;

  return MT_NO_PART;
}

static void
take_hold (MtArmController *self)
{
  const MtCamera camera = mt_workbench_get_camera (self->workbench);
  g_autoptr (GError) error = NULL;

  self->held = find_held (self, &error);
  if (error) {
    mt_workbench_tell (self->workbench, "%s", error->message);
    return;
  }

  self->step = mt_workbench_get_last_step (self->workbench);
  self->has_moved = FALSE;
  self->revision = mt_scene_ref (mt_workbench_get_revision (self->workbench));
  self->options.view = mt_camera_frame (&camera);
  self->options.scale = camera.height * mt_camera_pixel_size (&camera, camera.target) / TRAVEL;
  mt_haptic_loop_hold (self->loop, self->revision, self->held, self->options);
  mt_lab_session_set_dragging (mt_workbench_get_lab (self->workbench), MT_BY_DEVICE, TRUE);
}

static void
let_go (MtArmController *self)
{
  if (!self->revision)
    return;

  g_clear_pointer (&self->revision, mt_scene_unref);
  mt_haptic_loop_let_go (self->loop);
  mt_document_end_gesture (mt_workbench_get_document (self->workbench));
  mt_lab_session_set_dragging (mt_workbench_get_lab (self->workbench), MT_BY_DEVICE, FALSE);
}

/* The arm feels the parts as they were when it took hold, so they must still be seen so. */
static gboolean
is_disturbed (const MtArmController *self)
{
  return mt_workbench_get_scene (self->workbench) != self->revision ||
         mt_workbench_get_last_step (self->workbench) != self->step ||
         mt_view_displaces (mt_workbench_get_view (self->workbench)) ||
         (self->has_moved &&
          !mt_document_continues (mt_workbench_get_document (self->workbench), self));
}

/* The arm's loop has been there already, so nothing is in the way. */
static MtScene *
take_to (const MtArmController *self, MtTransform frame, GError **error)
{
  const MtScene *scene = self->revision;
  const MtPart *part = mt_scene_get_part (scene, self->held);

  if (mt_part_is_root (part))
    return mt_edit_place (scene, self->held, mt_placement_from_frame (frame), error);

  const MtSpringPull pull = { self->held, part->joint.pivot, frame, .lever = 1 };

  return mt_edit_drive_towards (
    scene, self->held, mt_joint_clamp (&part->joint, mt_compliant_aim_joint (scene, &pull)), error);
}

static gboolean
carry (MtArmController *self, MtTransform frame)
{
  const MtTransform shown = mt_scene_get_frame (self->revision, self->held);
  g_autoptr (GError) error = NULL;

  if (mt_transform_is_near (&shown, &frame, MT_SAVED_EPSILON))
    return TRUE;
  if (!mt_workbench_pose (self->workbench, take_to (self, frame, &error), &error, self))
    return FALSE;

  self->has_moved |= mt_workbench_get_revision (self->workbench) != self->revision;
  self->step = mt_workbench_get_last_step (self->workbench);
  return mt_scene_advance (&self->revision,
                           mt_scene_ref (mt_workbench_get_revision (self->workbench)));
}

static gboolean
on_frame (gpointer data)
{
  MtArmController *self = data;
  const MtHapticNews news = mt_haptic_loop_get_news (self->loop);
  const gboolean is_new_press = news.is_pressed && news.n_presses != self->n_presses;

  if (self->revision &&
      (is_disturbed (self) || !carry (self, news.frame) || !news.is_holding || is_new_press))
    let_go (self);
  if (is_new_press)
    take_hold (self);

  self->n_presses = news.n_presses;
  if (news.is_lost)
    self->lost (self->owner);
  return G_SOURCE_CONTINUE;
}

MtArmController *
mt_arm_controller_new (MtWorkbench *workbench, MtArm *arm, void (*lost) (gpointer owner),
                       gpointer owner)
{
  MtArmController *self = g_new (MtArmController, 1);

  *self = (MtArmController){ g_object_ref (workbench), mt_haptic_loop_new (arm), lost, owner,
                             .timer = g_timeout_add_full (G_PRIORITY_DEFAULT_IDLE, FRAME_MS,
                                                          on_frame, self, NULL) };
  return self;
}

void
mt_arm_controller_free (MtArmController *self)
{
  let_go (self);
  g_source_remove (self->timer);
  mt_haptic_loop_free (self->loop);
  g_object_unref (self->workbench);
  g_free (self);
}

void
mt_arm_controller_set_feel (MtArmController *self, gboolean has_weight, gboolean is_pulled)
{
  self->options.has_weight = has_weight;
  self->options.is_pulled = is_pulled;
}
