/* The sensors of the active part, on its page. */
#pragma once

#include "editor/panels/panel.h"

#define MT_TYPE_SENSORS_PANEL (mt_sensors_panel_get_type ())
G_DECLARE_FINAL_TYPE (MtSensorsPanel, mt_sensors_panel, MT, SENSORS_PANEL, MtPanel)
