/* The task of tying a part's motion to another's: by a ratio, by gears, or by closing a loop. */
#pragma once

#include "editor/panels/panel.h"

#define MT_TYPE_COUPLE_PANEL (mt_couple_panel_get_type ())
G_DECLARE_FINAL_TYPE (MtCouplePanel, mt_couple_panel, MT, COUPLE_PANEL, MtPanel)
