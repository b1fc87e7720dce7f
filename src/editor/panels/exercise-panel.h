/* An exercise's task, how far it has got, and Submit. In any other assembly it takes no room. */
#pragma once

#include "editor/panels/panel.h"

#define MT_TYPE_EXERCISE_PANEL (mt_exercise_panel_get_type ())
G_DECLARE_FINAL_TYPE (MtExercisePanel, mt_exercise_panel, MT, EXERCISE_PANEL, MtPanel)
