/* A timeline of poses: it is built, played, plotted, loaded and saved here. */
#pragma once

#include "editor/panels/panel.h"

#define MT_TYPE_TIMELINE_PANEL (mt_timeline_panel_get_type ())
G_DECLARE_FINAL_TYPE (MtTimelinePanel, mt_timeline_panel, MT, TIMELINE_PANEL, MtPanel)
