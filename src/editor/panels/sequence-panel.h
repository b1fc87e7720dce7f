/* Plays the assembly together and apart, and tells of one part’s way in. */
#pragma once

#include "editor/panels/panel.h"

#define MT_TYPE_SEQUENCE_PANEL (mt_sequence_panel_get_type ())
G_DECLARE_FINAL_TYPE (MtSequencePanel, mt_sequence_panel, MT, SEQUENCE_PANEL, MtPanel)
