/* Centres the active part on a target: shows both contacts and their sum before it moves. */
#pragma once

#include "editor/panels/panel.h"

#define MT_TYPE_CENTRE_PANEL (mt_centre_panel_get_type ())
G_DECLARE_FINAL_TYPE (MtCentrePanel, mt_centre_panel, MT, CENTRE_PANEL, MtPanel)
