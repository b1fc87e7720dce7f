/* A rectangle of a widget with a scale along its left and lower sides. */
#pragma once

#include "geometry/mesh.h"

#include <gtk/gtk.h>

typedef struct {
  GtkWidget *widget;
  MtSpan values[2]; /* Rightward and upward. Neither is empty or a point. */
  MtSpan pixels[2]; /* Where their ends are. */
} MtChart;

/* With @is_true_to_scale, one of the spans is widened so that a unit is as long on both. */
MtChart mt_chart_new (GtkWidget *widget, MtSpan across, MtSpan up, gboolean is_true_to_scale);

double mt_chart_to_pixel (const MtChart *chart, int axis, double value);
double mt_chart_from_pixel (const MtChart *chart, int axis, double pixel);

/* The grid and its numbers. */
void mt_chart_draw_scales (const MtChart *chart, cairo_t *cairo);

void mt_chart_set_colour (cairo_t *cairo, MtColour colour);

/* The widget's own colour for text. */
void mt_chart_set_ink (const MtChart *chart, cairo_t *cairo, double alpha);
