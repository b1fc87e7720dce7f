/* Moves the active part's joint each way until it meets something, and offers that as its limits.
 */
#pragma once

#include "editor/widgets/activity.h"
#include "editor/workbench.h"

void mt_find_limits (GtkWindow *window, MtWorkbench *workbench, MtActivity *activity);
