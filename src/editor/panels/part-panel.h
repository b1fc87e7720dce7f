/* The active part's name, place, scale and joint, as live numbers. */
#pragma once

#include "editor/panels/panel.h"

#define MT_TYPE_PART_PANEL (mt_part_panel_get_type ())
G_DECLARE_FINAL_TYPE (MtPartPanel, mt_part_panel, MT, PART_PANEL, MtPanel)
