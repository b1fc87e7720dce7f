#include "editor/panels/status-bar.h"

#include "editor/state/editing.h"
#include "editor/widgets/number-field.h"

struct _MtStatusBar {
  MtPanel parent_instance;

  GtkWidget *light;
  GtkLabel *status;
  MtNumberField *threshold;
};

G_DEFINE_FINAL_TYPE (MtStatusBar, mt_status_bar, MT_TYPE_PANEL)

static char *
describe_scene (const MtScene *scene)
{
  const guint parts = mt_scene_count_parts (scene);
  guint joints = 0;

  for (guint i = 0; i < parts; i++)
    joints += mt_part_is_driven (mt_scene_part_at (scene, i));

  g_autofree char *first =
    g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%u part", "%u parts", parts), parts);
  g_autofree char *second = g_strdup_printf (
    g_dngettext (GETTEXT_PACKAGE, "%u moving joint", "%u moving joints", joints), joints);

  return g_strjoin (" · ", first, second, NULL);
}

static void
refresh (MtPanel *panel)
{
  MtStatusBar *self = MT_STATUS_BAR (panel);
  MtWorkbench *workbench = mt_panel_get_workbench (self);
  const MtScene *scene = mt_workbench_get_scene (workbench);
  MtContactState state = MT_CONTACT_CLEAR;
  g_autofree char *contact = mt_workbench_describe_contact (workbench, &state);
  g_autofree char *text = contact ? g_strdup (contact) : describe_scene (scene);

  gtk_widget_set_visible (self->light, contact != NULL);
  gtk_widget_set_css_classes (
    self->light, (const char *[]){ "state-light", mt_contact_state_name (state), NULL });
  gtk_label_set_label (self->status, text);
  mt_number_field_set_value (self->threshold, mt_scene_get_settings (scene).threshold);
}

static void
on_threshold (MtStatusBar *self, double threshold)
{
  mt_workbench_do (mt_panel_get_workbench (self), "settings --threshold=%f", threshold);
}

static void
mt_status_bar_class_init (MtStatusBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  MT_PANEL_CLASS (klass)->refresh = refresh;

  gtk_widget_class_set_template_from_resource (widget_class, MT_TEMPLATE ("status-bar"));
  gtk_widget_class_bind_template_child (widget_class, MtStatusBar, light);
  gtk_widget_class_bind_template_child (widget_class, MtStatusBar, status);
  gtk_widget_class_bind_template_child (widget_class, MtStatusBar, threshold);
  gtk_widget_class_bind_template_callback (widget_class, on_threshold);
}

static void
mt_status_bar_init (MtStatusBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
