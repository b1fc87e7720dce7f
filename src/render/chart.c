#include "render/chart.h"

#include "base/number.h"

/* In pixels, between the lines of a grid: on a small chart, and as shares of a large one. */
#define LEAST_SPACING_ACROSS 44
#define LEAST_SPACING_UP 22
#define SPACING_SHARE 0.09

/* In pixels: from a frame to the names of its axes. */
#define NAME_BELOW 24
#define NAME_BESIDE 58

void
mt_canvas_set_colour (const MtCanvas *canvas, MtColour colour)
{
  cairo_set_source_rgba (canvas->cairo, colour.red / 255.0, colour.green / 255.0,
                         colour.blue / 255.0, colour.alpha / 255.0);
}

void
mt_canvas_set_ink (const MtCanvas *canvas, double alpha)
{
  MtColour ink = canvas->ink;

  ink.alpha = (guint8) (ink.alpha * alpha);
  mt_canvas_set_colour (canvas, ink);
}

double
mt_canvas_write (const MtCanvas *canvas, const char *text, MtLettering lettering)
{
  g_autoptr (PangoLayout) layout = pango_layout_new (canvas->text);
  const double size = lettering.size > 0 ? lettering.size : 1;
  int width;
  int height;

  pango_layout_set_text (layout, text, -1);
  pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_END);
  pango_layout_set_width (
    layout, lettering.widest > 0 ? pango_units_from_double (lettering.widest / size) : -1);
  pango_layout_get_pixel_size (layout, &width, &height);

  cairo_save (canvas->cairo);
  cairo_translate (canvas->cairo, lettering.x, lettering.y);
  cairo_rotate (canvas->cairo, lettering.is_upward ? -G_PI / 2 : 0);
  cairo_scale (canvas->cairo, size, size);
  cairo_move_to (canvas->cairo, -lettering.across * width, -lettering.down * height);
  pango_cairo_show_layout (canvas->cairo, layout);
  cairo_restore (canvas->cairo);
  cairo_new_path (canvas->cairo);

  return size * width;
}

static MtSpan
widen (MtSpan span, double length)
{
  const double middle = mt_span_is_empty (span) ? 0 : mt_span_middle (span);

  return span.to - span.from >= length ? span
                                       : (MtSpan){ middle - length / 2, middle + length / 2 };
}

MtChart
mt_chart_new (MtArea area, MtSpan across, MtSpan up, gboolean is_true_to_scale)
{
  const double width = mt_max (area.width, 1);
  const double height = mt_max (area.height, 1);

  across = widen (across, across.to - across.from > 1e-3 ? 0 : 1);
  up = widen (up, up.to - up.from > 1e-3 ? 0 : 2);

  if (is_true_to_scale) {
    const double scale = mt_max ((across.to - across.from) / width, (up.to - up.from) / height);

    across = widen (across, scale * width);
    up = widen (up, scale * height);
  }

  return (MtChart){ { across, up }, { { area.x, area.x + width }, { area.y + height, area.y } } };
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

double
mt_chart_choose_step (double least)
{
  const double decade = pow (10, floor (log10 (least)));

  if (least <= 2 * decade)
    return least <= decade ? decade : 2 * decade;

  return least <= 5 * decade ? 5 * decade : 10 * decade;
}

static void
draw_tick (const MtChart *chart, const MtCanvas *canvas, int axis, double value)
{
  const double at = floor (mt_chart_to_pixel (chart, axis, value)) + 0.5;
  const MtSpan other = chart->pixels[1 - axis];

  mt_canvas_set_ink (canvas, value == 0 ? 0.3 : 0.1);
  cairo_move_to (canvas->cairo, axis == 0 ? at : other.from, axis == 0 ? other.from : at);
  cairo_line_to (canvas->cairo, axis == 0 ? at : other.to, axis == 0 ? other.to : at);
  cairo_stroke (canvas->cairo);

  mt_canvas_set_ink (canvas, 0.75);
  mt_canvas_write (canvas, mt_number_significant (value, 9).text,
                   axis == 0
                     ? (MtLettering){ .x = at, .y = other.from + 2, .across = 0.5 }
                     : (MtLettering){ .x = other.from - 4, .y = at, .across = 1, .down = 0.5 });
}

void
mt_chart_draw_scales (const MtChart *chart, const MtCanvas *canvas)
{
  cairo_set_line_width (canvas->cairo, 1);

  for (int axis = 0; axis < 2; axis++) {
    const MtSpan values = chart->values[axis];
    const double share = (axis == 0 ? LEAST_SPACING_ACROSS : LEAST_SPACING_UP) /
                         fabs (chart->pixels[axis].to - chart->pixels[axis].from);
    const double step =
      mt_chart_choose_step ((values.to - values.from) * mt_max (share, SPACING_SHARE));
    const double first = ceil (values.from / step);

    for (int i = 0; i < 100 && (first + i) * step <= values.to; i++)
      draw_tick (chart, canvas, axis, (first + i) * step + 0.0);
  }
}

void
mt_chart_draw_names (const MtChart *chart, const MtCanvas *canvas, const char *across,
                     const char *up)
{
  const MtSpan *pixels = chart->pixels;

  mt_canvas_set_ink (canvas, 0.6);
  cairo_set_line_width (canvas->cairo, 1);
  cairo_rectangle (canvas->cairo, pixels[0].from, pixels[1].to, pixels[0].to - pixels[0].from,
                   pixels[1].from - pixels[1].to);
  cairo_stroke (canvas->cairo);

  mt_canvas_set_ink (canvas, 1);
  if (across)
    mt_canvas_write (canvas, across,
                     (MtLettering){ .x = mt_span_middle (pixels[0]),
                                    .y = pixels[1].from + NAME_BELOW,
                                    .across = 0.5 });
  if (up)
    mt_canvas_write (canvas, up,
                     (MtLettering){ .x = pixels[0].from - NAME_BESIDE,
                                    .y = mt_span_middle (pixels[1]),
                                    .across = 0.5,
                                    .down = 1,
                                    .is_upward = TRUE });
}
