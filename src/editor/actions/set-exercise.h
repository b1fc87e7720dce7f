/* Asks for a task and a name, saves the assembly as an exercise, and opens that. */
#pragma once

#include "editor/panels/panel.h"

void mt_set_exercise (GtkWindow *window, MtWorkbench *workbench);
