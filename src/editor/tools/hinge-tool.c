/* Makes a revolute joint from two parts and a round edge. */
#include "editor/state/editing.h"
#include "editor/tools/axis-picker.h"
#include "ops/recording.h"

typedef struct {
  MtTool tool;
  MtAxisPicker *picker;
} HingeTool;

static MtAxisPicker *
picker_of (MtTool *tool)
{
  return ((HingeTool *) tool)->picker;
}

static MtPartId
link_of (const MtTool *tool, MtPartId id)
{
  return id;
}

/* What @id is fixed to turns with it, as far as that does not carry @parent. */
static const MtPart *
find_turning_part (const MtScene *scene, MtPartId id, MtPartId parent)
{
  const MtPart *part = mt_scene_get_part (scene, id);

  while (!mt_part_is_root (part) && !mt_part_moves (part) &&
         !mt_scene_is_carried_by (scene, parent, part->joint.parent))
    part = mt_scene_get_part (scene, part->joint.parent);

  return part;
}

/* The second part turns, unless it carries the first. */
static void
join (MtWorkbench *workbench, const MtPickedAxis *picked)
{
  const MtScene *scene = mt_workbench_get_revision (workbench);
  const gboolean is_reversed = mt_scene_is_carried_by (scene, picked->links[0], picked->links[1]);
  const MtPartId parent = picked->links[is_reversed];
  const MtPart *child = find_turning_part (scene, picked->links[!is_reversed], parent);
  const MtPartId id = child->id;
  MtJointSpec spec = mt_part_is_root (child)
                       ? mt_joint_spec_default (scene, id, parent, MT_JOINT_REVOLUTE)
                       : mt_joint_spec_current (scene, id);
  g_autoptr (MtScript) script = mt_script_new ();

  if (!mt_joint_type_turns (spec.type))
    mt_joint_spec_set_type (&spec, MT_JOINT_REVOLUTE);
  spec.parent = parent;
  spec.line = picked->line;

  mt_record_joint (script, scene, id, spec);
  if (mt_part_is_root (child))
    mt_script_extend (script, scene, "--reframe");

  if (mt_workbench_announce (workbench, script))
    mt_workbench_select (workbench, MT_NO_PART);
}

static gboolean
click (MtTool *tool, const MtPointer *pointer)
{
  MtPickedAxis picked;

  if (mt_axis_picker_click (picker_of (tool), pointer, &picked))
    join (tool->context->workbench, &picked);
  return TRUE;
}

static gboolean
hover (MtTool *tool, const MtPointer *pointer)
{
  mt_axis_picker_hover (picker_of (tool), pointer);
  return FALSE;
}

static void
draw (MtTool *tool, MtDrawing *drawing)
{
  mt_axis_picker_draw (picker_of (tool), drawing);
}

static char *
describe (MtTool *tool)
{
  return mt_axis_picker_describe (picker_of (tool));
}

static void
clear (MtTool *tool)
{
  mt_axis_picker_free (picker_of (tool));
}

MtTool *
mt_hinge_tool_new (const MtToolContext *context)
{
  static const MtToolClass klass = {
    .click = click, .hover = hover, .draw = draw, .describe = describe, .clear = clear
  };
  HingeTool *self = g_new0 (HingeTool, 1);

  self->tool = (MtTool){ &klass, context };
  self->picker = mt_axis_picker_new (&self->tool, link_of);
  return &self->tool;
}
