/* The tip's frame, which can be typed, its Jacobian, and its Denavit-Hartenberg table. */
#pragma once

#include "editor/panels/panel.h"

#define MT_TYPE_TIP_PANEL (mt_tip_panel_get_type ())
G_DECLARE_FINAL_TYPE (MtTipPanel, mt_tip_panel, MT, TIP_PANEL, MtPanel)
