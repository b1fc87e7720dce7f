/* Names for assistive technology. */
#pragma once

#include <gtk/gtk.h>

/* Also names the button inside a drop-down or a colour button: that is what takes
 * the focus, and GTK 4.8 leaves it without a name. */
void mt_accessible_name (GtkWidget *widget, const char *name);

/* Gives those, and the menu buttons, in @root's tree their tooltips as names. */
void mt_accessible_name_from_tooltips (GtkWidget *root);
