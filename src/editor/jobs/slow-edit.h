/* Runs an edit that takes a while in the background, and commits its result. */
#pragma once

#include "base/error.h"
#include "editor/state/workbench.h"
#include "editor/widgets/activity.h"

/* In a thread. It is run again if the user has edited the assembly in the meantime, so @scene may
 * have lost parts that it had at first. */
typedef MtScene *(*MtSlowEditFunc) (const MtScene *scene, gpointer data, const MtProgress *progress,
                                    MtWarnings *warnings, GError **error);

/* Takes @data. Nothing comes of it if it is cancelled, or if another assembly is opened. */
void mt_slow_edit_start (MtWorkbench *workbench, MtActivity *activity, const char *title,
                         MtSlowEditFunc run, gpointer data, GDestroyNotify free_data);
