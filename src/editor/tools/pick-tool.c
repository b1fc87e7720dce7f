/* Leaves clicks to the task in the sidebar, and shows which feature a click would mean. */
#include "editor/tools/hover-highlight.h"

typedef struct {
  MtTool tool;
  MtHoverHighlight *highlight;
} PickTool;

static gboolean
hover (MtTool *tool, const MtPointer *pointer)
{
  mt_hover_highlight_hover (((PickTool *) tool)->highlight, pointer);
  return FALSE;
}

static void
draw (MtTool *tool, MtDrawing *drawing)
{
  mt_hover_highlight_draw (((PickTool *) tool)->highlight, drawing);
}

static char *
describe (MtTool *tool)
{
  return mt_hover_highlight_describe (((PickTool *) tool)->highlight, NULL);
}

static void
clear (MtTool *tool)
{
  mt_hover_highlight_free (((PickTool *) tool)->highlight);
}

MtTool *
mt_pick_tool_new (const MtToolContext *context)
{
  static const MtToolClass klass = {
    .hover = hover, .draw = draw, .describe = describe, .clear = clear
  };
  PickTool *self = g_new0 (PickTool, 1);

  self->tool = (MtTool){ &klass, context };
  self->highlight = mt_hover_highlight_new (&self->tool);
  return &self->tool;
}
