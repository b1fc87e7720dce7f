/* Moves the active part's joint each way until it meets something, and offers that as its limits.
 */
#pragma once

#include "editor/state/workbench.h"
#include <gtk/gtk.h>

void mt_find_limits (GtkWindow *window, MtWorkbench *workbench);
