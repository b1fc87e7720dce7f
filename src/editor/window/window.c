#include "editor/window/window.h"

#include "base/file.h"
#include "document/load.h"
#include "editor/actions/edit-actions.h"
#include "editor/actions/find-limits.h"
#include "editor/actions/headset-actions.h"
#include "editor/actions/set-exercise.h"
#include "editor/actions/shortcuts.h"
#include "editor/actions/view-actions.h"
#include "editor/files/autosave.h"
#include "editor/files/exporting.h"
#include "editor/files/opening.h"
#include "editor/files/recent.h"
#include "editor/files/saving.h"
#include "editor/files/sharing.h"
#include "editor/files/watch.h"
#include "editor/jobs/articulating.h"
#include "editor/jobs/slow-edit.h"
#include "editor/panels/toasts.h"
#include "editor/panels/tree-panel.h"
#include "editor/state/editing.h"
#include "editor/widgets/accessible.h"
#include "editor/window/dh-window.h"
#include "editor/window/interruption.h"
#include "editor/window/template-types.h"
#include "model/chains.h"
#include "model/mass-properties.h"
#include "model/scene-timeline.h"

struct _MtWindow {
  AdwApplicationWindow parent_instance;

  MtWorkbench *workbench;
  AdwWindowTitle *title;
  GtkWidget *undo;
  GtkWidget *redo;
  GMenu *recent_section;
  MtToasts *toasts;
  GtkStack *content;
  MtTreePanel *tree;
  MtViewport *viewport;
  GtkStack *sidebar;
  GtkStack *pages;
  GtkStack *motions;
  GtkWidget *status;

  GSettings *settings;
  MtOpening *opening;
  MtSaving *saving;
  MtAutosave *autosave;
  MtWatch *watch;
  MtHeadsetActions *headset;
};

G_DEFINE_FINAL_TYPE (MtWindow, mt_window, ADW_TYPE_APPLICATION_WINDOW)

static MtDocument *
document_of (MtWindow *self)
{
  return mt_workbench_get_document (self->workbench);
}

static const MtLabView *
lab_of (MtWindow *self)
{
  return mt_lab_session_get_view (mt_workbench_get_lab (self->workbench));
}

static void
choose_tool (MtWindow *self, const char *name)
{
  g_action_group_change_action_state (G_ACTION_GROUP (self), "tool", g_variant_new_string (name));
}

static gboolean
is_in_task (MtWindow *self)
{
  return !g_str_equal (gtk_stack_get_visible_child_name (self->sidebar), "pages");
}

static gboolean
is_making (MtWindow *self)
{
  return g_str_equal (gtk_stack_get_visible_child_name (self->sidebar), "features");
}

/* The texts are untranslated, and @label may be NULL. */
static void
name_step (GtkWidget *button, const char *plain, const char *format, const char *label)
{
  g_autofree char *tooltip = label ? g_strdup_printf (_ (format), _ (label)) : g_strdup (_ (plain));

  gtk_widget_set_tooltip_text (button, tooltip);
}

/* In a review, they are about its corrections. */
static void
name_steps (MtWindow *self)
{
  const gboolean is_in_review = mt_workbench_get_review (self->workbench)->is_open;

  name_step (self->undo, N_ ("Undo (Ctrl+Z)"), N_ ("Undo: %s (Ctrl+Z)"),
             is_in_review ? NULL : mt_workbench_get_step_label (self->workbench, FALSE));
  name_step (self->redo, N_ ("Redo (Ctrl+Shift+Z)"), N_ ("Redo: %s (Ctrl+Shift+Z)"),
             is_in_review ? NULL : mt_workbench_get_step_label (self->workbench, TRUE));
}

static void
on_document_changed (MtWindow *self)
{
  MtDocument *document = document_of (self);
  const gboolean modified = mt_document_is_modified (document);
  const gboolean unused = !modified && !mt_document_get_path (document) && !lab_of (self) &&
                          !mt_document_get_redo_label (document) &&
                          mt_scene_count_parts (mt_document_get_revision (document)) == 0;
  const gboolean greets = unused && !is_making (self);
  g_autofree char *name = mt_saving_get_title (self->saving);
  g_autofree char *title =
    unused ? g_strdup ("Mortise") : g_strconcat (modified ? "• " : "", name, NULL);

  adw_window_title_set_title (self->title, title);
  name_steps (self);
  gtk_widget_set_visible (self->status, !greets);
  gtk_stack_set_visible_child_name (self->content, greets ? "welcome" : "work");
}

/* A finished robot is opened to be driven, and anything else to be built. */
static void
show_start (MtWindow *self, const MtScene *scene)
{
  gtk_stack_set_visible_child_name (self->pages,
                                    mt_scene_is_one_mechanism (scene) ? "joints" : "part");
  mt_panel_take_focus (self->viewport);
  gtk_widget_activate_action (GTK_WIDGET (self), "view.home", NULL);
}

static void
show_load (MtWindow *self, const MtLoad *load)
{
  const gboolean is_sample = mt_sample_is (load->assembly_path);

  choose_tool (self, "select");
  mt_saving_set_template (self->saving, load->assembly_path);
  mt_workbench_start_over (
    self->workbench, load->scene,
    (MtDocumentSource){ .origin = load->assembly_path,
                        .path = is_sample || load->imported ? NULL : load->assembly_path,
                        .fingerprint = load->fingerprint });

  if (!is_sample)
    mt_recent_add (load->assembly_path);

  show_start (self, load->scene);
  if (is_sample &&
      (mt_scene_get_timeline (load->scene)->times->len > 0 || mt_scene_has_forces (load->scene))) {
    gtk_stack_set_visible_child_name (self->pages, "motion");
    gtk_stack_set_visible_child_name (self->motions, "physics");
    mt_workbench_notify (self->workbench);
  }

  mt_opening_add_parts (self->opening, load);
}

/* The window that shares the file or has unsaved changes to it, if any. */
static MtWindow *
find_holder (MtWindow *self, const char *path)
{
  g_autofree char *absolute = mt_path_absolute (path);

  for (const GList *link =
         gtk_application_get_windows (gtk_window_get_application (GTK_WINDOW (self)));
       link; link = link->next) {
    MtDocument *document = MT_IS_WINDOW (link->data) ? document_of (link->data) : NULL;

    if (document && g_strcmp0 (mt_document_get_path (document), absolute) == 0 &&
        (mt_document_is_modified (document) || lab_of (link->data)))
      return link->data;
  }

  return NULL;
}

/* Unsaved work is never replaced, nor a lab left: what is opened then gets a window of its own. */
static MtWindow *
find_room (MtWindow *self)
{
  if (!mt_document_is_modified (document_of (self)) && !mt_workbench_is_busy (self->workbench) &&
      !lab_of (self))
    return self;

  MtWindow *window = mt_window_new (gtk_window_get_application (GTK_WINDOW (self)), self->settings);

  gtk_window_present (GTK_WINDOW (window));
  return window;
}

static void
on_joined (MtWindow *opener, MtGuest *guest)
{
  MtWindow *self = find_room (opener);
  g_autoptr (MtLabView) view = mt_guest_look (guest);

  choose_tool (self, "select");
  mt_saving_set_template (self->saving, view->title);
  mt_workbench_start_over (self->workbench, view->scene, (MtDocumentSource){ 0 });
  mt_lab_session_enter (mt_workbench_get_lab (self->workbench), mt_guest_ref (guest), NULL);
  show_start (self, view->scene);
}

static void
on_opened (MtWindow *self, const MtLoad *load)
{
  MtWindow *holder = find_holder (self, load->assembly_path);

  if (holder) {
    gtk_window_present (GTK_WINDOW (holder));
    mt_workbench_tell (holder->workbench, "%s",
                       lab_of (holder) ? _ ("That file is shared here.")
                                       : _ ("That file is open here, with unsaved changes."));
    return;
  }

  show_load (find_room (self), load);
}

static gboolean
on_drop (MtWindow *self, const GValue *value)
{
  g_autoptr (GSList) files = gdk_file_list_get_files (g_value_get_boxed (value));
  g_autoptr (GPtrArray) paths = g_ptr_array_new ();

  for (const GSList *link = files; link; link = link->next)
    if (g_file_is_native (link->data))
      g_ptr_array_add (paths, (gpointer) g_file_peek_path (link->data));

  if (paths->len == 0)
    mt_workbench_tell (self->workbench, "%s", _ ("Only files on this computer can be opened."));

  g_ptr_array_add (paths, NULL);
  mt_opening_open (self->opening, (const char *const *) paths->pdata,
                   MT_LOAD_SIDE_BY_SIDE |
                     (mt_scene_count_parts (mt_workbench_get_revision (self->workbench)) > 0
                        ? MT_LOAD_JOINING
                        : 0));
  return TRUE;
}

static gboolean
check_can_start_task (MtWindow *self, MtPanelNeeds needs)
{
  if (!mt_workbench_get_active (self->workbench))
    mt_workbench_tell (self->workbench, "%s", _ ("First select the part that is to move."));
  else if (needs == MT_NEEDS_PARTNER &&
           mt_workbench_suggest_partner (self->workbench) == MT_NO_PART)
    mt_workbench_tell (
      self->workbench, "%s",
      _ (
        "There is no other part to use. Add one, or select a part that does not carry all the others."));
  else
    return TRUE;

  return FALSE;
}

/* On the page Reach, Select also drags the tip. */
static const char *
name_tool (MtWindow *self, const char *name)
{
  return g_str_equal (name, "select") &&
             g_str_equal (gtk_stack_get_visible_child_name (self->pages), "reach")
           ? "reach"
           : name;
}

static void
on_page_changed (MtWindow *self)
{
  g_autoptr (GVariant) tool = g_action_group_get_action_state (G_ACTION_GROUP (self), "tool");

  if (g_str_equal (g_variant_get_string (tool, NULL), "select"))
    mt_viewport_set_tool (self->viewport, name_tool (self, "select"));
}

static void
on_defer (MtWindow *self, const MtScript *script)
{
  mt_slow_edit_build (self, self->workbench, script, NULL);
}

/* A tool that has a page in the sidebar is a task. */
static void
change_tool (GSimpleAction *action, GVariant *state, gpointer data)
{
  MtWindow *self = data;
  const char *name = g_variant_get_string (state, NULL);
  GtkWidget *task = gtk_stack_get_child_by_name (self->sidebar, name);
  const MtPanelNeeds needs = task ? MT_PANEL_GET_CLASS (task)->needs : MT_NEEDS_NOTHING;

  mt_confirm_typing (self);
  if (needs != MT_NEEDS_NOTHING && !check_can_start_task (self, needs))
    return;

  g_simple_action_set_state (action, state);
  mt_viewport_set_tool (self->viewport, task && needs == MT_NEEDS_NOTHING ? mt_panel_get_tool (task)
                                                                          : name_tool (self, name));
  gtk_stack_set_visible_child_name (self->sidebar, task ? name : "pages");
  on_document_changed (self);
  mt_panel_take_focus (task ? task : GTK_WIDGET (self->viewport));
}

/* As "tool", but with no state, which would make a menu item a radio button. */
static void
start_tool (GSimpleAction *action, GVariant *name, gpointer self)
{
  choose_tool (self, g_variant_get_string (name, NULL));
}

static void
close_task (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  MtWindow *self = data;

  gtk_stack_set_visible_child_name (self->pages, "part");
  choose_tool (self, "select");
}

static void
delete_selected (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  MtWindow *self = data;
  GtkWidget *page = gtk_stack_get_visible_child (self->sidebar);

  gtk_widget_activate_action (page, is_making (self) ? "feature.remove" : "edit.delete", NULL);
}

static void
escape (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  MtWindow *self = data;
  g_autoptr (GVariant) tool = g_action_group_get_action_state (G_ACTION_GROUP (self), "tool");

  if (mt_viewport_cancel (self->viewport))
    return;

  if (g_str_equal (g_variant_get_string (tool, NULL), "select"))
    mt_workbench_select (self->workbench, MT_NO_PART);
  choose_tool (self, "select");
}

static void
show_page (GSimpleAction *action, GVariant *name, gpointer data)
{
  MtWindow *self = data;

  mt_confirm_typing (self);
  if (is_in_task (self))
    choose_tool (self, "select");
  gtk_stack_set_visible_child_name (self->pages, g_variant_get_string (name, NULL));
}

static void
focus_page (GSimpleAction *action, GVariant *name, gpointer data)
{
  MtWindow *self = data;

  show_page (action, name, self);
  mt_panel_take_focus (self->viewport);
  gtk_widget_child_focus (gtk_stack_get_visible_child (self->pages), GTK_DIR_TAB_FORWARD);
}

static void
search (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  mt_panel_take_focus (MT_WINDOW (self)->tree);
}

static void
find_limits (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  mt_find_limits (self, MT_WINDOW (self)->workbench);
}

static void
find_joints (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  mt_articulating_find (self, MT_WINDOW (self)->workbench);
}

static void
add_dh_arm (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  mt_dh_window_show (self, MT_WINDOW (self)->workbench);
}

static void
set_exercise (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  mt_set_exercise (self, MT_WINDOW (self)->workbench);
}

static void
show_poses (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  gtk_stack_set_visible_child_name (MT_WINDOW (self)->motions, "poses");
  gtk_widget_activate_action (self, "win.page", "s", "motion");
}

static void
tell (GSimpleAction *action, GVariant *text, gpointer self)
{
  mt_workbench_tell (MT_WINDOW (self)->workbench, "%s", g_variant_get_string (text, NULL));
}

static gboolean
destroy (gpointer self)
{
  gtk_window_destroy (self);
  return G_SOURCE_REMOVE;
}

/* The dialog that gave the answer must be gone before its window goes. */
static void
on_may_close (MtWindow *self)
{
  if (lab_of (self))
    mt_lab_session_leave (mt_workbench_get_lab (self->workbench));
  mt_autosave_finish (self->autosave);
  g_idle_add_full (G_PRIORITY_HIGH, destroy, g_object_ref (self), g_object_unref);
}

static gboolean
mt_window_close_request (GtkWindow *window)
{
  mt_saving_ask_to_close (MT_WINDOW (window)->saving);
  return TRUE;
}

void
mt_window_open (MtWindow *self, const char *const *paths)
{
  mt_opening_open (self->opening, paths, MT_LOAD_SIDE_BY_SIDE);
}

void
mt_window_offer_recovery (MtWindow *self, MtRecovery *recovery)
{
  mt_autosave_offer_recovery (self->autosave, recovery);
}

MtDeviceController *
mt_window_get_device_controller (MtWindow *self)
{
  return mt_viewport_get_device_controller (self->viewport);
}

MtWindow *
mt_window_new (GtkApplication *application, GSettings *settings)
{
  static const char *const remembered[] = { "default-width", "default-height", "maximized" };
  MtWindow *self = g_object_new (MT_TYPE_WINDOW, "application", application, NULL);
  g_autoptr (GSimpleActionGroup) view_actions = mt_view_actions_new (self->viewport, settings);
  g_autoptr (MtSharing) sharing =
    mt_sharing_new (GTK_WINDOW (self), self->workbench, self->saving, settings);

  self->settings = g_object_ref (settings);
  g_signal_connect_swapped (sharing, "joined", G_CALLBACK (on_joined), self);
  gtk_widget_insert_action_group (GTK_WIDGET (self), "lab", G_ACTION_GROUP (sharing));
  gtk_widget_insert_action_group (GTK_WIDGET (self), "view", G_ACTION_GROUP (view_actions));

  for (gsize i = 0; i < G_N_ELEMENTS (remembered); i++)
    g_settings_bind (settings, remembered[i], self, remembered[i],
                     G_SETTINGS_BIND_DEFAULT | G_SETTINGS_BIND_GET_NO_CHANGES);

  return self;
}

static void
mt_window_dispose (GObject *object)
{
  MtWindow *self = MT_WINDOW (object);

  if (self->saving) {
    g_signal_handlers_disconnect_by_data (document_of (self), self);
    g_signal_handlers_disconnect_by_data (self->pages, self);
  }

  if (self->headset)
    mt_headset_actions_stop (self->headset);

  g_clear_object (&self->headset);
  g_clear_object (&self->watch);
  g_clear_object (&self->autosave);
  g_clear_object (&self->saving);
  g_clear_object (&self->opening);
  g_clear_object (&self->settings);

  G_OBJECT_CLASS (mt_window_parent_class)->dispose (object);
}

static void
mt_window_class_init (MtWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = mt_window_dispose;
  GTK_WINDOW_CLASS (klass)->close_request = mt_window_close_request;
  mt_shortcuts_add_plain_keys (widget_class);

  mt_template_types_register ();
  gtk_widget_class_set_template_from_resource (widget_class, MT_TEMPLATE ("window"));
  gtk_widget_class_bind_template_child (widget_class, MtWindow, workbench);
  gtk_widget_class_bind_template_child (widget_class, MtWindow, title);
  gtk_widget_class_bind_template_child (widget_class, MtWindow, undo);
  gtk_widget_class_bind_template_child (widget_class, MtWindow, redo);
  gtk_widget_class_bind_template_child (widget_class, MtWindow, recent_section);
  gtk_widget_class_bind_template_child (widget_class, MtWindow, toasts);
  gtk_widget_class_bind_template_child (widget_class, MtWindow, content);
  gtk_widget_class_bind_template_child (widget_class, MtWindow, tree);
  gtk_widget_class_bind_template_child (widget_class, MtWindow, viewport);
  gtk_widget_class_bind_template_child (widget_class, MtWindow, sidebar);
  gtk_widget_class_bind_template_child (widget_class, MtWindow, pages);
  gtk_widget_class_bind_template_child (widget_class, MtWindow, motions);
  gtk_widget_class_bind_template_child (widget_class, MtWindow, status);
  gtk_widget_class_bind_template_callback (widget_class, on_drop);
}

static void
mt_window_init (MtWindow *self)
{
  static const GActionEntry entries[] = {
    { .name = "tool", .parameter_type = "s", .state = "'select'", .change_state = change_tool },
    { .name = "start", .activate = start_tool, .parameter_type = "s" },
    { .name = "close-task", .activate = close_task },
    { .name = "delete", .activate = delete_selected },
    { .name = "escape", .activate = escape },
    { .name = "page", .activate = show_page, .parameter_type = "s" },
    { .name = "show-poses", .activate = show_poses },
    { .name = "add-dh-arm", .activate = add_dh_arm },
    { .name = "focus-page", .activate = focus_page, .parameter_type = "s" },
    { .name = "find-joints", .activate = find_joints },
    { .name = "find-limits", .activate = find_limits },
    { .name = "set-exercise", .activate = set_exercise },
    { .name = "search", .activate = search },
    { .name = "tell", .activate = tell, .parameter_type = "s" },
  };
  GtkWindow *window = GTK_WINDOW (self);
  GtkWidget *widget = GTK_WIDGET (self);

  gtk_widget_init_template (widget);
  mt_accessible_fix_names (widget);
  mt_shortcuts_guard_focus (window);

  g_autoptr (GSimpleActionGroup) edit_actions = mt_edit_actions_new (self->workbench);
  g_autoptr (GMenuModel) recent = mt_recent_menu_new ();

  self->opening = mt_opening_new (window, self->workbench);
  self->saving = mt_saving_new (window, self->viewport);
  self->autosave = mt_autosave_new (window, self->workbench);
  self->headset = mt_headset_actions_new (self->workbench);
  self->watch = mt_watch_new (document_of (self));

  g_autoptr (MtExporting) exporting = mt_exporting_new (window, self->workbench, self->saving);

  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
  gtk_widget_insert_action_group (widget, "edit", G_ACTION_GROUP (edit_actions));
  gtk_widget_insert_action_group (widget, "open", G_ACTION_GROUP (self->opening));
  gtk_widget_insert_action_group (widget, "save", G_ACTION_GROUP (self->saving));
  gtk_widget_insert_action_group (widget, "export", G_ACTION_GROUP (exporting));
  gtk_widget_insert_action_group (widget, "vr", G_ACTION_GROUP (self->headset));
  g_menu_append_section (self->recent_section, NULL, recent);

  g_signal_connect_swapped (self->pages, "notify::visible-child", G_CALLBACK (on_page_changed),
                            self);
  g_signal_connect_object (self->workbench, "defer", G_CALLBACK (on_defer), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (mt_workbench_get_lab (self->workbench), "changed",
                           G_CALLBACK (name_steps), self, G_CONNECT_SWAPPED);
  mt_interruption_watch (GTK_WINDOW (self), self->workbench);
  g_signal_connect_swapped (self->opening, "opened", G_CALLBACK (on_opened), self);
  g_signal_connect_swapped (self->saving, "may-close", G_CALLBACK (on_may_close), self);
  g_signal_connect_swapped (self->watch, "stale", G_CALLBACK (mt_toasts_offer_reload),
                            self->toasts);
  g_signal_connect_swapped (document_of (self), "changed", G_CALLBACK (on_document_changed), self);
  on_document_changed (self);
}
