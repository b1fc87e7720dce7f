/* One assembly's window. It only puts the panels and the groups of actions together. */
#pragma once

#include "document/recovery.h"
#include "editor/tools/device-controller.h"

#include <adwaita.h>

#define MT_TYPE_WINDOW (mt_window_get_type ())
G_DECLARE_FINAL_TYPE (MtWindow, mt_window, MT, WINDOW, AdwApplicationWindow)

MtWindow *mt_window_new (GtkApplication *application, GSettings *settings);

/* Opens the assembly among the NULL-terminated @paths, and adds the parts. */
void mt_window_open (MtWindow *self, const char *const *paths);

/* Takes @recovery. */
void mt_window_offer_recovery (MtWindow *self, MtRecovery *recovery);

MtDeviceController *mt_window_get_device_controller (MtWindow *self);
