#include "editor/tools/gesture.h"

#include "base/error.h"
#include "base/number.h"
#include "editor/state/editing.h"
#include "ops/recording.h"

MtPick
mt_tool_pick (const MtTool *tool, const MtPointer *pointer)
{
  MtWorkbench *workbench = tool->context->workbench;

  return mt_view_pick (mt_workbench_get_view (workbench), mt_workbench_get_scene (workbench),
                       pointer->ray);
}

gboolean
mt_tool_is_exploded (const MtTool *tool)
{
  return mt_view_displaces (mt_workbench_get_view (tool->context->workbench));
}

static void
show (const MtTool *tool, const MtDrag *drag)
{
  g_autoptr (MtScene) scene = mt_drag_apply (drag, NULL);

  if (scene)
    mt_document_preview (mt_workbench_get_document (tool->context->workbench), scene);
}

void
mt_gesture_preview (const MtTool *tool, MtDrag *drag)
{
  MtPathRecorder *recorder = mt_workbench_get_recorder (tool->context->workbench);

  if (recorder->is_solid || drag->is_guided) {
    g_auto (MtGuidedMove) guided = mt_drag_guide (drag);

    mt_path_recorder_note (recorder, MT_BY_POINTER, drag->start, drag->parts, &guided);
  }

  show (tool, drag);
}

static void
end_preview (const MtTool *tool)
{
  MtWorkbench *workbench = tool->context->workbench;

  mt_path_recorder_let_go (mt_workbench_get_recorder (workbench), MT_BY_POINTER);
  mt_path_recorder_follow (mt_workbench_get_recorder (workbench),
                           mt_workbench_get_revision (workbench));
  mt_document_preview (mt_workbench_get_document (workbench), NULL);
}

/* Even a free drag moves in steps, finer than a pixel, so that it ends on a tidy number. */
static double
choose_step (const MtTool *tool, const MtDrag *drag, gboolean snap)
{
  const double pixel = mt_camera_pixel_size (tool->context->camera, drag->handle.grip);

  if (mt_drag_turns (drag))
    return mt_radians (snap ? 15 : 0.1);
  if (mt_drag_scales (drag))
    return snap ? 0.1 : 0.001;

  return pow (10, floor (log10 (snap ? 40 * pixel : pixel)));
}

void
mt_gesture_follow (const MtTool *tool, MtDrag *drag, const MtPointer *pointer)
{
  const gboolean snap = tool->context->snap != ((pointer->modifiers & GDK_CONTROL_MASK) != 0);
  const MtDrag before = *drag;

  mt_drag_follow (drag, pointer->ray, choose_step (tool, drag, snap));
  if (drag->amount != before.amount || drag->second_amount != before.second_amount)
    mt_gesture_preview (tool, drag);
}

gboolean
mt_gesture_commit (const MtTool *tool, MtDrag **drag)
{
  MtWorkbench *workbench = tool->context->workbench;
  g_autoptr (MtDrag) ended = g_steal_pointer (drag);
  g_autoptr (MtScript) script = mt_script_new ();
  g_autoptr (GError) error = NULL;

  if (!ended)
    return FALSE;

  if (mt_drag_has_moved (ended) && !mt_record_drag (script, ended, &error))
    mt_workbench_tell (workbench, "%s", error->message);
  mt_workbench_run (workbench, script, NULL);
  end_preview (tool);

  return TRUE;
}

gboolean
mt_gesture_cancel (const MtTool *tool, MtDrag **drag)
{
  if (!*drag)
    return FALSE;

  g_clear_pointer (drag, mt_drag_free);
  end_preview (tool);
  return TRUE;
}

void
mt_gesture_refresh (const MtTool *tool, MtDrag **drag)
{
  const MtScene *revision = mt_workbench_get_revision (tool->context->workbench);

  if (!*drag || (*drag)->start == revision)
    return;

  if (mt_drag_rebase (*drag, revision))
    show (tool, *drag);
  else
    mt_gesture_cancel (tool, drag);
}

/* How far a drag has got, which for solid parts may be less than its amounts. */
static double
measure (const MtDrag *drag)
{
  if (!drag->is_guided)
    return drag->handle.kind == MT_DRAG_ACROSS ? hypot (drag->amount, drag->second_amount)
                                               : drag->amount;
  if (drag->handle.kind == MT_DRAG_JOINT)
    return drag->reached_value;

  const MtVec3 *axes = drag->handle.frame.axes;
  const MtAxis axis = drag->handle.axis;
  const MtVec3 spoke = mt_transform_direction (&drag->reached, axes[(axis + 1) % 3]);

  if (drag->handle.kind == MT_DRAG_AROUND)
    return drag->amount + remainder (atan2 (mt_vec3_dot (spoke, axes[(axis + 2) % 3]),
                                            mt_vec3_dot (spoke, axes[(axis + 1) % 3])) -
                                       drag->amount,
                                     2 * G_PI);

  return drag->handle.kind == MT_DRAG_ALONG ? mt_vec3_dot (drag->reached.origin, axes[axis])
                                            : mt_vec3_length (drag->reached.origin);
}

char *
mt_gesture_describe_amount (const MtDrag *drag)
{
  if (mt_drag_turns (drag))
    return g_strconcat (mt_number_rounded (mt_degrees (measure (drag)), 3).text, "°", NULL);
  if (mt_drag_scales (drag))
    return g_strconcat ("× ", mt_number (drag->amount).text, NULL);

  return g_strdup_printf (_ ("%s mm"), mt_number_rounded (measure (drag), 3).text);
}
