/* What the selected parts are made of, and the mass of the robot. */
#pragma once

#include "editor/panels/panel.h"

#define MT_TYPE_MASS_PANEL (mt_mass_panel_get_type ())
G_DECLARE_FINAL_TYPE (MtMassPanel, mt_mass_panel, MT, MASS_PANEL, MtPanel)
