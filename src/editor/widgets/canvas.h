/* Charts on widgets. */
#pragma once

#include "render/chart.h"

#include <gtk/gtk.h>

/* With the widget's own font, and its colour for text. */
MtCanvas mt_canvas_for_widget (GtkWidget *widget, cairo_t *cairo);

/* What is left of the widget beside a chart's numbers. */
MtArea mt_area_of_widget (GtkWidget *widget);
