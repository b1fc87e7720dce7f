/* Records the way of the selected part, out of the assembly or into it. */
#pragma once

#include "editor/panels/panel.h"

#define MT_TYPE_RECORD_PANEL (mt_record_panel_get_type ())
G_DECLARE_FINAL_TYPE (MtRecordPanel, mt_record_panel, MT, RECORD_PANEL, MtPanel)
