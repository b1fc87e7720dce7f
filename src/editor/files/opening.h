/* The actions "open.*": files that come into a window. */
#pragma once

#include "document/load.h"
#include "editor/state/workbench.h"
#include <gtk/gtk.h>

#define MT_TYPE_OPENING (mt_opening_get_type ())
G_DECLARE_FINAL_TYPE (MtOpening, mt_opening, MT, OPENING, GSimpleActionGroup)

/* It borrows all three, which must outlive it.
 *
 * It emits "opened" (MtLoad *) for an assembly, and leaves it to the window where that goes. */
MtOpening *mt_opening_new (GtkWindow *window, MtWorkbench *workbench);

/* Opens the assembly among the NULL-terminated @paths, and adds the parts. */
void mt_opening_open (MtOpening *self, const char *const *paths, MtLoadFlags flags);

/* Shows the load's report, and adds its part files to the assembly. */
void mt_opening_add_parts (MtOpening *self, const MtLoad *load);
