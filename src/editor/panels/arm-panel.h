/* What counts for a workspace: which joints are locked, a second tip, obstacles and the floor. */
#pragma once

#include "editor/panels/panel.h"

#define MT_TYPE_ARM_PANEL (mt_arm_panel_get_type ())
G_DECLARE_FINAL_TYPE (MtArmPanel, mt_arm_panel, MT, ARM_PANEL, MtPanel)
