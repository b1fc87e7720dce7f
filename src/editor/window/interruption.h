/* In a lab, someone else may remove or renumber the very thing that a field is about. What is being
 * typed there must not then go to whatever takes its place. */
#pragma once

#include "editor/state/workbench.h"

#include <gtk/gtk.h>

/* Ends such typing in @window, for as long as that lives. */
void mt_interruption_watch (GtkWindow *window, MtWorkbench *workbench);
