#include "render/motion-figure.h"

#include "base/error.h"
#include "formats/csv/csv.h"

/* In pixels. */
#define WIDTH 790
#define HEIGHT_OF_ONE 500
#define LEAST_HEIGHT 210
#define AROUND 100
#define LEFT 82
#define BETWEEN 34
#define LETTER_WIDTH 8
#define LEGEND_LINE 19

typedef struct {
  MtFigure figure;
  GPtrArray *diagrams;
} MotionFigure;

static const MtCurve *
get_curve (const MtDiagram *diagram, guint index)
{
  return &g_array_index (diagram->curves, MtCurve, index);
}

static int
measure_legend (const GPtrArray *diagrams)
{
  glong letters = 0;

  for (guint i = 0; i < diagrams->len; i++)
    for (guint k = 0; k < ((const MtDiagram *) diagrams->pdata[i])->curves->len; k++)
      letters = MAX (letters, g_utf8_strlen (get_curve (diagrams->pdata[i], k)->name, -1));

  return 42 + LETTER_WIDTH * (int) CLAMP (letters, 16, 40);
}

static void
draw_limit_key (const MtCanvas *canvas, double x, double y)
{
  mt_canvas_set_ink (canvas, 1);
  for (int i = 0; i < 3; i++)
    cairo_rectangle (canvas->cairo, x + 12 + 8 * i, y - 0.5, 4, 1);
  cairo_fill (canvas->cairo);
  mt_canvas_write (canvas, _ ("its limit"), (MtLettering){ .x = x + 38, .y = y, .down = 0.5 });
}

/* What does not fit is counted in its last line. */
static void
draw_legend (const MtDiagram *diagram, const MtCanvas *canvas, MtArea area)
{
  const gboolean shows_limits = mt_diagram_shows_limits (diagram);
  const guint room = (guint) (area.height / LEGEND_LINE) - shows_limits;
  const guint count = diagram->curves->len;

  if (shows_limits)
    draw_limit_key (canvas, area.x, area.y + (MIN (count, room) + 0.5) * LEGEND_LINE);

  for (guint i = 0; i < MIN (count, room); i++) {
    const double y = area.y + (i + 0.5) * LEGEND_LINE;
    g_autofree char *more =
      i + 1 == room && count > room ? g_strdup_printf (_ ("and %u more"), count - i) : NULL;

    mt_canvas_set_colour (canvas, get_curve (diagram, i)->colour);
    cairo_rectangle (canvas->cairo, area.x + 12, y - 1.5, more ? 0 : 20, 3);
    cairo_fill (canvas->cairo);
    mt_canvas_set_ink (canvas, 1);
    mt_canvas_write (
      canvas, more ? more : get_curve (diagram, i)->name,
      (MtLettering){ .x = area.x + 38, .y = y, .down = 0.5, .widest = area.width - 38 });
  }
}

static void
draw (const MtFigure *figure, const MtCanvas *canvas, MtArea area)
{
  const GPtrArray *diagrams = ((const MotionFigure *) figure)->diagrams;
  const double pitch = (area.height - BETWEEN / 2.0) / diagrams->len;
  const int legend = measure_legend (diagrams);

  for (guint i = 0; i < diagrams->len; i++) {
    const MtArea own = { area.x + LEFT, area.y + i * pitch + 4, area.width - LEFT - legend,
                         pitch - BETWEEN };
    const MtChart chart = mt_diagram_get_chart (diagrams->pdata[i], own);

    mt_diagram_draw (diagrams->pdata[i], &chart, canvas);
    mt_chart_draw_names (&chart, canvas, i + 1 == diagrams->len ? _ ("Time (s)") : NULL,
                         mt_diagram_get_label (diagrams->pdata[i]));
    draw_legend (diagrams->pdata[i], canvas,
                 (MtArea){ own.x + own.width, own.y, legend, own.height });
  }
}

static double
interpolate (const GArray *points, double time)
{
  const MtCurvePoint *all = (const MtCurvePoint *) points->data;
  guint low = 0;
  guint high = points->len - 1;

  while (low < high) {
    const guint middle = (low + high) / 2;

    if (all[middle].time < time)
      low = middle + 1;
    else
      high = middle;
  }

  if (low == 0 || all[low].time <= time)
    return all[low].value;

  return all[low].value + (all[low - 1].value - all[low].value) * (all[low].time - time) /
                            (all[low].time - all[low - 1].time);
}

/* The headings, if @time is NAN. They are the same in every language. */
static void
add_row (const GPtrArray *diagrams, double time, GString *table)
{
  static const char *const headings[][2] = { { "(deg)", "(mm)" },
                                             { "velocity (deg/s)", "velocity (mm/s)" },
                                             { "torque (N m)", "force (N)" },
                                             { "gap (mm)", "gap (mm)" } };

  for (guint i = 0; i < diagrams->len; i++) {
    const MtDiagram *diagram = diagrams->pdata[i];

    for (guint k = 0; k < diagram->curves->len; k++) {
      const MtCurve *curve = get_curve (diagram, k);
      g_autofree char *heading =
        isnan (time)
          ? g_strjoin (" ", curve->name, headings[diagram->plotted][diagram->slides != FALSE], NULL)
          : NULL;

      if (heading || curve->points->len == 0)
        mt_csv_append_text (table, heading ? heading : "");
      else
        mt_csv_append_number (table, interpolate (curve->points, time));
    }
  }
}

static void
tabulate (const MtFigure *figure, GString *table)
{
  const GPtrArray *diagrams = ((const MotionFigure *) figure)->diagrams;
  const GArray *first = get_curve (diagrams->pdata[0], 0)->points;

  add_row (diagrams, NAN, g_string_append (table, "time (s)"));

  for (guint i = 0; i < first->len; i++) {
    mt_csv_append_number (g_string_append_c (table, '\n'),
                          g_array_index (first, MtCurvePoint, i).time);
    add_row (diagrams, g_array_index (first, MtCurvePoint, i).time, table);
  }
}

static void
clear (MtFigure *figure)
{
  g_ptr_array_unref (((MotionFigure *) figure)->diagrams);
}

MtFigure *
mt_motion_figure_new (GPtrArray *diagrams, const char *title, GError **error)
{
  if (diagrams->len == 0 || get_curve (diagrams->pdata[0], 0)->points->len == 0) {
    mt_refuse (error, _ ("There is nothing to plot."));
    return NULL;
  }

  const MotionFigure self = {
    { g_strdup (title), NULL, WIDTH + measure_legend (diagrams),
      AROUND + MAX (HEIGHT_OF_ONE, LEAST_HEIGHT * diagrams->len), draw, tabulate, clear },
    g_ptr_array_ref (diagrams),
  };

  return g_memdup2 (&self, sizeof self);
}
