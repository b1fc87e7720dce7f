#include "editor/widgets/plot.h"

#include "editor/widgets/chart.h"

#define HEIGHT 104
#define MOST_NAMES 12

typedef struct {
  double time;
  double value;
  guint curve;
} Point;

struct _MtPlot {
  GtkBox parent_instance;

  GtkWidget *area;
  GtkLabel *legend;

  GArray *points;
  guint n_curves;
  GString *names; /* Markup. */
  MtSpan times;
  MtSpan values;
  double cursor;
};

G_DEFINE_FINAL_TYPE (MtPlot, mt_plot, GTK_TYPE_BOX)

static guint sought_signal;

/* From GNOME's palette. */
static MtColour
colour_of (guint curve)
{
  static const MtColour colours[] = { { 53, 132, 228, 255 }, { 255, 120, 0, 255 },
                                      { 38, 162, 105, 255 }, { 224, 27, 36, 255 },
                                      { 145, 65, 172, 255 }, { 152, 106, 68, 255 },
                                      { 229, 165, 10, 255 }, { 119, 118, 123, 255 } };

  return colours[curve % G_N_ELEMENTS (colours)];
}

static MtChart
get_chart (const MtPlot *self)
{
  const double margin =
    mt_span_is_empty (self->values) ? 0 : 0.05 * (self->values.to - self->values.from);

  return mt_chart_new (self->area, self->times,
                       (MtSpan){ self->values.from - margin, self->values.to + margin }, FALSE);
}

static void
draw (GtkDrawingArea *area, cairo_t *cairo, int width, int height, gpointer data)
{
  const MtPlot *self = data;
  const MtChart chart = get_chart (self);
  const Point *points = (const Point *) self->points->data;
  const double cursor =
    floor (mt_chart_to_pixel (&chart, 0,
                              CLAMP (self->cursor, chart.values[0].from, chart.values[0].to))) +
    0.5;

  if (self->points->len == 0)
    return;

  mt_chart_draw_scales (&chart, cairo);
  cairo_set_line_width (cairo, 1.6);
  cairo_set_line_join (cairo, CAIRO_LINE_JOIN_ROUND);

  for (guint i = 0; i < self->points->len; i++) {
    cairo_line_to (cairo, mt_chart_to_pixel (&chart, 0, points[i].time),
                   mt_chart_to_pixel (&chart, 1, points[i].value));

    if (i + 1 == self->points->len || points[i + 1].curve != points[i].curve) {
      mt_chart_set_colour (cairo, colour_of (points[i].curve));
      cairo_stroke (cairo);
    }
  }

  mt_chart_set_ink (&chart, cairo, 0.8);
  cairo_set_line_width (cairo, 1);
  cairo_move_to (cairo, cursor, chart.pixels[1].from);
  cairo_line_to (cairo, cursor, chart.pixels[1].to);
  cairo_stroke (cairo);
}

static void
on_drag (MtPlot *self, double dx, double dy, GtkGestureDrag *gesture)
{
  const MtChart chart = get_chart (self);
  double x;

  if (self->points->len > 0 && gtk_gesture_drag_get_start_point (gesture, &x, NULL))
    g_signal_emit (
      self, sought_signal, 0,
      CLAMP (mt_chart_from_pixel (&chart, 0, x + dx), self->times.from, self->times.to));
}

static void
on_pressed (MtPlot *self, double x, double y, GtkGestureDrag *gesture)
{
  on_drag (self, 0, 0, gesture);
}

void
mt_plot_clear (MtPlot *self)
{
  g_array_set_size (self->points, 0);
  g_string_truncate (self->names, 0);
  self->n_curves = 0;
  self->times = self->values = MT_SPAN_EMPTY;
  gtk_widget_hide (GTK_WIDGET (self->legend));
  gtk_widget_queue_draw (self->area);
}

void
mt_plot_add_curve (MtPlot *self, const char *name)
{
  const MtColour colour = colour_of (self->n_curves++);

  if (!name || self->n_curves > MOST_NAMES)
    return;

  g_autofree char *entry = g_markup_printf_escaped (
    "<span allow_breaks='false'><span color='#%02x%02x%02x'>●</span> %s</span>   ", colour.red,
    colour.green, colour.blue, name);

  gtk_label_set_markup (self->legend, g_string_append (self->names, entry)->str);
  gtk_widget_show (GTK_WIDGET (self->legend));
}

void
mt_plot_add_point (MtPlot *self, double time, double value)
{
  if (!isfinite (value))
    return;

  g_array_append_vals (self->points, &(Point){ time, value, self->n_curves - 1 }, 1);
  self->times = mt_span_include (self->times, time);
  self->values = mt_span_include (self->values, value);
}

void
mt_plot_include_value (MtPlot *self, double value)
{
  self->values = mt_span_include (self->values, value);
}

void
mt_plot_set_cursor (MtPlot *self, double time)
{
  self->cursor = time;
  gtk_widget_queue_draw (self->area);
}

static void
mt_plot_finalize (GObject *object)
{
  g_array_unref (MT_PLOT (object)->points);
  g_string_free (MT_PLOT (object)->names, TRUE);

  G_OBJECT_CLASS (mt_plot_parent_class)->finalize (object);
}

static void
mt_plot_class_init (MtPlotClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = mt_plot_finalize;
  sought_signal = g_signal_new ("sought", MT_TYPE_PLOT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 1, G_TYPE_DOUBLE);
}

static void
mt_plot_init (MtPlot *self)
{
  GtkGesture *drag = gtk_gesture_drag_new ();

  self->points = g_array_new (FALSE, FALSE, sizeof (Point));
  self->names = g_string_new (NULL);
  self->area = g_object_new (GTK_TYPE_DRAWING_AREA, "content-height", HEIGHT, NULL);
  self->legend = g_object_new (GTK_TYPE_LABEL, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                               "xalign", 0.0F, NULL);

  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (on_pressed), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag), self);
  gtk_widget_add_controller (self->area, GTK_EVENT_CONTROLLER (drag));
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (self->area), draw, self, NULL);

  gtk_orientable_set_orientation (GTK_ORIENTABLE (self), GTK_ORIENTATION_VERTICAL);
  gtk_widget_add_css_class (GTK_WIDGET (self), "chart");
  gtk_box_append (GTK_BOX (self), self->area);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->legend));
  mt_plot_clear (self);
}
