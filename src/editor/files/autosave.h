/* Keeps a recovery copy of a document for as long as it has unsaved changes. */
#pragma once

#include "document/recovery.h"
#include "editor/state/workbench.h"
#include <gtk/gtk.h>

#define MT_TYPE_AUTOSAVE (mt_autosave_get_type ())
G_DECLARE_FINAL_TYPE (MtAutosave, mt_autosave, MT, AUTOSAVE, GObject)

/* It borrows all three, which must outlive it. */
MtAutosave *mt_autosave_new (GtkWindow *window, MtWorkbench *workbench);

/* Asks whether to bring back the work in @recovery, which it takes. The window must be empty. */
void mt_autosave_offer_recovery (MtAutosave *self, MtRecovery *recovery);

/* The window is closing with the user's consent, so its copy is not wanted. */
void mt_autosave_finish (MtAutosave *self);
