#include "editor/widgets/slice-map.h"

#include "editor/widgets/canvas.h"
#include "render/slice.h"

struct _MtSliceMap {
  GtkDrawingArea parent_instance;

  MtReach *reach;
  MtVoxelView view;
  MtScene *scene;
};

G_DEFINE_FINAL_TYPE (MtSliceMap, mt_slice_map, GTK_TYPE_DRAWING_AREA)

static guint chosen_signal;

static MtChart
get_chart (MtSliceMap *self)
{
  return mt_slice_get_chart (&self->view, self->scene, mt_area_of_widget (GTK_WIDGET (self)));
}

static void
draw (GtkDrawingArea *area, cairo_t *cairo, int width, int height, gpointer data)
{
  MtSliceMap *self = MT_SLICE_MAP (area);

  if (!self->reach)
    return;

  const MtChart chart = get_chart (self);
  const MtCanvas canvas = mt_canvas_for_widget (GTK_WIDGET (self), cairo);

  mt_slice_draw (&self->view, self->scene, &chart, &canvas,
                 gtk_widget_get_scale_factor (GTK_WIDGET (self)));
}

static void
on_pressed (MtSliceMap *self, int count, double x, double y)
{
  const MtChart chart = get_chart (self);
  const MtVec3 point = mt_slice_locate (&self->view, &chart, x, y);

  g_signal_emit (self, chosen_signal, 0, &point);
}

void
mt_slice_map_show (MtSliceMap *self, const MtVoxelView *view, const MtScene *scene)
{
  MtReach *reach = mt_reach_ref (view->reach);

  g_clear_pointer (&self->reach, mt_reach_unref);
  self->reach = reach;
  self->view = *view;
  mt_scene_advance (&self->scene, mt_scene_ref (scene));
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
mt_slice_map_finalize (GObject *object)
{
  g_clear_pointer (&MT_SLICE_MAP (object)->reach, mt_reach_unref);
  g_clear_pointer (&MT_SLICE_MAP (object)->scene, mt_scene_unref);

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
