#include "editor/panels/poses-panel.h"

#include "editor/state/editing.h"
#include "editor/widgets/accessible.h"
#include "model/poses.h"

struct _MtPosesPanel {
  MtPanel parent_instance;

  GtkListBox *list;
  GtkEditable *name;

  char *listed; /* The names in the list, a line each. */
};

G_DEFINE_FINAL_TYPE (MtPosesPanel, mt_poses_panel, MT_TYPE_PANEL)

static GtkWidget *
row_new (const char *name)
{
  GtkWidget *row = g_object_new (ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "activatable", TRUE,
                                 "title-lines", 1, NULL);
  GtkWidget *forget = g_object_new (GTK_TYPE_BUTTON, "icon-name", "user-trash-symbolic", "valign",
                                    GTK_ALIGN_CENTER, "has-frame", FALSE, NULL);
  g_autofree char *forget_name = g_strdup_printf (_ ("Forget “%s”"), name);

  adw_preferences_row_set_title (ADW_PREFERENCES_ROW (row), name);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (row), "s", name);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (row), "edit.take-pose");

  gtk_actionable_set_action_target (GTK_ACTIONABLE (forget), "s", name);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (forget), "edit.forget-pose");
  gtk_widget_set_tooltip_text (forget, forget_name);
  mt_accessible_name (forget, forget_name);
  adw_action_row_add_suffix (ADW_ACTION_ROW (row), forget);

  return row;
}

static void
refresh (MtPanel *panel)
{
  MtPosesPanel *self = MT_POSES_PANEL (panel);
  const MtScene *scene = mt_workbench_get_revision (mt_panel_get_workbench (self));
  g_autoptr (GString) names = g_string_new (NULL);

  for (guint i = 0; i < mt_scene_count_poses (scene); i++)
    g_string_append_printf (names, "%s\n", mt_scene_pose_name (scene, i));

  if (g_strcmp0 (names->str, self->listed) == 0)
    return;

  g_free (self->listed);
  self->listed = g_strdup (names->str);

  /* If the focus went with a row, no key would reach the window any more. */
  if (gtk_widget_get_focus_child (GTK_WIDGET (self->list)))
    gtk_widget_grab_focus (GTK_WIDGET (self->name));

  while (gtk_list_box_get_row_at_index (self->list, 0))
    gtk_list_box_remove (self->list, GTK_WIDGET (gtk_list_box_get_row_at_index (self->list, 0)));
  for (guint i = 0; i < mt_scene_count_poses (scene); i++)
    gtk_list_box_append (self->list, row_new (mt_scene_pose_name (scene, i)));

  gtk_widget_set_visible (GTK_WIDGET (self->list), names->len > 0);
}

static void
on_keep (MtPosesPanel *self)
{
  MtWorkbench *workbench = mt_panel_get_workbench (self);
  const MtScene *scene = mt_workbench_get_revision (workbench);
  g_autofree char *name = g_strstrip (g_strdup (gtk_editable_get_text (self->name)));

  for (guint number = 1;
       !*name || (!*gtk_editable_get_text (self->name) && mt_scene_has_pose (scene, name));
       number++) {
    g_free (name);
    name = g_strdup_printf (_ ("pose %u"), number);
  }

  if (mt_workbench_do (workbench, "pose --save-as=%s", name))
    gtk_editable_set_text (self->name, "");
}

static void
mt_poses_panel_finalize (GObject *object)
{
  g_free (MT_POSES_PANEL (object)->listed);

  G_OBJECT_CLASS (mt_poses_panel_parent_class)->finalize (object);
}

static void
mt_poses_panel_class_init (MtPosesPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = mt_poses_panel_finalize;
  MT_PANEL_CLASS (klass)->refresh = refresh;

  gtk_widget_class_set_template_from_resource (widget_class, MT_TEMPLATE ("poses-panel"));
  gtk_widget_class_bind_template_child (widget_class, MtPosesPanel, list);
  gtk_widget_class_bind_template_child (widget_class, MtPosesPanel, name);
  gtk_widget_class_bind_template_callback (widget_class, on_keep);
}

static void
mt_poses_panel_init (MtPosesPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
