/* Turns a force-feedback arm on, and lets it move the selected part. It is seen only where an arm's
 * library is installed. */
#pragma once

#include "editor/panels/panel.h"

#define MT_TYPE_FORCE_PANEL (mt_force_panel_get_type ())
G_DECLARE_FINAL_TYPE (MtForcePanel, mt_force_panel, MT, FORCE_PANEL, MtPanel)
