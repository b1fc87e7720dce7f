#include "editor/panels/view-panel.h"

struct _MtViewPanel {
  MtPanel parent_instance;

  GtkSwitch *section;
  GtkToggleButton *x;
  GtkToggleButton *y;
  GtkToggleButton *flip;
  GtkRange *share;
  GtkRange *explosion;
};

G_DEFINE_FINAL_TYPE (MtViewPanel, mt_view_panel, MT_TYPE_PANEL)

/* Nothing else sets these, so the widgets lead and the view follows. */
static void
on_changed (MtViewPanel *self)
{
  if (mt_panel_is_refreshing (self))
    return;

  MtView *view = mt_workbench_get_view (mt_panel_get_workbench (self));

  const gboolean exploding = view->explosion != gtk_range_get_value (self->explosion);

  view->explosion = gtk_range_get_value (self->explosion);
  view->section = (MtSection){
    .shown = gtk_switch_get_active (self->section),
    .axis = MT_AXIS_Z,
    .share = gtk_range_get_value (self->share),
    .flipped = gtk_toggle_button_get_active (self->flip),
  };

  if (gtk_toggle_button_get_active (self->x))
    view->section.axis = MT_AXIS_X;
  if (gtk_toggle_button_get_active (self->y))
    view->section.axis = MT_AXIS_Y;

  if (exploding)
    mt_workbench_fit (mt_panel_get_workbench (self), TRUE);
  mt_workbench_notify (mt_panel_get_workbench (self));
}

static void
mt_view_panel_class_init (MtViewPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class, MT_TEMPLATE ("view-panel"));
  gtk_widget_class_bind_template_child (widget_class, MtViewPanel, section);
  gtk_widget_class_bind_template_child (widget_class, MtViewPanel, x);
  gtk_widget_class_bind_template_child (widget_class, MtViewPanel, y);
  gtk_widget_class_bind_template_child (widget_class, MtViewPanel, flip);
  gtk_widget_class_bind_template_child (widget_class, MtViewPanel, share);
  gtk_widget_class_bind_template_child (widget_class, MtViewPanel, explosion);
  gtk_widget_class_bind_template_callback (widget_class, on_changed);
}

static void
mt_view_panel_init (MtViewPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
