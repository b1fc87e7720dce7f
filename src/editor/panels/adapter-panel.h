/* The task Adapter Plate: two faces are clicked, and the plate is made between their bolt patterns.
 */
#pragma once

#include "editor/panels/panel.h"

#define MT_TYPE_ADAPTER_PANEL (mt_adapter_panel_get_type ())
G_DECLARE_FINAL_TYPE (MtAdapterPanel, mt_adapter_panel, MT, ADAPTER_PANEL, MtPanel)
