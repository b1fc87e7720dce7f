/* Runs a script that takes a while in the background. */
#pragma once

#include "editor/state/editing.h"

#include <gtk/gtk.h>

/* It is to call mt_workbench_commit (), at once or when the user has agreed. */
typedef void (*MtSlowEditDoneFunc) (gpointer widget, MtWorkbench *workbench, MtRun *run);

/* Takes @run, and shows its progress in the window of @widget. Without @done, it is committed. If
 * the user has edited the assembly in the meantime, an edit is run again, unless it is one of
 * MT_RUN_ANSWERS: what was typed for that may now mean something else. Nothing comes of it if it is
 * cancelled, or if another assembly is opened. */
void mt_slow_edit_start (gpointer widget, MtWorkbench *workbench, const char *title, MtRun *run,
                         MtSlowEditDoneFunc done);

/* The same for an edit of features, during which the workbench is busy. */
void mt_slow_edit_build (gpointer widget, MtWorkbench *workbench, const MtScript *script,
                         MtSlowEditDoneFunc done);
