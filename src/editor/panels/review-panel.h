/* The task in which the user looks over what Find Joints proposes, corrects it, and accepts it. */
#pragma once

#include "editor/panels/panel.h"

#define MT_TYPE_REVIEW_PANEL (mt_review_panel_get_type ())
G_DECLARE_FINAL_TYPE (MtReviewPanel, mt_review_panel, MT, REVIEW_PANEL, MtPanel)
