/* What the active part is made of: its file with unit and up axis, or a primitive's sizes. */
#pragma once

#include "editor/panels/panel.h"

#define MT_TYPE_SHAPE_PANEL (mt_shape_panel_get_type ())
G_DECLARE_FINAL_TYPE (MtShapePanel, mt_shape_panel, MT, SHAPE_PANEL, MtPanel)
