/* The people of a lab in the 3D view. It shows their pointers, selections, drags and viewpoints,
 * follows one of them, and tells them the same of the user. */
#pragma once

#include "editor/tools/tool.h"

#define MT_TYPE_PRESENCE_VIEW (mt_presence_view_get_type ())
G_DECLARE_FINAL_TYPE (MtPresenceView, mt_presence_view, MT, PRESENCE_VIEW, GtkWidget)

/* It is to lie over @area, and borrows all three. It emits "barred" (char *reason) when the user
 * drags what is not theirs to move. */
GtkWidget *mt_presence_view_new (MtWorkbench *workbench, GtkWidget *area, MtCamera *camera);
