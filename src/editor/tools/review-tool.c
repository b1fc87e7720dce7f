/* Shows the joints of a proposal, tells which is pointed at, and picks an axis when one is wanted.
 */
#include "base/error.h"
#include "editor/jobs/articulating.h"
#include "editor/tools/axis-picker.h"
#include "render/proposal-view.h"

typedef struct {
  MtTool tool;
  MtAxisPicker *picker;
  guint pointed; /* From here, rather than from the list. */
} ReviewTool;

static MtReview *
review_of (const MtTool *tool)
{
  return mt_workbench_get_review (tool->context->workbench);
}

static const MtProposal *
proposal_of (const MtTool *tool)
{
  return mt_review_get_proposal (review_of (tool));
}

static MtPartId
link_of (const MtTool *tool, MtPartId id)
{
  const guint link = mt_proposal_find_link (proposal_of (tool), id);

  return link != MT_NO_LINK
           ? g_array_index (mt_proposal_get_link (proposal_of (tool), link)->parts, MtPartId, 0)
           : MT_NO_PART;
}

static gboolean
click (MtTool *tool, const MtPointer *pointer)
{
  MtPickedAxis picked;

  if (!review_of (tool)->wants_axis)
    return FALSE;

  if (mt_axis_picker_click (((ReviewTool *) tool)->picker, pointer, &picked))
    mt_articulating_correct (
      tool->context->widget, tool->context->workbench,
      (MtCorrection){ MT_CORRECT_JOIN, mt_proposal_find_link (proposal_of (tool), picked.links[0]),
                      mt_proposal_find_link (proposal_of (tool), picked.links[1]), picked.line });
  return TRUE;
}

static gboolean
hover (MtTool *tool, const MtPointer *pointer)
{
  ReviewTool *self = (ReviewTool *) tool;
  MtReview *review = review_of (tool);
  const guint before = self->pointed;

  self->pointed =
    proposal_of (tool) && !review->wants_axis
      ? mt_proposal_view_pick (proposal_of (tool), tool->context->camera, pointer->pixel)
      : 0;

  /* Links must stand still to be picked, even while the keyboard is on a row. */
  if (self->pointed != before || (review->wants_axis && review->pointed != 0)) {
    review->pointed = self->pointed;
    mt_workbench_notify (tool->context->workbench);
  }

  if (review->wants_axis)
    mt_axis_picker_hover (self->picker, pointer);
  return FALSE;
}

static gboolean
cancel (MtTool *tool)
{
  MtWorkbench *workbench = tool->context->workbench;

  if (!review_of (tool)->wants_axis && !mt_workbench_get_active (workbench))
    return FALSE;

  review_of (tool)->wants_axis = FALSE;
  mt_workbench_select (workbench, MT_NO_PART);
  mt_workbench_notify (workbench);
  return TRUE;
}

static void
draw (MtTool *tool, MtDrawing *drawing)
{
  if (review_of (tool)->wants_axis)
    mt_axis_picker_draw (((ReviewTool *) tool)->picker, drawing);
  else if (proposal_of (tool))
    mt_proposal_view_draw (proposal_of (tool), review_of (tool)->pointed, tool->context->camera,
                           drawing);
}

static char *
describe (MtTool *tool)
{
  const MtReview *review = review_of (tool);

  if (review->wants_axis)
    return mt_axis_picker_describe (((ReviewTool *) tool)->picker);
  if (review->pointed == 0)
    return g_strdup (
      _ ("Point at a joint to see it move. Click a body to move it to another link"));

  const MtProposedJoint *joint = mt_proposal_get_joint (proposal_of (tool), review->pointed - 1);

  return g_strjoin (": ", joint->name, mt_proposed_joint_get_chosen (joint)->evidence, NULL);
}

static void
clear (MtTool *tool)
{
  mt_axis_picker_free (((ReviewTool *) tool)->picker);
}

MtTool *
mt_review_tool_new (const MtToolContext *context)
{
  static const MtToolClass klass = { .cancel = cancel,
                                     .click = click,
                                     .hover = hover,
                                     .draw = draw,
                                     .describe = describe,
                                     .clear = clear };
  ReviewTool *self = g_new0 (ReviewTool, 1);

  self->tool = (MtTool){ &klass, context };
  self->picker = mt_axis_picker_new (&self->tool, link_of);
  return &self->tool;
}
