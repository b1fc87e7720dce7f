#include "editor/panels/drive-panel.h"

#include "edit/joint.h"
#include "editor/widgets/number-field.h"

struct _MtDrivePanel {
  MtPanel parent_instance;

  MtNumberField *effort;
  MtNumberField *speed;
  MtNumberField *damping;
  MtNumberField *friction;
  GtkLabel *effort_unit;
  GtkLabel *speed_unit;
  GtkLabel *damping_unit;
  GtkLabel *friction_unit;
};

G_DEFINE_FINAL_TYPE (MtDrivePanel, mt_drive_panel, MT_TYPE_PANEL)

static void
refresh (MtPanel *panel)
{
  MtDrivePanel *self = MT_DRIVE_PANEL (panel);
  const MtPart *part = mt_workbench_get_active (mt_panel_get_workbench (self));

  if (!part)
    return;

  const MtJoint *joint = &part->joint;
  const gboolean turns = mt_joint_type_turns (joint->type);

  mt_number_field_set_value (self->effort, joint->effort);
  mt_number_field_set_value (self->speed, mt_joint_type_to_user (joint->type, joint->speed));
  mt_number_field_set_value (self->damping, joint->damping);
  mt_number_field_set_value (self->friction, joint->friction);

  gtk_label_set_label (self->effort_unit, turns ? "N·m" : "N");
  gtk_label_set_label (self->speed_unit, turns ? "°/s" : "mm/s");
  gtk_label_set_label (self->damping_unit, turns ? "N·m·s/rad" : "N·s/m");
  gtk_label_set_label (self->friction_unit, turns ? "N·m" : "N");
}

static void
on_number (MtDrivePanel *self, double value, MtNumberField *field)
{
  MtWorkbench *workbench = mt_panel_get_workbench (self);
  const MtPart *part = mt_workbench_get_active (workbench);
  g_autoptr (GError) error = NULL;

  if (!part)
    return;

  MtJointDrive drive = mt_joint_get_drive (&part->joint);

  if (field == self->effort)
    drive.effort = value;
  else if (field == self->speed)
    drive.speed = mt_joint_type_from_user (part->joint.type, value);
  else if (field == self->damping)
    drive.damping = value;
  else
    drive.friction = value;

  mt_workbench_commit (
    workbench, mt_edit_set_drive (mt_workbench_get_revision (workbench), part->id, drive, &error),
    &error, NULL);
}

static void
mt_drive_panel_class_init (MtDrivePanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  MT_PANEL_CLASS (klass)->refresh = refresh;

  g_type_ensure (MT_TYPE_NUMBER_FIELD);
  gtk_widget_class_set_template_from_resource (widget_class, MT_TEMPLATE ("drive-panel"));
  gtk_widget_class_bind_template_child (widget_class, MtDrivePanel, effort);
  gtk_widget_class_bind_template_child (widget_class, MtDrivePanel, speed);
  gtk_widget_class_bind_template_child (widget_class, MtDrivePanel, damping);
  gtk_widget_class_bind_template_child (widget_class, MtDrivePanel, friction);
  gtk_widget_class_bind_template_child (widget_class, MtDrivePanel, effort_unit);
  gtk_widget_class_bind_template_child (widget_class, MtDrivePanel, speed_unit);
  gtk_widget_class_bind_template_child (widget_class, MtDrivePanel, damping_unit);
  gtk_widget_class_bind_template_child (widget_class, MtDrivePanel, friction_unit);
  gtk_widget_class_bind_template_callback (widget_class, on_number);
}

static void
mt_drive_panel_init (MtDrivePanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));

  mt_number_field_set_quantity (self->effort, MT_QUANTITY_FACTOR);
  mt_number_field_set_quantity (self->speed, MT_QUANTITY_FACTOR);
  mt_number_field_set_quantity (self->damping, MT_QUANTITY_FACTOR);
  mt_number_field_set_quantity (self->friction, MT_QUANTITY_FACTOR);
}
