/* The action "export.as" (format): asks for a name, and exports in the background. */
#pragma once

#include "editor/files/saving.h"

#define MT_TYPE_EXPORTING (mt_exporting_get_type ())
G_DECLARE_FINAL_TYPE (MtExporting, mt_exporting, MT, EXPORTING, GSimpleActionGroup)

/* It borrows all four, which must outlive it. */
MtExporting *mt_exporting_new (GtkWindow *window, MtWorkbench *workbench, MtSaving *saving);
