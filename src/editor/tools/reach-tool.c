/* Drags the tip across the view, and the arm follows. Other links are dragged as in Select. */
#include "base/error.h"
#include "editor/state/editing.h"
#include "editor/tools/tool.h"
#include "render/overlays.h"

/* In pixels. */
#define HANDLE_SIZE 16
#define HANDLE_REACH 14

typedef struct {
  MtTool tool;
  MtTool *select;

  MtScene *start; /* NULL unless the tip is held. */
  MtGoal goal;    /* As the drag began. */

  char *remark;
  gboolean is_singular;
} ReachTool;

static MtPartId
get_tip (const MtTool *tool)
{
  MtWorkbench *workbench = tool->context->workbench;

  return mt_analysis_state_get_spec (mt_workbench_get_analysis (workbench),
                                     mt_workbench_get_scene (workbench))
    .tip;
}

static MtTransform
get_tip_frame (const MtTool *tool)
{
  return mt_scene_get_frame (mt_workbench_get_scene (tool->context->workbench), get_tip (tool));
}

static gboolean
press (MtTool *tool, const MtPointer *pointer)
{
  ReachTool *self = (ReachTool *) tool;
  MtWorkbench *workbench = tool->context->workbench;
  const MtTransform tip = get_tip_frame (tool);
  const MtPixel pixel = mt_camera_project (tool->context->camera, tip.origin);

  if (get_tip (tool) == MT_NO_PART || mt_tool_is_exploded (tool) ||
      hypot (pixel.x - pointer->pixel.x, pixel.y - pointer->pixel.y) > HANDLE_REACH)
    return self->select->klass->press (self->select, pointer);

  self->start = mt_scene_ref (mt_workbench_get_revision (workbench));
  self->goal =
    (MtGoal){ mt_workbench_get_analysis (workbench)->holds_turn ? MT_AIM_FRAME : MT_AIM_POSITION,
              tip };
  return TRUE;
}

/* The tip keeps its distance from the viewer. A planar arm's stays in its plane instead. */
static MtVec3
find_goal (const ReachTool *self, MtRobotState *state, MtRay ray)
{
  const MtVec3 sight = mt_camera_frame (self->tool.context->camera).axes[MT_AXIS_Z];
  const MtVec3 plane = mt_robot_state_find_plane (state);
  const MtVec3 normal = fabs (mt_vec3_dot (plane, sight)) > 0.15 ? plane : sight;
  const double distance = mt_vec3_dot (mt_vec3_sub (self->goal.frame.origin, ray.origin), normal) /
                          mt_vec3_dot (ray.direction, normal);

  return isfinite (distance) && distance > 0 ? mt_vec3_step (ray.origin, ray.direction, distance)
                                             : get_tip_frame (&self->tool).origin;
}

static void
motion (MtTool *tool, const MtPointer *pointer)
{
  ReachTool *self = (ReachTool *) tool;
  MtWorkbench *workbench = tool->context->workbench;
  MtAnalysisState *analysis = mt_workbench_get_analysis (workbench);
  g_autoptr (MtJointGroup) arm =
    self->start ? mt_analysis_state_make_arm (analysis, mt_workbench_get_scene (workbench), NULL)
                : NULL;

  if (!arm) {
    self->select->klass->motion (self->select, pointer);
    return;
  }

  g_autoptr (MtRobotState) state = mt_robot_state_new (arm);
  g_autofree double *pose = g_memdup2 (arm->saved, arm->n_joints * sizeof (double));
  MtGoal goal = self->goal;

  goal.frame.origin = find_goal (self, state, pointer->ray);

  const MtMiss miss = mt_ik_follow (state, &goal, pose);
  g_autoptr (MtScene) posed = mt_joint_group_take_pose (arm, arm->tree->scene, pose, NULL);

  if (posed) {
    mt_analysis_state_note_result (analysis, posed, &goal, miss);
    mt_document_preview (mt_workbench_get_document (workbench), posed);
  }
}

static gboolean
cancel (MtTool *tool)
{
  ReachTool *self = (ReachTool *) tool;

  if (!self->start)
    return self->select->klass->cancel (self->select);

  g_clear_pointer (&self->start, mt_scene_unref);
  mt_document_preview (mt_workbench_get_document (tool->context->workbench), NULL);
  return TRUE;
}

static void
release (MtTool *tool)
{
  ReachTool *self = (ReachTool *) tool;
  MtWorkbench *workbench = tool->context->workbench;
  MtAnalysisState *analysis = mt_workbench_get_analysis (workbench);
  const gboolean has_missed = analysis->missed == mt_workbench_get_scene (workbench);

  if (self->start &&
      mt_workbench_pose (workbench, mt_scene_ref (mt_workbench_get_scene (workbench)), NULL,
                         NULL) &&
      has_missed) {
    mt_scene_advance (&analysis->missed, mt_scene_ref (mt_workbench_get_revision (workbench)));
    mt_workbench_notify (workbench);
  }

  self->select->klass->release (self->select);
  cancel (tool);
}

static void
refresh (MtTool *tool)
{
  ReachTool *self = (ReachTool *) tool;
  MtWorkbench *workbench = tool->context->workbench;

  self->select->klass->refresh (self->select);
  if (self->start && self->start != mt_workbench_get_revision (workbench))
    cancel (tool);

  g_free (self->remark);
  self->remark = mt_analysis_state_describe (
    mt_workbench_get_analysis (workbench), mt_workbench_get_scene (workbench), &self->is_singular);
}

static void
draw (MtTool *tool, MtDrawing *drawing)
{
  const ReachTool *self = (ReachTool *) tool;
  const MtAnalysisState *analysis = mt_workbench_get_analysis (tool->context->workbench);
  const MtVec3 tip = get_tip_frame (tool).origin;

  if (get_tip (tool) == MT_NO_PART || mt_tool_is_exploded (tool))
    return;

  if (analysis->missed == mt_workbench_get_scene (tool->context->workbench))
    mt_overlay_add_gap (drawing, (MtGap){ .points = { tip, analysis->goal.frame.origin } },
                        MT_COLOUR_COLLIDING);

  mt_drawing_add_dot (drawing, (MtPen){ { 255, 255, 255, 255 }, HANDLE_SIZE + 4, MT_LAYER_ON_TOP },
                      tip);
  mt_drawing_add_dot (
    drawing,
    (MtPen){ self->is_singular ? MT_COLOUR_NEAR : MT_COLOUR_GUIDE, HANDLE_SIZE, MT_LAYER_ON_TOP },
    tip);
}

static char *
describe (MtTool *tool)
{
  const ReachTool *self = (ReachTool *) tool;
  char *joint = self->select->klass->describe (self->select);

  if (joint || get_tip (tool) == MT_NO_PART)
    return joint;

  return g_strdup (self->remark || self->start
                     ? self->remark
                     : _ ("Drag the dot at the tip, and the arm follows"));
}

static void
clear (MtTool *tool)
{
  ReachTool *self = (ReachTool *) tool;

  self->select->klass->clear (self->select);
  g_free (self->select);
  g_clear_pointer (&self->start, mt_scene_unref);
  g_free (self->remark);
}

MtTool *
mt_reach_tool_new (const MtToolContext *context)
{
  static const MtToolClass klass = {
    .press = press,
    .motion = motion,
    .release = release,
    .cancel = cancel,
    .refresh = refresh,
    .draw = draw,
    .describe = describe,
    .clear = clear,
  };
  ReachTool *self = g_new0 (ReachTool, 1);

  self->tool = (MtTool){ &klass, context };
  self->select = mt_select_tool_new (context);
  return &self->tool;
}
