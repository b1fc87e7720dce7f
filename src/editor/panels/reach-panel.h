/* The page Reach: the choice of a tip, and the panels that are about it. */
#pragma once

#include "editor/panels/panel.h"

#define MT_TYPE_REACH_PANEL (mt_reach_panel_get_type ())
G_DECLARE_FINAL_TYPE (MtReachPanel, mt_reach_panel, MT, REACH_PANEL, MtPanel)
