/* Lists and edits the planning groups. */
#pragma once

#include "editor/panels/panel.h"

#define MT_TYPE_GROUPS_PANEL (mt_groups_panel_get_type ())
G_DECLARE_FINAL_TYPE (MtGroupsPanel, mt_groups_panel, MT, GROUPS_PANEL, MtPanel)
