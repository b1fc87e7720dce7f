/* Chooses a format, and lists what stands in the way of the export. */
#pragma once

#include "editor/panels/panel.h"

#define MT_TYPE_EXPORT_PANEL (mt_export_panel_get_type ())
G_DECLARE_FINAL_TYPE (MtExportPanel, mt_export_panel, MT, EXPORT_PANEL, MtPanel)
