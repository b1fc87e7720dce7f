/* The pairs that collide anywhere in the robot, and those that may. They are looked for while
 * this is shown. */
#pragma once

#include "editor/panels/panel.h"

#define MT_TYPE_COLLISIONS_PANEL (mt_collisions_panel_get_type ())
G_DECLARE_FINAL_TYPE (MtCollisionsPanel, mt_collisions_panel, MT, COLLISIONS_PANEL, MtPanel)
