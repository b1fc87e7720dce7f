/* The task Features: the active part's list, and what can be added to it. */
#pragma once

#include "editor/panels/panel.h"

#define MT_TYPE_FEATURES_PANEL (mt_features_panel_get_type ())
G_DECLARE_FINAL_TYPE (MtFeaturesPanel, mt_features_panel, MT, FEATURES_PANEL, MtPanel)
