#include "editor/window/share-window.h"

#include "editor/files/chooser.h"
#include "editor/widgets/accessible.h"
#include "editor/widgets/table.h"
#include "exercise/record.h"
#include "formats/robot-file.h"
#include "share/limits.h"

struct _MtShareWindow {
  AdwWindow parent_instance;

  AdwToastOverlay *toasts;
  GtkLabel *about;
  AdwActionRow *network_row;
  GtkSwitch *network;
  GtkWidget *groups_row;
  GtkSpinButton *groups;
  GtkWidget *progress;
  GtkGrid *table;
  GtkListBox *invitations;

  MtLabSession *lab;
  MtKeys *keys; /* As they are shown. */
  guint timer;
};

G_DEFINE_FINAL_TYPE (MtShareWindow, mt_share_window, ADW_TYPE_WINDOW)

static MtHost *
get_host (MtShareWindow *self)
{
  return mt_lab_session_get_host (self->lab);
}

static void
tell (MtShareWindow *self, const char *text)
{
  AdwToast *toast = adw_toast_new ("");

  adw_toast_set_custom_title (toast,
                              g_object_new (GTK_TYPE_LABEL, "label", text, "wrap", TRUE, NULL));
  adw_toast_set_priority (toast, ADW_TOAST_PRIORITY_HIGH);
  adw_toast_set_timeout (toast, 3);
  adw_toast_overlay_add_toast (self->toasts, toast);
}

static const MtPass *
get_pass (MtShareWindow *self, GtkWidget *button)
{
  GtkWidget *row = gtk_widget_get_ancestor (button, GTK_TYPE_LIST_BOX_ROW);

  return &g_array_index (self->keys->passes, MtPass,
                         gtk_list_box_row_get_index (GTK_LIST_BOX_ROW (row)));
}

static gboolean refresh (gpointer data);

static void
on_copy (MtShareWindow *self, GtkWidget *button)
{
  g_autofree char *word = mt_keys_spell (self->keys, get_pass (self, button));

  gdk_clipboard_set_text (gtk_widget_get_clipboard (button), word);
  tell (self, mt_host_is_open (get_host (self)) ? _ ("Copied. Whoever has it can come in.")
                                                : _ ("Copied. It works on this computer only."));
}

static void
on_visit (MtShareWindow *self, GtkWidget *button)
{
  g_autofree char *word = mt_keys_spell (self->keys, get_pass (self, button));

  gtk_widget_activate_action (GTK_WIDGET (gtk_window_get_transient_for (GTK_WINDOW (self))),
                              "lab.join", "s", word);
}

static void
on_withdraw (MtShareWindow *self, GtkWidget *button)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (MtKeys) keys = mt_keys_load (mt_host_get_path (get_host (self)), TRUE, &error);
  const MtPass *pass = keys ? mt_keys_find (keys, get_pass (self, button)->secret) : NULL;

  if (pass) {
    mt_keys_withdraw (keys, pass);
    mt_keys_save (keys, &error);
  }

  tell (self, error ? error->message : _ ("Withdrawn. Whoever came by it is sent away."));
  refresh (self);
}

static void
add_pass (MtShareWindow *self, MtRight right)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (MtKeys) keys = mt_keys_load (mt_host_get_path (get_host (self)), TRUE, &error);

  if (!keys || !mt_keys_add (keys, right, 0, &error) || !mt_keys_save (keys, &error))
    tell (self, error->message);
  refresh (self);
}

static void
on_add_edit (MtShareWindow *self)
{
  add_pass (self, MT_RIGHT_EDIT);
}

static void
on_add_watch (MtShareWindow *self)
{
  add_pass (self, MT_RIGHT_WATCH);
}

/* Its accessible name tells it from those of the other rows. */
static void
add_button (MtShareWindow *self, GtkBox *row, const char *purpose, const char *label,
            GCallback clicked)
{
  GtkWidget *button = gtk_button_new_with_label (label);
  g_autofree char *name = g_strjoin (": ", label, purpose, NULL);

  gtk_accessible_reset_relation (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_RELATION_LABELLED_BY);
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
  g_signal_connect_swapped (button, "clicked", clicked, self);
  gtk_box_append (row, button);
}

/* The end of its secret tells one from another, and gives nothing away. */
static GtkWidget *
row_new (MtShareWindow *self, const MtPass *pass)
{
  GtkBox *row = g_object_new (GTK_TYPE_BOX, "spacing", 6, "css-classes",
                              (const char *[]){ "invitation", NULL }, NULL);
  g_autofree char *purpose = mt_pass_describe (pass);
  g_autofree char *end = g_strconcat ("…", pass->secret + MT_SECRET_LENGTH - 4, NULL);

  gtk_box_append (row, gtk_label_new (purpose));
  gtk_box_append (row, g_object_new (GTK_TYPE_LABEL, "label", end, "xalign", 0.0F, "hexpand", TRUE,
                                     "css-classes", (const char *[]){ "unit", NULL }, NULL));
  if (pass->group > 0)
    add_button (self, row, purpose, _ ("Visit"), G_CALLBACK (on_visit));
  add_button (self, row, purpose, _ ("Copy"), G_CALLBACK (on_copy));
  add_button (self, row, purpose, _ ("Withdraw"), G_CALLBACK (on_withdraw));
  return g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", row, "activatable", FALSE, "focusable",
                       FALSE, NULL);
}

static void
show_invitations (MtShareWindow *self)
{
  MtKeys *keys = !self->keys || mt_keys_are_stale (self->keys)
                   ? mt_keys_load (mt_host_get_path (get_host (self)), FALSE, NULL)
                   : NULL;

  if (!keys)
    return;

  g_autofree char *open =
    g_strdup_printf (_ ("Others reach this computer at %s, port %u."), keys->address, keys->port);

  g_clear_pointer (&self->keys, mt_keys_free);
  self->keys = keys;
  adw_action_row_set_subtitle (
    self->network_row, mt_host_is_open (get_host (self))
                         ? open
                         : _ ("Turn this on before you invite someone at another computer."));

  while (gtk_list_box_get_row_at_index (self->invitations, 0))
    gtk_list_box_remove (self->invitations,
                         GTK_WIDGET (gtk_list_box_get_row_at_index (self->invitations, 0)));
  for (guint i = 0; i < keys->passes->len; i++)
    gtk_list_box_append (self->invitations,
                         row_new (self, &g_array_index (keys->passes, MtPass, i)));
}

static void
show_progress (MtShareWindow *self)
{
  g_autoptr (GArray) records = mt_host_list_records (get_host (self));

  gtk_widget_set_visible (self->progress, records->len > 0);
  gtk_widget_set_visible (self->groups_row, records->len > 0);
  for (guint row = 0; row <= records->len; row++) {
    g_auto (GStrv) cells =
      mt_record_list_cells (row > 0 ? &g_array_index (records, MtGroupRecord, row - 1) : NULL);

    for (int column = 0; cells[column]; column++) {
      const gboolean is_name = column == 1 || !cells[column + 1];
      GtkWidget *label = (is_name ? mt_table_set_name : mt_table_set_figure) (self->table, column,
                                                                              row, cells[column]);

      g_object_set (label, "hexpand", is_name, "tooltip-text", is_name ? cells[column] : NULL,
                    NULL);
      if (row == 0)
        gtk_widget_add_css_class (label, "section-title");
    }
  }
}

static gboolean
refresh (gpointer data)
{
  show_invitations (data);
  show_progress (data);
  return G_SOURCE_CONTINUE;
}

static void
on_network (MtShareWindow *self)
{
  const gboolean is_open = gtk_switch_get_active (self->network);
  g_autoptr (GError) error = NULL;

  if (is_open == mt_host_is_open (get_host (self)))
    return;

  if (!mt_host_listen (get_host (self), is_open ? "0.0.0.0" : NULL, &error)) {
    tell (self, error->message);
    mt_host_listen (get_host (self), NULL, NULL);
    gtk_switch_set_active (self->network, FALSE);
  }
  refresh (self);
}

static void
on_groups (MtShareWindow *self)
{
  g_autoptr (GError) error = NULL;

  gtk_spin_button_update (self->groups);
  if (!mt_host_add_groups (get_host (self), (guint) gtk_spin_button_get_value_as_int (self->groups),
                           NULL, &error))
    tell (self, error->message);
  gtk_spin_button_set_range (self->groups, MAX (mt_host_count_groups (get_host (self)), 1),
                             MT_MAX_GROUPS);
  refresh (self);
}

static void
on_table_chosen (gpointer owner, const char *const *paths)
{
  MtShareWindow *self = owner;

  if (!*paths || !get_host (self))
    return;

  g_autoptr (GArray) records = mt_host_list_records (get_host (self));
  g_autoptr (GBytes) csv = mt_records_to_csv (records);
  g_autoptr (GError) error = NULL;
  g_autofree char *name = g_filename_display_basename (*paths);
  g_autofree char *saved = g_strdup_printf (_ ("Saved “%s”"), name);

  tell (self,
        mt_robot_file_check_not_assembly (*paths, &error) && mt_file_write (*paths, csv, &error)
          ? saved
          : error->message);
}

static void
on_save_table (MtShareWindow *self)
{
  mt_choose_files (GTK_WINDOW (self), MT_CHOOSE_TABLE_NAME, mt_host_get_path (get_host (self)),
                   on_table_chosen, self);
}

static void
on_stop (MtShareWindow *self)
{
  gtk_widget_activate_action (GTK_WIDGET (gtk_window_get_transient_for (GTK_WINDOW (self))),
                              "lab.leave", NULL);
}

static void
on_lab_changed (MtShareWindow *self)
{
  if (get_host (self))
    return;

  g_clear_handle_id (&self->timer, g_source_remove);
  gtk_window_destroy (GTK_WINDOW (self));
}

GtkWindow *
mt_share_window_new (GtkWindow *parent, MtWorkbench *workbench)
{
  MtShareWindow *self = g_object_new (MT_TYPE_SHARE_WINDOW, "transient-for", parent, NULL);

  self->lab = g_object_ref (mt_workbench_get_lab (workbench));

  g_autofree char *name = g_filename_display_basename (mt_host_get_path (get_host (self)));
  g_autofree char *about = g_strdup_printf (
    _ (
      "Send an invitation to each person; they choose Join in the main menu. Every edit is saved to “%s” at once."),
    name);

  gtk_label_set_text (self->about, about);
  gtk_switch_set_active (self->network, mt_host_is_open (get_host (self)));
  gtk_spin_button_set_range (self->groups, MAX (mt_host_count_groups (get_host (self)), 1),
                             MT_MAX_GROUPS);
  gtk_spin_button_set_increments (self->groups, 1, 5);
  refresh (self);
  if (gtk_widget_get_visible (self->progress))
    gtk_window_set_default_size (GTK_WINDOW (self), 780, 680);

  self->timer = g_timeout_add (1000, refresh, self);
  g_signal_connect_object (self->lab, "changed", G_CALLBACK (on_lab_changed), self,
                           G_CONNECT_SWAPPED);
  mt_accessible_fix_names (GTK_WIDGET (self->network_row));
  return GTK_WINDOW (self);
}

static void
mt_share_window_dispose (GObject *object)
{
  MtShareWindow *self = MT_SHARE_WINDOW (object);

  g_clear_handle_id (&self->timer, g_source_remove);
  g_clear_pointer (&self->keys, mt_keys_free);
  g_clear_object (&self->lab);

  G_OBJECT_CLASS (mt_share_window_parent_class)->dispose (object);
}

static void
mt_share_window_class_init (MtShareWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = mt_share_window_dispose;

  gtk_widget_class_set_template_from_resource (widget_class, MT_TEMPLATE ("share-window"));
  gtk_widget_class_bind_template_child (widget_class, MtShareWindow, toasts);
  gtk_widget_class_bind_template_child (widget_class, MtShareWindow, about);
  gtk_widget_class_bind_template_child (widget_class, MtShareWindow, network_row);
  gtk_widget_class_bind_template_child (widget_class, MtShareWindow, network);
  gtk_widget_class_bind_template_child (widget_class, MtShareWindow, groups_row);
  gtk_widget_class_bind_template_child (widget_class, MtShareWindow, groups);
  gtk_widget_class_bind_template_child (widget_class, MtShareWindow, progress);
  gtk_widget_class_bind_template_child (widget_class, MtShareWindow, table);
  gtk_widget_class_bind_template_child (widget_class, MtShareWindow, invitations);
  gtk_widget_class_bind_template_callback (widget_class, on_stop);
  gtk_widget_class_bind_template_callback (widget_class, on_network);
  gtk_widget_class_bind_template_callback (widget_class, on_groups);
  gtk_widget_class_bind_template_callback (widget_class, on_save_table);
  gtk_widget_class_bind_template_callback (widget_class, on_add_edit);
  gtk_widget_class_bind_template_callback (widget_class, on_add_watch);
}

static void
mt_share_window_init (MtShareWindow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
