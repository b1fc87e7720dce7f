#include "editor/actions/shortcuts.h"

typedef struct {
  const char *action;
  const char *keys; /* Alternatives have "|" between them. */
} Shortcut;

static const Shortcut accelerators[] = {
  { "app.new-window", "<Control>n" },
  { "app.quit", "<Control>q" },
  { "window.close", "<Control>w" },
  { "open.choose", "<Control>o" },
  { "open.add", "<Control>i" },
  { "save.now", "<Control>s" },
  { "save.as", "<Control><Shift>s" },
  { "win.start::export", "<Control>e" },
  { "win.start::command", "<Control>k" },
  { "edit.copy-script", "<Control><Shift>c" },
  { "edit.undo", "<Control>z" },
  { "edit.redo", "<Control><Shift>z|<Control>y" },
  { "edit.duplicate", "<Control>d" },
  { "edit.duplicate-limb", "<Control><Shift>d" },
  { "edit.merge", "<Control>g" },
  { "open.split", "<Control><Shift>g" },
  { "edit.mirror::y", "<Control>m" },
  { "view.show-all", "<Alt>h" },
  { "win.search", "<Control>f" },
  { "win.focus-page::part", "<Alt>1|F2" },
  { "win.focus-page::joints", "<Alt>2" },
  { "win.focus-page::mass", "<Alt>3" },
  { "win.focus-page::reach", "<Alt>4" },
  { "win.focus-page::motion", "<Alt>5" },
  { "win.focus-page::view", "<Alt>6" },
  { "win.tool::attach", "<Control>j" },
  { "app.help", "F1" },
};

static const Shortcut plain_keys[] = {
  { "win.escape", "Escape" },
  { "win.tool::select", "q" },
  { "win.tool::move", "g" },
  { "win.tool::rotate", "r" },
  { "win.tool::scale", "s" },
  { "win.tool::centre", "c" },
  { "win.tool::attach", "j" },
  { "win.tool::hinge", "n" },
  { "win.find-joints", "<Shift>j" },
  { "win.tool::mate", "a" },
  { "view.next-mate-kind", "k" },
  { "win.tool::couple", "u" },
  { "win.tool::slots", "l" },
  { "win.tool::features", "e" },
  { "win.tool::measure", "m" },
  { "win.delete", "Delete" },
  { "edit.select-all", "<Control>a" },
  { "edit.select-like", "<Shift>l" },
  { "view.fit", "f|KP_Decimal" },
  { "view.home", "Home" },
  { "view.from::x", "1|KP_1" },
  { "view.from::-x", "<Control>1|<Control>KP_1" },
  { "view.from::y", "3|KP_3" },
  { "view.from::-y", "<Control>3|<Control>KP_3" },
  { "view.from::z", "7|KP_7" },
  { "view.from::-z", "<Control>7|<Control>KP_7" },
  { "view.orthographic", "5|KP_5" },
  { "view.hide", "h" },
  { "view.isolate", "<Shift>h" },
  { "view.see-through", "t" },
  { "view.bounds", "b" },
  { "view.solid", "d" },
};

void
mt_shortcuts_add_accelerators (GtkApplication *application)
{
  for (gsize i = 0; i < G_N_ELEMENTS (accelerators); i++) {
    g_auto (GStrv) keys = g_strsplit (accelerators[i].keys, "|", -1);

    gtk_application_set_accels_for_action (application, accelerators[i].action,
                                           (const char *const *) keys);
  }
}

void
mt_shortcuts_add_plain_keys (GtkWidgetClass *window_class)
{
  for (gsize i = 0; i < G_N_ELEMENTS (plain_keys); i++) {
    g_autofree char *name = NULL;
    g_autoptr (GVariant) target = NULL;

    g_action_parse_detailed_name (plain_keys[i].action, &name, &target, NULL);

    g_autoptr (GtkShortcut) shortcut = gtk_shortcut_new (
      gtk_shortcut_trigger_parse_string (plain_keys[i].keys), gtk_named_action_new (name));

    gtk_shortcut_set_arguments (shortcut, target);
    gtk_widget_class_add_shortcut (window_class, shortcut);
  }
}

static void
on_focus (GtkWindow *window)
{
  GtkWidget *focus = gtk_window_get_focus (window);
  GtkWidget *menu = focus ? gtk_widget_get_ancestor (focus, GTK_TYPE_POPOVER_MENU) : NULL;

  if (menu && !gtk_widget_get_visible (menu))
    gtk_window_set_focus (window, NULL);
}

void
mt_shortcuts_guard_focus (GtkWindow *window)
{
  g_signal_connect (window, "notify::focus-widget", G_CALLBACK (on_focus), NULL);
}
