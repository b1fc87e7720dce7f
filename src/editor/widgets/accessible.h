/* Names for assistive technology. */
#pragma once

#include <gtk/gtk.h>

/* Also names the button inside a drop-down or a colour button: that is what takes
 * the focus, and GTK 4.8 leaves it without a name. */
void mt_accessible_name (GtkWidget *widget, const char *name);

/* Mends the names that GTK gets wrong in @root's tree. Drop-downs, colour buttons and menu
 * buttons are named by their tooltips. */
void mt_accessible_fix_names (GtkWidget *root);
