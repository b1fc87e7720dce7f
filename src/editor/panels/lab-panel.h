/* The people in a lab, and its chat. Outside one it takes no room. */
#pragma once

#include "editor/panels/panel.h"

#define MT_TYPE_LAB_PANEL (mt_lab_panel_get_type ())
G_DECLARE_FINAL_TYPE (MtLabPanel, mt_lab_panel, MT, LAB_PANEL, MtPanel)
