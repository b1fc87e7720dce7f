/* A slider for every joint, grouped by chain. */
#pragma once

#include "editor/panels/panel.h"

#define MT_TYPE_JOINTS_PANEL (mt_joints_panel_get_type ())
G_DECLARE_FINAL_TYPE (MtJointsPanel, mt_joints_panel, MT, JOINTS_PANEL, MtPanel)
