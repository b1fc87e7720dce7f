/* The assembly's named dimensions, and the origin of the active part's joint, which may follow
 * them. */
#pragma once

#include "editor/panels/panel.h"

#define MT_TYPE_DIMENSIONS_PANEL (mt_dimensions_panel_get_type ())
G_DECLARE_FINAL_TYPE (MtDimensionsPanel, mt_dimensions_panel, MT, DIMENSIONS_PANEL, MtPanel)
