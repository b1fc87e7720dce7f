#include "editor/widgets/slice-map.h"

#include "editor/widgets/chart.h"

struct _MtSliceMap {
  GtkDrawingArea parent_instance;

  MtReach *reach;
  MtVoxelView view;
  MtVec3 tip; /* In the lattice's frame. */
};

G_DEFINE_FINAL_TYPE (MtSliceMap, mt_slice_map, GTK_TYPE_DRAWING_AREA)

static guint chosen_signal;

static MtChart
get_chart (MtSliceMap *self)
{
  const MtVoxelGrid *region = self->reach->region;
  MtSpan spans[2];

  for (int i = 0; i < 2; i++) {
    const MtAxis axis = mt_slice_get_axis (self->view.slice, i);

    spans[i] = (MtSpan){ region->first.at[axis] * region->lattice.cell,
                         (region->first.at[axis] + region->size[axis]) * region->lattice.cell };
  }

  return mt_chart_new (GTK_WIDGET (self), spans[0], spans[1], TRUE);
}

static void
draw_cells (MtSliceMap *self, const MtChart *chart, cairo_t *cairo)
{
  const MtVoxelGrid *region = self->reach->region;
  const MtSlice slice = self->view.slice;
  const double size =
    mt_chart_to_pixel (chart, 0, region->lattice.cell) - mt_chart_to_pixel (chart, 0, 0);

  /* Smoothed edges would show as a mesh between the cells. */
  cairo_set_antialias (cairo, CAIRO_ANTIALIAS_NONE);

  for (int i = 0; i < mt_slice_count_cells (slice, region); i++) {
    const MtPlace place = mt_slice_get_place (slice, region, i);
    const MtColour colour = mt_voxel_view_paint_cell (&self->view, place);

    if (colour.alpha > 0) {
      mt_chart_set_colour (cairo, colour);
      cairo_rectangle (
        cairo,
        mt_chart_to_pixel (chart, 0, place.at[mt_slice_get_axis (slice, 0)] * region->lattice.cell),
        mt_chart_to_pixel (chart, 1, place.at[mt_slice_get_axis (slice, 1)] * region->lattice.cell),
        size, -size);
      cairo_fill (cairo);
    }
  }

  cairo_set_antialias (cairo, CAIRO_ANTIALIAS_DEFAULT);
}

static void
draw (GtkDrawingArea *area, cairo_t *cairo, int width, int height, gpointer data)
{
  MtSliceMap *self = MT_SLICE_MAP (area);

  if (!self->reach)
    return;

  const MtChart chart = get_chart (self);

  draw_cells (self, &chart, cairo);
  mt_chart_draw_scales (&chart, cairo);

  cairo_arc (
    cairo,
    mt_chart_to_pixel (&chart, 0, mt_vec3_get (self->tip, mt_slice_get_axis (self->view.slice, 0))),
    mt_chart_to_pixel (&chart, 1, mt_vec3_get (self->tip, mt_slice_get_axis (self->view.slice, 1))),
    4.5, 0, 2 * G_PI);
  mt_chart_set_colour (cairo, MT_COLOUR_GUIDE);
  cairo_fill_preserve (cairo);
  cairo_set_source_rgb (cairo, 1, 1, 1);
  cairo_set_line_width (cairo, 1.5);
  cairo_stroke (cairo);
}

static void
on_pressed (MtSliceMap *self, int count, double x, double y)
{
  const MtLattice *lattice = &self->reach->region->lattice;
  const MtSlice slice = self->view.slice;
  const MtChart chart = get_chart (self);
  MtVec3 point = mt_vec3_scale (mt_vec3_unit (slice.axis),
                                lattice->is_flat ? 0 : (slice.layer + 0.5) * lattice->cell);

  for (int i = 0; i < 2; i++)
    point = mt_vec3_step (point, mt_vec3_unit (mt_slice_get_axis (slice, i)),
                          mt_chart_from_pixel (&chart, i, i == 0 ? x : y));

  point = mt_transform_point (&lattice->frame, point);
  g_signal_emit (self, chosen_signal, 0, &point);
}

void
mt_slice_map_show (MtSliceMap *self, const MtVoxelView *view, MtVec3 tip)
{
  MtReach *reach = mt_reach_ref (view->reach);

  g_clear_pointer (&self->reach, mt_reach_unref);
  self->reach = reach;
  self->view = *view;
  self->tip = mt_transform_local_point (&reach->region->lattice.frame, tip);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
mt_slice_map_finalize (GObject *object)
{
  g_clear_pointer (&MT_SLICE_MAP (object)->reach, mt_reach_unref);

  G_OBJECT_CLASS (mt_slice_map_parent_class)->finalize (object);
}

static void
mt_slice_map_class_init (MtSliceMapClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = mt_slice_map_finalize;
  chosen_signal = g_signal_new ("chosen", MT_TYPE_SLICE_MAP, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 1, G_TYPE_POINTER);
}

static void
mt_slice_map_init (MtSliceMap *self)
{
  GtkGesture *click = gtk_gesture_click_new ();

  g_signal_connect_swapped (click, "pressed", G_CALLBACK (on_pressed), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (click));
  gtk_widget_add_css_class (GTK_WIDGET (self), "chart");
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (self), draw, NULL, NULL);
}
