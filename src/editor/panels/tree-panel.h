/* The tree of parts. */
#pragma once

#include "editor/panels/panel.h"

#define MT_TYPE_TREE_PANEL (mt_tree_panel_get_type ())
G_DECLARE_FINAL_TYPE (MtTreePanel, mt_tree_panel, MT, TREE_PANEL, MtPanel)
