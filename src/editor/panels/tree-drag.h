/* Dragging rows of the tree: a drop on a part hangs the dragged ones on it, and a drop below the
 * list frees them. */
#pragma once

#include "editor/state/workbench.h"

#include <gtk/gtk.h>

/* @list holds MtTreeRow. It borrows @workbench. */
void mt_tree_drag_enable (GtkListBox *list, MtWorkbench *workbench);
