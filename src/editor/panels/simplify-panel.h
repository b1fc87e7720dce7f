/* Gives parts light collision shapes, and shows those over the robot. */
#pragma once

#include "editor/panels/panel.h"

#define MT_TYPE_SIMPLIFY_PANEL (mt_simplify_panel_get_type ())
G_DECLARE_FINAL_TYPE (MtSimplifyPanel, mt_simplify_panel, MT, SIMPLIFY_PANEL, MtPanel)
