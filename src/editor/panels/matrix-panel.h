/* Shows the self-collision matrix, and allows its pairs. */
#pragma once

#include "editor/panels/panel.h"

#define MT_TYPE_MATRIX_PANEL (mt_matrix_panel_get_type ())
G_DECLARE_FINAL_TYPE (MtMatrixPanel, mt_matrix_panel, MT, MATRIX_PANEL, MtPanel)
