#include "editor/widgets/chart.h"

#include "base/number.h"

/* In pixels. */
#define LEFT_MARGIN 38
#define BOTTOM_MARGIN 16
#define MARGIN 6
#define LEAST_SPACING_ACROSS 44
#define LEAST_SPACING_UP 22

static MtSpan
widen (MtSpan span, double length)
{
  const double middle = mt_span_is_empty (span) ? 0 : mt_span_middle (span);

  return span.to - span.from >= length ? span
                                       : (MtSpan){ middle - length / 2, middle + length / 2 };
}

MtChart
mt_chart_new (GtkWidget *widget, MtSpan across, MtSpan up, gboolean is_true_to_scale)
{
  const double width = MAX (gtk_widget_get_width (widget) - LEFT_MARGIN - 2 * MARGIN, 1);
  const double height = MAX (gtk_widget_get_height (widget) - BOTTOM_MARGIN - MARGIN, 1);

  across = widen (across, across.to - across.from > 1e-3 ? 0 : 1);
  up = widen (up, up.to - up.from > 1e-3 ? 0 : 2);

  if (is_true_to_scale) {
    const double scale = mt_max ((across.to - across.from) / width, (up.to - up.from) / height);

    across = widen (across, scale * width);
    up = widen (up, scale * height);
  }

  return (MtChart){ widget,
                    { across, up },
                    { { LEFT_MARGIN, LEFT_MARGIN + width }, { MARGIN + height, MARGIN } } };
}

static double
map (MtSpan from, MtSpan to, double value)
{
  return to.from + (value - from.from) * (to.to - to.from) / (from.to - from.from);
}

double
mt_chart_to_pixel (const MtChart *chart, int axis, double value)
{
  return map (chart->values[axis], chart->pixels[axis], value);
}

double
mt_chart_from_pixel (const MtChart *chart, int axis, double pixel)
{
  return map (chart->pixels[axis], chart->values[axis], pixel);
}

void
mt_chart_set_colour (cairo_t *cairo, MtColour colour)
{
  cairo_set_source_rgba (cairo, colour.red / 255.0, colour.green / 255.0, colour.blue / 255.0,
                         colour.alpha / 255.0);
}

void
mt_chart_set_ink (const MtChart *chart, cairo_t *cairo, double alpha)
{
  GdkRGBA ink;

  gtk_style_context_get_color (gtk_widget_get_style_context (chart->widget), &ink);
  cairo_set_source_rgba (cairo, ink.red, ink.green, ink.blue, ink.alpha * alpha);
}

/* 1, 2 or 5 times a power of ten. */
static double
choose_step (double least)
{
  const double decade = pow (10, floor (log10 (least)));

  if (least <= 2 * decade)
    return least <= decade ? decade : 2 * decade;

  return least <= 5 * decade ? 5 * decade : 10 * decade;
}

static void
draw_tick (const MtChart *chart, cairo_t *cairo, int axis, double value)
{
  g_autoptr (PangoLayout) layout =
    gtk_widget_create_pango_layout (chart->widget, mt_number_significant (value, 9).text);
  const double at = floor (mt_chart_to_pixel (chart, axis, value)) + 0.5;
  const MtSpan other = chart->pixels[1 - axis];
  int width;
  int height;

  mt_chart_set_ink (chart, cairo, value == 0 ? 0.3 : 0.1);
  cairo_move_to (cairo, axis == 0 ? at : other.from, axis == 0 ? other.from : at);
  cairo_line_to (cairo, axis == 0 ? at : other.to, axis == 0 ? other.to : at);
  cairo_stroke (cairo);

  pango_layout_get_pixel_size (layout, &width, &height);
  mt_chart_set_ink (chart, cairo, 0.7);
  cairo_move_to (cairo, axis == 0 ? at - width / 2.0 : mt_max (other.from - width - 4, 0),
                 axis == 0 ? other.from + 2 : at - height / 2.0);
  pango_cairo_show_layout (cairo, layout);
}

void
mt_chart_draw_scales (const MtChart *chart, cairo_t *cairo)
{
  cairo_set_line_width (cairo, 1);

  for (int axis = 0; axis < 2; axis++) {
    const MtSpan values = chart->values[axis];
    const double step = choose_step ((values.to - values.from) *
                                     (axis == 0 ? LEAST_SPACING_ACROSS : LEAST_SPACING_UP) /
                                     fabs (chart->pixels[axis].to - chart->pixels[axis].from));
    const double first = ceil (values.from / step);

    for (int i = 0; i < 100 && (first + i) * step <= values.to; i++)
      draw_tick (chart, cairo, axis, (first + i) * step + 0.0);
  }

  cairo_new_path (cairo);
}
