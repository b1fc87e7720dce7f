/* What the selection is up against, in words, and the threshold. */
#pragma once

#include "editor/panels/panel.h"

#define MT_TYPE_STATUS_BAR (mt_status_bar_get_type ())
G_DECLARE_FINAL_TYPE (MtStatusBar, mt_status_bar, MT, STATUS_BAR, MtPanel)
