#include "editor/widgets/plot.h"

#include "editor/widgets/canvas.h"

#define HEIGHT 104
#define MOST_NAMES 12

typedef struct {
  GtkWidget *box;
  GtkLabel *label;
  GtkWidget *area;
  GtkLabel *legend;
} Row;

struct _MtPlot {
  GtkBox parent_instance;

  GPtrArray *diagrams;
  GArray *rows; /* Row. They are kept from one showing to the next, and the spare ones hidden. */
  double cursor;
};

G_DEFINE_FINAL_TYPE (MtPlot, mt_plot, GTK_TYPE_BOX)

static guint sought_signal;

/* NULL if the area is a spare one. */
static const MtDiagram *
get_diagram (const MtPlot *self, const GtkWidget *area)
{
  for (guint i = 0; i < self->diagrams->len; i++)
    if (g_array_index (self->rows, Row, i).area == area)
      return self->diagrams->pdata[i];

  return NULL;
}

static void
draw (GtkDrawingArea *area, cairo_t *cairo, int width, int height, gpointer data)
{
  const MtPlot *self = data;
  const MtDiagram *diagram = get_diagram (self, GTK_WIDGET (area));

  if (!diagram)
    return;

  const MtCanvas canvas = mt_canvas_for_widget (GTK_WIDGET (area), cairo);
  const MtChart chart = mt_diagram_get_chart (diagram, mt_area_of_widget (GTK_WIDGET (area)));

  mt_diagram_draw (diagram, &chart, &canvas);
  if (isnan (self->cursor))
    return;

  const double cursor =
    floor (mt_chart_to_pixel (&chart, 0,
                              CLAMP (self->cursor, chart.values[0].from, chart.values[0].to))) +
    0.5;

  mt_canvas_set_ink (&canvas, 0.8);
  cairo_set_line_width (cairo, 1);
  cairo_move_to (cairo, cursor, chart.pixels[1].from);
  cairo_line_to (cairo, cursor, chart.pixels[1].to);
  cairo_stroke (cairo);
}

static void
on_drag (MtPlot *self, double dx, double dy, GtkGestureDrag *gesture)
{
  GtkWidget *area = gtk_event_controller_get_widget (GTK_EVENT_CONTROLLER (gesture));
  const MtDiagram *diagram = get_diagram (self, area);
  double x;

  if (!diagram || !gtk_gesture_drag_get_start_point (gesture, &x, NULL))
    return;

  const MtChart chart = mt_diagram_get_chart (diagram, mt_area_of_widget (area));

  g_signal_emit (
    self, sought_signal, 0,
    CLAMP (mt_chart_from_pixel (&chart, 0, x + dx), chart.values[0].from, chart.values[0].to));
}

static void
on_pressed (MtPlot *self, double x, double y, GtkGestureDrag *gesture)
{
  on_drag (self, 0, 0, gesture);
}

static void
add_row (MtPlot *self)
{
  GtkGesture *drag = gtk_gesture_drag_new ();
  const Row row = {
    gtk_box_new (GTK_ORIENTATION_VERTICAL, 0),
    g_object_new (GTK_TYPE_LABEL, "xalign", 0.0F, "css-classes",
                  (const char *[]){ "section-title", NULL }, NULL),
    g_object_new (GTK_TYPE_DRAWING_AREA, "content-height", HEIGHT, "css-classes",
                  (const char *[]){ "chart", NULL }, NULL),
    g_object_new (GTK_TYPE_LABEL, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "xalign", 0.0F,
                  "css-classes", (const char *[]){ "chart", NULL }, NULL),
  };

  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (on_pressed), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag), self);
  gtk_widget_add_controller (row.area, GTK_EVENT_CONTROLLER (drag));
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (row.area), draw, self, NULL);

  gtk_box_append (GTK_BOX (row.box), GTK_WIDGET (row.label));
  gtk_box_append (GTK_BOX (row.box), row.area);
  gtk_box_append (GTK_BOX (row.box), GTK_WIDGET (row.legend));
  gtk_box_append (GTK_BOX (self), row.box);
  g_array_append_val (self->rows, row);
}

static void
show_row (const Row *row, const MtDiagram *diagram)
{
  g_autoptr (GString) names = g_string_new (NULL);

  for (guint i = 0; i < MIN (diagram->curves->len, MOST_NAMES); i++) {
    const MtCurve *curve = &g_array_index (diagram->curves, MtCurve, i);
    g_autofree char *entry = g_markup_printf_escaped (
      "<span allow_breaks='false'><span color='#%02x%02x%02x'>●</span> %s</span>   ",
      curve->colour.red, curve->colour.green, curve->colour.blue, curve->name);

    g_string_append (names, entry);
  }

  gtk_label_set_label (row->label, mt_diagram_get_label (diagram));
  gtk_label_set_markup (row->legend, names->str);
  gtk_widget_queue_draw (row->area);
}

void
mt_plot_show (MtPlot *self, const GPtrArray *diagrams, guint plotted)
{
  g_ptr_array_unref (self->diagrams);
  self->diagrams = diagrams ? mt_diagrams_choose (diagrams, plotted) : mt_diagrams_new ();

  while (self->rows->len < self->diagrams->len)
    add_row (self);

  for (guint i = 0; i < self->rows->len; i++) {
    gtk_widget_set_visible (g_array_index (self->rows, Row, i).box, i < self->diagrams->len);
    if (i < self->diagrams->len)
      show_row (&g_array_index (self->rows, Row, i), self->diagrams->pdata[i]);
  }
}

void
mt_plot_set_cursor (MtPlot *self, double time)
{
  self->cursor = time;
  for (guint i = 0; i < self->diagrams->len; i++)
    gtk_widget_queue_draw (g_array_index (self->rows, Row, i).area);
}

static void
mt_plot_finalize (GObject *object)
{
  g_ptr_array_unref (MT_PLOT (object)->diagrams);
  g_array_unref (MT_PLOT (object)->rows);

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
  self->diagrams = mt_diagrams_new ();
  self->rows = g_array_new (FALSE, FALSE, sizeof (Row));
  self->cursor = NAN;

  gtk_orientable_set_orientation (GTK_ORIENTABLE (self), GTK_ORIENTATION_VERTICAL);
  gtk_box_set_spacing (GTK_BOX (self), 6);
}
