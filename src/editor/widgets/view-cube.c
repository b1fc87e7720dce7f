#include "editor/widgets/view-cube.h"

#include "render/drawing.h"

#include <adwaita.h>

#define SIZE 92
#define HALF_EDGE 25.0

/* Beyond this share of the way from a face's middle, a click is meant for an edge or a corner. */
#define RIM 0.62

struct _MtViewCube {
  GtkDrawingArea parent_instance;

  MtTransform eye;
  MtVec3 hovered;
};

G_DEFINE_FINAL_TYPE (MtViewCube, mt_view_cube, GTK_TYPE_DRAWING_AREA)

static guint chosen_signal;

/* Face @index of six, with x to the right and y down as it is read, and z outward. */
static MtTransform
face_frame (int index)
{
  const MtVec3 normal = mt_vec3_scale (mt_vec3_unit (index % 3), index < 3 ? 1 : -1);
  const MtVec3 down = index % 3 == MT_AXIS_Z ? mt_vec3 (0, -normal.z, 0) : mt_vec3 (0, 0, -1);

  return (MtTransform){ { mt_vec3_cross (normal, down), down, normal }, normal };
}

/* From the face's square, -1 to 1, to pixels. FALSE if the face is turned away. */
static gboolean
get_face_matrix (const MtViewCube *self, const MtTransform *face, cairo_matrix_t *matrix)
{
  const MtVec3 x =
    mt_vec3_scale (mt_transform_local_direction (&self->eye, face->axes[0]), HALF_EDGE);
  const MtVec3 y =
    mt_vec3_scale (mt_transform_local_direction (&self->eye, face->axes[1]), HALF_EDGE);
  const MtVec3 z =
    mt_vec3_scale (mt_transform_local_direction (&self->eye, face->axes[2]), HALF_EDGE);

  cairo_matrix_init (matrix, x.x, -x.y, y.x, -y.y, SIZE / 2.0 + z.x, SIZE / 2.0 - z.y);
  return z.z > 0.5;
}

static double
side_of (double place)
{
  return (place > RIM) - (place < -RIM);
}

/* Zero off the cube. */
static MtVec3
direction_at (const MtViewCube *self, double x, double y)
{
  for (int index = 0; index < 6; index++) {
    const MtTransform face = face_frame (index);
    cairo_matrix_t matrix;
    double u = x;
    double v = y;

    if (!get_face_matrix (self, &face, &matrix) ||
        cairo_matrix_invert (&matrix) != CAIRO_STATUS_SUCCESS)
      continue;

    cairo_matrix_transform_point (&matrix, &u, &v);
    if (fabs (u) <= 1 && fabs (v) <= 1)
      return mt_transform_point (&face, mt_vec3 (side_of (u), side_of (v), 0));
  }

  return MT_VEC3_ZERO;
}

static void
set_colour (cairo_t *cairo, MtColour colour, double alpha)
{
  cairo_set_source_rgba (cairo, colour.red / 255.0, colour.green / 255.0, colour.blue / 255.0,
                         alpha);
}

static void
draw_hovered_zone (const MtViewCube *self, cairo_t *cairo, const MtTransform *face)
{
  static const double edges[] = { -1, -RIM, RIM, 1 };
  const MtVec3 zone = mt_transform_local_direction (face, self->hovered);
  const int u = (int) zone.x + 1;
  const int v = (int) zone.y + 1;

  if (zone.z <= 0)
    return;

  set_colour (cairo, MT_COLOUR_ACCENT, 0.35);
  cairo_rectangle (cairo, edges[u], edges[v], edges[u + 1] - edges[u], edges[v + 1] - edges[v]);
  cairo_fill (cairo);
}

static void
draw_face (MtViewCube *self, cairo_t *cairo, int index)
{
  static const char *const labels[] = { "X", "Y", "Z", "−X", "−Y", "−Z" };
  const gboolean dark = adw_style_manager_get_dark (adw_style_manager_get_default ());
  const MtTransform face = face_frame (index);
  const double shade = (dark ? 0.1 : 0.86) + 0.14 * mt_vec3_dot (face.axes[2], self->eye.axes[2]);
  cairo_matrix_t matrix;
  int width;
  int height;

  if (!get_face_matrix (self, &face, &matrix))
    return;

  cairo_save (cairo);
  cairo_transform (cairo, &matrix);
  cairo_rectangle (cairo, -1, -1, 2, 2);
  cairo_set_source_rgb (cairo, shade, shade, shade + 0.01);
  cairo_fill_preserve (cairo);
  cairo_set_source_rgba (cairo, 0.5, 0.52, 0.56, 0.7);
  cairo_set_line_width (cairo, 1 / HALF_EDGE);
  cairo_stroke (cairo);
  draw_hovered_zone (self, cairo, &face);

  g_autoptr (PangoLayout) layout =
    gtk_widget_create_pango_layout (GTK_WIDGET (self), labels[index]);

  pango_layout_get_pixel_size (layout, &width, &height);
  cairo_scale (cairo, 1.3 / HALF_EDGE, 1.3 / HALF_EDGE);
  cairo_move_to (cairo, -width / 2.0, -height / 2.0);
  pango_cairo_layout_path (cairo, layout);
  set_colour (cairo, mt_axis_colour ((MtAxis) (index % 3)), 1);
  cairo_fill (cairo);
  cairo_restore (cairo);
}

static void
draw (GtkDrawingArea *area, cairo_t *cairo, int width, int height, gpointer data)
{
  for (int index = 0; index < 6; index++)
    draw_face (MT_VIEW_CUBE (area), cairo, index);
}

static void
on_motion (MtViewCube *self, double x, double y)
{
  const MtVec3 direction = direction_at (self, x, y);

  if (!mt_vec3_equal (direction, self->hovered))
    gtk_widget_queue_draw (GTK_WIDGET (self));
  self->hovered = direction;
}

static void
on_leave (MtViewCube *self)
{
  on_motion (self, 0, 0);
}

static void
on_click (MtViewCube *self, int count, double x, double y)
{
  const MtVec3 direction = direction_at (self, x, y);

  if (!mt_vec3_equal (direction, MT_VEC3_ZERO))
    g_signal_emit (self, chosen_signal, 0, &direction);
  on_motion (self, x, y);
}

void
mt_view_cube_set_frame (MtViewCube *self, MtTransform eye)
{
  eye.origin = MT_VEC3_ZERO;
  if (!mt_transform_is_near (&eye, &self->eye, 0))
    gtk_widget_queue_draw (GTK_WIDGET (self));
  self->eye = eye;
}

static void
mt_view_cube_class_init (MtViewCubeClass *klass)
{
  chosen_signal = g_signal_new ("chosen", MT_TYPE_VIEW_CUBE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 1, G_TYPE_POINTER);
}

static void
mt_view_cube_init (MtViewCube *self)
{
  GtkEventController *motion = gtk_event_controller_motion_new ();
  GtkGesture *click = gtk_gesture_click_new ();

  gtk_widget_set_size_request (GTK_WIDGET (self), SIZE, SIZE);
  gtk_widget_add_css_class (GTK_WIDGET (self), "heading");
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (self), draw, NULL, NULL);

  g_signal_connect_swapped (motion, "motion", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (motion, "leave", G_CALLBACK (on_leave), self);
  g_signal_connect_swapped (click, "released", G_CALLBACK (on_click), self);
  gtk_widget_add_controller (GTK_WIDGET (self), motion);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (click));
}
