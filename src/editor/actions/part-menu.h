/* The menu of what can be done to the selected parts. */
#pragma once

#include "editor/state/workbench.h"

#include <gtk/gtk.h>

GMenuModel *mt_part_menu_new (void);

/* Selects the part unless it is selected, and shows the menu at a point of @widget. */
void mt_part_menu_pop_up (GtkWidget *widget, MtWorkbench *workbench, MtPartId id, double x,
                          double y);
