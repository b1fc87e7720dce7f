/* The editor's one way to change a document: by operations, as in any other front end. Each of
 * these shows what went wrong, and then returns FALSE. So does one that needs a solid built, which
 * is left to the background. */
#pragma once

#include "editor/state/workbench.h"
#include "ops/run.h"

/* Runs one command, as mt_script_add () spells it:
 *   mt_workbench_do (workbench, "rename %P %s", id, name); */
gboolean mt_workbench_do (MtWorkbench *self, const char *format, ...);

/* Runs @script as one step of Undo. See mt_document_commit () for @gesture. */
gboolean mt_workbench_run (MtWorkbench *self, const MtScript *script, gconstpointer gesture);

/* As those two, but after any edits that are in the background. */
void mt_workbench_queue (MtWorkbench *self, const char *format, ...);
void mt_workbench_queue_script (MtWorkbench *self, const MtScript *script);

/* As mt_workbench_run (), and shows the first line of the answer, with Undo. */
gboolean mt_workbench_announce (MtWorkbench *self, const MtScript *script);

/* Takes the parts to where @posed has them. It takes @posed, the result of a solver, which is NULL
 * if that failed with *@error. */
gboolean mt_workbench_pose (MtWorkbench *self, MtScene *posed, GError **error,
                            gconstpointer gesture);

/* Whether the revision that a run has edited has gone by. In a lab, that is left to the host. */
gboolean mt_workbench_is_overtaken (MtWorkbench *self, const MtRun *run);

/* Keeps what came of a run elsewhere, unless it is overtaken. */
gboolean mt_workbench_commit (MtWorkbench *self, const MtRun *run, gconstpointer gesture);

/* Sets the part's joint as one step of @gesture. Among solid parts, it stops at contact. */
void mt_workbench_drive (MtWorkbench *self, MtPartId id, double value, gconstpointer gesture);

/* Gives the operation "set" this option, for the parts that are selected. */
void mt_workbench_set_selected (MtWorkbench *self, const char *option, const char *value);

void mt_workbench_set_floor (MtWorkbench *self, gboolean has_floor, double height);

/* Undo, or Redo; in a lab, of the user's own edits. The label is NULL if there is nothing to do. */
void mt_workbench_step (MtWorkbench *self, gboolean is_redo);
const char *mt_workbench_get_step_label (MtWorkbench *self, gboolean is_redo);

/* Only to be compared: it changes whenever Undo comes to mean something else. */
gconstpointer mt_workbench_get_last_step (MtWorkbench *self);
