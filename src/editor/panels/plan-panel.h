/* Plans a motion to where the tip has been taken, and has it played. It starts where the timeline
 * ends or, with none, where the arm stood when the panel appeared. */
#pragma once

#include "editor/panels/panel.h"

#define MT_TYPE_PLAN_PANEL (mt_plan_panel_get_type ())
G_DECLARE_FINAL_TYPE (MtPlanPanel, mt_plan_panel, MT, PLAN_PANEL, MtPanel)

/* Runs a @script that ends with "plan --append" in the background, and then plays what it adds. */
void mt_plan_and_play (MtPanel *panel, const MtScript *script);
