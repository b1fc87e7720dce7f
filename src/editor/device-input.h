/* Hands what a 6-DOF device does to the window that has the focus, a frame at a time. */
#pragma once

#include <gtk/gtk.h>

typedef struct MtDeviceInput MtDeviceInput;

/* There may be only one. */
MtDeviceInput *mt_device_input_new (GtkApplication *application);
void mt_device_input_free (MtDeviceInput *self);
