/* The values of the arm's joints, and the other ways in which it has its tip where it is. */
#pragma once

#include "editor/panels/panel.h"

#define MT_TYPE_SOLUTIONS_PANEL (mt_solutions_panel_get_type ())
G_DECLARE_FINAL_TYPE (MtSolutionsPanel, mt_solutions_panel, MT, SOLUTIONS_PANEL, MtPanel)
