/* The active part's centre of mass and inertia tensor, in its own frame. */
#pragma once

#include "editor/panels/panel.h"

#define MT_TYPE_INERTIA_PANEL (mt_inertia_panel_get_type ())
G_DECLARE_FINAL_TYPE (MtInertiaPanel, mt_inertia_panel, MT, INERTIA_PANEL, MtPanel)
