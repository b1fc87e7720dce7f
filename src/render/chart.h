/* Drawing on paper or on a widget: text, and rectangles with scales. */
#pragma once

#include "geometry/mesh.h"

#include <pango/pangocairo.h>

typedef struct {
  cairo_t *cairo;
  PangoContext *text;
  MtColour ink;
} MtCanvas;

/* In pixels, rightward and downward. */
typedef struct {
  double x, y, width, height;
} MtArea;

/* Where text goes. The shares say which point of it is at x and y: from its left, and from its top.
 */
typedef struct {
  double x, y;
  double across, down;
  double size;   /* As a factor; 0 for the usual. */
  double widest; /* It is cut short beyond this, unless that is 0. */
  gboolean is_upward;
} MtLettering;

void mt_canvas_set_colour (const MtCanvas *canvas, MtColour colour);
void mt_canvas_set_ink (const MtCanvas *canvas, double alpha);

/* In the present colour. Returns its width. */
double mt_canvas_write (const MtCanvas *canvas, const char *text, MtLettering lettering);

typedef struct {
  MtSpan values[2]; /* Rightward and upward. Neither is empty or a point. */
  MtSpan pixels[2]; /* Where their ends are. */
} MtChart;

/* With @is_true_to_scale, one of the spans is widened so that a unit is as long on both. */
MtChart mt_chart_new (MtArea area, MtSpan across, MtSpan up, gboolean is_true_to_scale);

double mt_chart_to_pixel (const MtChart *chart, int axis, double value);
double mt_chart_from_pixel (const MtChart *chart, int axis, double pixel);

/* The grid, with its numbers to the left and below. */
void mt_chart_draw_scales (const MtChart *chart, const MtCanvas *canvas);

/* A frame, and beyond the numbers the names of the axes. Either may be NULL. */
void mt_chart_draw_names (const MtChart *chart, const MtCanvas *canvas, const char *across,
                          const char *up);

/* 1, 2 or 5 times a power of ten: the least that is not under @least. */
double mt_chart_choose_step (double least);
