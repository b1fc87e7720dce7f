/* Shows the workspace of the tip, and keeps it up to date. */
#pragma once

#include "editor/panels/panel.h"

#define MT_TYPE_WORKSPACE_PANEL (mt_workspace_panel_get_type ())
G_DECLARE_FINAL_TYPE (MtWorkspacePanel, mt_workspace_panel, MT, WORKSPACE_PANEL, MtPanel)
