/* What the joints must exert to hold the pose, and whether the robot stays upright. */
#pragma once

#include "editor/panels/panel.h"

#define MT_TYPE_TORQUE_PANEL (mt_torque_panel_get_type ())
G_DECLARE_FINAL_TYPE (MtTorquePanel, mt_torque_panel, MT, TORQUE_PANEL, MtPanel)
