/* Takes a Denavit-Hartenberg table, and adds its arm to the assembly. */
#pragma once

#include "editor/panels/panel.h"

#define MT_TYPE_DH_WINDOW (mt_dh_window_get_type ())
G_DECLARE_FINAL_TYPE (MtDhWindow, mt_dh_window, MT, DH_WINDOW, AdwWindow)

void mt_dh_window_show (GtkWindow *parent, MtWorkbench *workbench);
