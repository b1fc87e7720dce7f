#include "editor/tools/gesture.h"

typedef struct {
  MtTool tool;
  MtDrag *drag;
} SelectTool;

static MtPartId
driven_part (const MtDrag *drag)
{
  return g_array_index (drag->parts, MtPartId, 0);
}

static gboolean
press (MtTool *tool, const MtPointer *pointer)
{
  SelectTool *self = (SelectTool *) tool;
  MtWorkbench *workbench = tool->context->workbench;
  const MtPick pick = mt_tool_pick (tool, pointer);

  /* In an exploded view, links are not where their joints are. */
  if (mt_tool_is_exploded (tool))
    return FALSE;

  self->drag = mt_drag_new_for_link (mt_workbench_get_revision (workbench), pick.part, pick.point);
  if (self->drag)
    mt_workbench_select (workbench, driven_part (self->drag));

  return self->drag != NULL;
}

static void
motion (MtTool *tool, const MtPointer *pointer)
{
  SelectTool *self = (SelectTool *) tool;

  if (self->drag)
    mt_gesture_follow (tool, self->drag, pointer);
}

static void
release (MtTool *tool)
{
  mt_gesture_commit (tool, &((SelectTool *) tool)->drag);
}

static gboolean
cancel (MtTool *tool)
{
  return mt_gesture_cancel (tool, &((SelectTool *) tool)->drag);
}

static void
refresh (MtTool *tool)
{
  mt_gesture_refresh (tool, &((SelectTool *) tool)->drag);
}

static char *
describe (MtTool *tool)
{
  const MtDrag *drag = ((SelectTool *) tool)->drag;

  if (!drag)
    return NULL;

  g_autofree char *amount = mt_gesture_describe_amount (drag);

  return g_strjoin (": ", mt_scene_get_part (drag->start, driven_part (drag))->joint.name, amount,
                    NULL);
}

static void
clear (MtTool *tool)
{
  g_clear_pointer (&((SelectTool *) tool)->drag, mt_drag_free);
}

MtTool *
mt_select_tool_new (const MtToolContext *context)
{
  static const MtToolClass klass = {
    .press = press,
    .motion = motion,
    .release = release,
    .cancel = cancel,
    .refresh = refresh,
    .describe = describe,
    .clear = clear,
  };
  SelectTool *self = g_new0 (SelectTool, 1);

  self->tool = (MtTool){ &klass, context };
  return &self->tool;
}
