#include "editor/panels/force-panel.h"

#include "editor/tools/arm-controller.h"

struct _MtForcePanel {
  MtPanel parent_instance;

  GtkSwitch *power;
  GtkCheckButton *weight;
  GtkCheckButton *pull;

  MtArmController *controller;
};

G_DEFINE_FINAL_TYPE (MtForcePanel, mt_force_panel, MT_TYPE_PANEL)

static void
on_lost (gpointer self)
{
  mt_workbench_tell (mt_panel_get_workbench (self), "%s", _ ("The force-feedback arm has gone."));
  gtk_switch_set_active (MT_FORCE_PANEL (self)->power, FALSE);
}

static void
on_changed (MtForcePanel *self)
{
  g_autoptr (GError) error = NULL;
  MtArm *arm = gtk_switch_get_active (self->power) && !self->controller
                 ? mt_force_dimension_open (&error)
                 : NULL;

  if (arm)
    self->controller = mt_arm_controller_new (mt_panel_get_workbench (self), arm, on_lost, self);
  if (error) {
    mt_workbench_tell (mt_panel_get_workbench (self), "%s", error->message);
    gtk_switch_set_active (self->power, FALSE);
  }

  if (!gtk_switch_get_active (self->power))
    g_clear_pointer (&self->controller, mt_arm_controller_free);
  if (self->controller)
    mt_arm_controller_set_feel (self->controller, gtk_check_button_get_active (self->weight),
                                gtk_check_button_get_active (self->pull));
}

static void
mt_force_panel_dispose (GObject *object)
{
  g_clear_pointer (&MT_FORCE_PANEL (object)->controller, mt_arm_controller_free);

  G_OBJECT_CLASS (mt_force_panel_parent_class)->dispose (object);
}

static void
mt_force_panel_class_init (MtForcePanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = mt_force_panel_dispose;

  gtk_widget_class_set_template_from_resource (widget_class, MT_TEMPLATE ("force-panel"));
  gtk_widget_class_bind_template_child (widget_class, MtForcePanel, power);
  gtk_widget_class_bind_template_child (widget_class, MtForcePanel, weight);
  gtk_widget_class_bind_template_child (widget_class, MtForcePanel, pull);
  gtk_widget_class_bind_template_callback (widget_class, on_changed);
}

static void
mt_force_panel_init (MtForcePanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
