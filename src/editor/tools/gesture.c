#include "editor/tools/gesture.h"

#include "base/error.h"
#include "base/number.h"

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
  return mt_workbench_get_view (tool->context->workbench)->explosion > 0;
}

void
mt_gesture_preview (const MtTool *tool, const MtDrag *drag)
{
  g_autoptr (MtScene) scene = mt_drag_apply (drag, NULL);

  if (scene)
    mt_document_preview (mt_workbench_get_document (tool->context->workbench), scene);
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
  g_autoptr (GError) error = NULL;

  if (!ended)
    return FALSE;

  if (mt_drag_has_moved (ended))
    mt_workbench_commit (workbench, mt_drag_apply (ended, &error), &error, NULL);
  mt_document_preview (mt_workbench_get_document (workbench), NULL);

  return TRUE;
}

gboolean
mt_gesture_cancel (const MtTool *tool, MtDrag **drag)
{
  if (!*drag)
    return FALSE;

  g_clear_pointer (drag, mt_drag_free);
  mt_document_preview (mt_workbench_get_document (tool->context->workbench), NULL);
  return TRUE;
}

void
mt_gesture_refresh (const MtTool *tool, MtDrag **drag)
{
  if (*drag && (*drag)->start != mt_workbench_get_revision (tool->context->workbench))
    mt_gesture_cancel (tool, drag);
}

char *
mt_gesture_describe_amount (const MtDrag *drag)
{
  if (mt_drag_turns (drag))
    return g_strconcat (mt_number (mt_degrees (drag->amount)).text, "°", NULL);
  if (mt_drag_scales (drag))
    return g_strconcat ("× ", mt_number (drag->amount).text, NULL);

  const double distance =
    drag->handle.kind == MT_DRAG_ACROSS ? hypot (drag->amount, drag->second_amount) : drag->amount;

  return g_strdup_printf (_ ("%s mm"), mt_number_rounded (distance, 3).text);
}
