#include "editor/panels/reach-panel.h"

#include "editor/panels/arm-panel.h"
#include "editor/panels/tip-panel.h"
#include "editor/panels/torque-panel.h"
#include "editor/panels/workspace-panel.h"
#include "editor/widgets/part-chooser.h"

struct _MtReachPanel {
  MtPanel parent_instance;

  GtkStack *stack;
  MtPartChooser *tip;
  AdwBin *workspace;
  AdwBin *arm;
  AdwBin *numbers;
  AdwBin *torques;
};

G_DEFINE_FINAL_TYPE (MtReachPanel, mt_reach_panel, MT_TYPE_PANEL)

static void
refresh (MtPanel *panel)
{
  MtReachPanel *self = MT_REACH_PANEL (panel);
  MtWorkbench *workbench = mt_panel_get_workbench (self);
  const MtScene *scene = mt_workbench_get_revision (workbench);
  const gboolean has_joints = mt_joint_group_guess_tip (scene) != MT_NO_PART;

  gtk_stack_set_visible_child_name (self->stack, has_joints ? "reach" : "nothing");
  mt_part_chooser_show (
    self->tip, scene, MT_NO_PART,
    mt_analysis_state_get_spec (mt_workbench_get_analysis (workbench), scene).tip);
}

static void
on_tip (MtReachPanel *self)
{
  mt_workbench_get_analysis (mt_panel_get_workbench (self))->tip =
    mt_part_chooser_get_chosen (self->tip);
  mt_workbench_notify (mt_panel_get_workbench (self));
}

static void
on_use_selection (MtReachPanel *self)
{
  MtWorkbench *workbench = mt_panel_get_workbench (self);

  if (!mt_workbench_get_active (workbench)) {
    mt_workbench_tell (workbench, "%s", _ ("First select the part whose origin is the tip."));
    return;
  }

  mt_workbench_get_analysis (workbench)->tip = mt_workbench_get_active (workbench)->id;
  mt_workbench_select (workbench, MT_NO_PART);
}

static void
mt_reach_panel_constructed (GObject *object)
{
  MtReachPanel *self = MT_REACH_PANEL (object);

  G_OBJECT_CLASS (mt_reach_panel_parent_class)->constructed (object);

  mt_panel_nest (self, self->workspace, MT_TYPE_WORKSPACE_PANEL);
  mt_panel_nest (self, self->arm, MT_TYPE_ARM_PANEL);
  mt_panel_nest (self, self->numbers, MT_TYPE_TIP_PANEL);
  mt_panel_nest (self, self->torques, MT_TYPE_TORQUE_PANEL);
}

static void
mt_reach_panel_class_init (MtReachPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->constructed = mt_reach_panel_constructed;
  MT_PANEL_CLASS (klass)->refresh = refresh;

  gtk_widget_class_set_template_from_resource (widget_class, MT_TEMPLATE ("reach-panel"));
  gtk_widget_class_bind_template_child (widget_class, MtReachPanel, stack);
  gtk_widget_class_bind_template_child (widget_class, MtReachPanel, tip);
  gtk_widget_class_bind_template_child (widget_class, MtReachPanel, workspace);
  gtk_widget_class_bind_template_child (widget_class, MtReachPanel, arm);
  gtk_widget_class_bind_template_child (widget_class, MtReachPanel, numbers);
  gtk_widget_class_bind_template_child (widget_class, MtReachPanel, torques);
  gtk_widget_class_bind_template_callback (widget_class, on_tip);
  gtk_widget_class_bind_template_callback (widget_class, on_use_selection);
}

static void
mt_reach_panel_init (MtReachPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  mt_part_chooser_set_title (self->tip, _ ("Tip"));
}
