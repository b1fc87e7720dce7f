/* The task of looking through a part's slots and changing them, and its rank. */
#pragma once

#include "editor/panels/panel.h"

#define MT_TYPE_SLOTS_PANEL (mt_slots_panel_get_type ())
G_DECLARE_FINAL_TYPE (MtSlotsPanel, mt_slots_panel, MT, SLOTS_PANEL, MtPanel)
