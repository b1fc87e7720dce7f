/* A row for each of an owner's properties that has no widget of its own. */
#pragma once

#include "edit/property.h"
#include "editor/state/workbench.h"

#include <gtk/gtk.h>

#define MT_TYPE_PROPERTY_ROWS (mt_property_rows_get_type ())
G_DECLARE_FINAL_TYPE (MtPropertyRows, mt_property_rows, MT, PROPERTY_ROWS, GtkGrid)

/* The kind of owner stays the same from call to call. */
void mt_property_rows_show (MtPropertyRows *self, MtWorkbench *workbench, MtOwner owner);
