/* Lets go of the assembly under gravity, and plots what happens. */
#pragma once

#include "editor/panels/panel.h"

#define MT_TYPE_PHYSICS_PANEL (mt_physics_panel_get_type ())
G_DECLARE_FINAL_TYPE (MtPhysicsPanel, mt_physics_panel, MT, PHYSICS_PANEL, MtPanel)
