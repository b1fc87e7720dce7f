/* Leaves clicks to the task in the sidebar, and shows which feature a click would mean. */
#include "editor/tools/glance.h"

typedef struct {
  MtTool tool;
  MtGlance *glance;
} PickTool;

static gboolean
hover (MtTool *tool, const MtPointer *pointer)
{
  mt_glance_hover (((PickTool *) tool)->glance, pointer);
  return FALSE;
}

static void
draw (MtTool *tool, MtDrawing *drawing)
{
  mt_glance_draw (((PickTool *) tool)->glance, drawing);
}

static char *
describe (MtTool *tool)
{
  return mt_glance_describe (((PickTool *) tool)->glance, NULL);
}

static void
clear (MtTool *tool)
{
  mt_glance_free (((PickTool *) tool)->glance);
}

MtTool *
mt_pick_tool_new (const MtToolContext *context)
{
  static const MtToolClass klass = {
    .hover = hover, .draw = draw, .describe = describe, .clear = clear
  };
  PickTool *self = g_new0 (PickTool, 1);

  self->tool = (MtTool){ &klass, context };
  self->glance = mt_glance_new (&self->tool);
  return &self->tool;
}
