/* Shares out a view's pointer, touchpad and keys between its tool and its camera. */
#pragma once

#include "editor/tools/tool.h"

typedef struct MtNavigation MtNavigation;

/* Adds controllers to @area. It takes @tool, and calls @redraw whenever the view may look
 * different. */
MtNavigation *mt_navigation_new (GtkWidget *area, MtCamera *camera, MtTool *tool,
                                 void (*redraw) (gpointer data), gpointer data);

/* Only once @area is gone. */
void mt_navigation_free (MtNavigation *self);

MtTool *mt_navigation_get_tool (const MtNavigation *self);

/* Takes @tool. */
void mt_navigation_set_tool (MtNavigation *self, MtTool *tool);

/* Adds what the tool shows, and the box that is being dragged out to select. */
void mt_navigation_draw (const MtNavigation *self, MtDrawing *drawing);
