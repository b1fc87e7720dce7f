/* The effort, speed, damping and friction of the active part's joint. */
#pragma once

#include "editor/panels/panel.h"

#define MT_TYPE_DRIVE_PANEL (mt_drive_panel_get_type ())
G_DECLARE_FINAL_TYPE (MtDrivePanel, mt_drive_panel, MT, DRIVE_PANEL, MtPanel)
