/* The section plane, the exploded view, and what else is shown. */
#pragma once

#include "editor/panels/panel.h"

#define MT_TYPE_VIEW_PANEL (mt_view_panel_get_type ())
G_DECLARE_FINAL_TYPE (MtViewPanel, mt_view_panel, MT, VIEW_PANEL, MtPanel)
