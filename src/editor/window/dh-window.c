#include "editor/window/dh-window.h"

#include "editor/files/chooser.h"
#include "editor/state/editing.h"
#include "formats/csv/dh-table.h"

/* A SCARA, which is there to be typed over. */
#define EXAMPLE                                                                                    \
  "type  theta    d    a  alpha  lower  upper\n"                                                   \
  "R         0  400  325      0   -130    130\n"                                                   \
  "R         0    0  275    180   -145    145\n"                                                   \
  "P         0    0    0      0      0    200\n"                                                   \
  "R         0   50    0      0\n"

struct _MtDhWindow {
  AdwWindow parent_instance;

  GtkWidget *create;
  GtkTextView *text;
  GtkLabel *verdict;
  GtkToggleButton *modified;

  MtWorkbench *workbench;
};

G_DEFINE_FINAL_TYPE (MtDhWindow, mt_dh_window, ADW_TYPE_WINDOW)

static char *
get_text (MtDhWindow *self)
{
  char *text;

  g_object_get (gtk_text_view_get_buffer (self->text), "text", &text, NULL);
  return text;
}

/* Returns whether there are @joints. */
static gboolean
show_verdict (MtDhWindow *self, const GArray *joints, const MtWarnings *warnings,
              const GError *error)
{
  g_autofree char *remarks = mt_warnings_join (warnings);
  guint n_moving = 0;

  for (guint i = 0; joints && i < joints->len; i++)
    n_moving += g_array_index (joints, MtDhJoint, i).type != MT_JOINT_FIXED;

  g_autofree char *count =
    joints
      ? g_strdup_printf (
          g_dngettext (GETTEXT_PACKAGE, "%u moving joint", "%u moving joints", n_moving), n_moving)
      : g_strdup (error->message);

  gtk_label_set_label (self->verdict, joints && *remarks ? remarks : count);
  gtk_widget_set_css_classes (GTK_WIDGET (self->verdict),
                              (const char *[]){ !joints    ? "error"
                                                : *remarks ? "warning"
                                                           : "dim-label",
                                                NULL });
  return joints != NULL;
}

static void
on_changed (MtDhWindow *self)
{
  g_autofree char *text = get_text (self);
  g_autoptr (MtWarnings) warnings = mt_warnings_new ();
  g_autoptr (GError) error = NULL;
  gboolean is_modified = FALSE;
  g_autoptr (GArray) joints = mt_dh_table_parse (text, &is_modified, warnings, &error);

  if (is_modified)
    gtk_toggle_button_set_active (self->modified, TRUE);
  gtk_widget_set_sensitive (self->create, show_verdict (self, joints, warnings, error));
}

static void
on_create (MtDhWindow *self)
{
  GtkWidget *parent = GTK_WIDGET (gtk_window_get_transient_for (GTK_WINDOW (self)));
  g_autofree char *text = get_text (self);

  if (!mt_workbench_do (self->workbench,
                        gtk_toggle_button_get_active (self->modified) ? "arm --rows=%s --modified"
                                                                      : "arm --rows=%s",
                        text))
    return;

  const MtScene *scene = mt_workbench_get_revision (self->workbench);

  mt_workbench_get_analysis (self->workbench)->tip =
    mt_scene_part_at (scene, mt_scene_count_parts (scene) - 1)->id;
  mt_workbench_select (self->workbench, MT_NO_PART);
  gtk_widget_activate_action (parent, "win.page", "s", "reach");
  gtk_widget_activate_action (parent, "view.home", NULL);
  gtk_window_close (GTK_WINDOW (self));
}

static void
on_chosen (gpointer owner, const char *const *paths)
{
  MtDhWindow *self = owner;
  g_autoptr (MtWarnings) warnings = mt_warnings_new ();
  g_autoptr (GError) error = NULL;
  gboolean is_modified = FALSE;
  g_autoptr (GArray) joints =
    *paths ? mt_dh_table_load (*paths, &is_modified, warnings, &error) : NULL;
  g_autofree char *text = joints ? mt_dh_table_to_text (joints) : NULL;

  if (is_modified)
    gtk_toggle_button_set_active (self->modified, TRUE);
  if (text)
    gtk_text_buffer_set_text (gtk_text_view_get_buffer (self->text), text, -1);
  if (*paths)
    show_verdict (self, joints, warnings, error);
}

static void
on_load (MtDhWindow *self)
{
  mt_choose_files (GTK_WINDOW (self), MT_CHOOSE_ANY, NULL, on_chosen, self);
}

void
mt_dh_window_show (GtkWindow *parent, MtWorkbench *workbench)
{
  MtDhWindow *self = g_object_new (MT_TYPE_DH_WINDOW, "transient-for", parent, NULL);
  GtkTextBuffer *kept = g_object_get_data (G_OBJECT (parent), "dh-table");

  /* What was typed outlasts the dialog. */
  if (!kept) {
    kept = gtk_text_buffer_new (NULL);
    gtk_text_buffer_set_text (kept, EXAMPLE, -1);
    g_object_set_data_full (G_OBJECT (parent), "dh-table", kept, g_object_unref);
  }

  self->workbench = g_object_ref (workbench);
  gtk_text_view_set_buffer (self->text, kept);
  g_signal_connect_object (kept, "changed", G_CALLBACK (on_changed), self, G_CONNECT_SWAPPED);
  on_changed (self);
  gtk_window_set_focus (GTK_WINDOW (self), GTK_WIDGET (self->text));
  gtk_window_present (GTK_WINDOW (self));
  g_signal_emit_by_name (self->text, "select-all", TRUE);
}

static void
mt_dh_window_finalize (GObject *object)
{
  g_object_unref (MT_DH_WINDOW (object)->workbench);

  G_OBJECT_CLASS (mt_dh_window_parent_class)->finalize (object);
}

static void
mt_dh_window_class_init (MtDhWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = mt_dh_window_finalize;

  gtk_widget_class_set_template_from_resource (widget_class, MT_TEMPLATE ("dh-window"));
  gtk_widget_class_bind_template_child (widget_class, MtDhWindow, create);
  gtk_widget_class_bind_template_child (widget_class, MtDhWindow, text);
  gtk_widget_class_bind_template_child (widget_class, MtDhWindow, verdict);
  gtk_widget_class_bind_template_child (widget_class, MtDhWindow, modified);
  gtk_widget_class_bind_template_callback (widget_class, on_create);
  gtk_widget_class_bind_template_callback (widget_class, on_load);
}

static void
mt_dh_window_init (MtDhWindow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));

  /* Tab leads on to the buttons. */
  gtk_text_view_set_accepts_tab (self->text, FALSE);
}
