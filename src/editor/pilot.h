/* Hands what a 6-DOF device does to the window that has the focus, a frame at a time. */
#pragma once

#include <gtk/gtk.h>

typedef struct MtPilot MtPilot;

/* There may be only one. */
MtPilot *mt_pilot_new (GtkApplication *application);
void mt_pilot_free (MtPilot *self);
