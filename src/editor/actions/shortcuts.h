/* The keys, as ui/help-overlay.ui and docs/guide/editor.md list them. */
#pragma once

#include <gtk/gtk.h>

/* Those that work wherever the focus is. */
void mt_shortcuts_add_accelerators (GtkApplication *application);

/* Those that a text field must get first. */
void mt_shortcuts_add_plain_keys (GtkWidgetClass *window_class);

/* After a choice in a submenu, GTK 4.8 leaves the focus in the closed menu, where no key works. */
void mt_shortcuts_guard_focus (GtkWindow *window);
