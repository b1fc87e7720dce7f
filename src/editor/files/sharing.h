/* The actions "lab.*", which share an assembly, join a lab and leave it. */
#pragma once

#include "editor/files/saving.h"

#define MT_TYPE_SHARING (mt_sharing_get_type ())
G_DECLARE_FINAL_TYPE (MtSharing, mt_sharing, MT, SHARING, GSimpleActionGroup)

/* It borrows all four. It emits "joined" (MtGuest *) for a lab of someone else's,
 * which is to be shown. */
MtSharing *mt_sharing_new (GtkWindow *window, MtWorkbench *workbench, MtSaving *saving,
                           GSettings *settings);
