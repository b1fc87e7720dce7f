/* The named poses: take one, keep the present one, or forget one. */
#pragma once

#include "editor/panels/panel.h"

#define MT_TYPE_POSES_PANEL (mt_poses_panel_get_type ())
G_DECLARE_FINAL_TYPE (MtPosesPanel, mt_poses_panel, MT, POSES_PANEL, MtPanel)
