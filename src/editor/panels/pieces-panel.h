/* Shows the convex pieces of parts in their place. */
#pragma once

#include "editor/panels/panel.h"

#define MT_TYPE_PIECES_PANEL (mt_pieces_panel_get_type ())
G_DECLARE_FINAL_TYPE (MtPiecesPanel, mt_pieces_panel, MT, PIECES_PANEL, MtPanel)
