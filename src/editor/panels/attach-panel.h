/* Makes or changes the active part's joint, which can be tried before it is confirmed. */
#pragma once

#include "editor/panels/panel.h"

#define MT_TYPE_ATTACH_PANEL (mt_attach_panel_get_type ())
G_DECLARE_FINAL_TYPE (MtAttachPanel, mt_attach_panel, MT, ATTACH_PANEL, MtPanel)
