/* Shows a figure at a size that can be read, lets its title be changed, and saves it. */
#pragma once

#include "editor/panels/panel.h"
#include "render/figure.h"

#define MT_TYPE_FIGURE_WINDOW (mt_figure_window_get_type ())
G_DECLARE_FINAL_TYPE (MtFigureWindow, mt_figure_window, MT, FIGURE_WINDOW, AdwWindow)

/* Over the window of @panel. It takes @figure, and @near, the file that the dialog proposes. */
void mt_figure_window_show (MtPanel *panel, MtFigure *figure, char *near);
