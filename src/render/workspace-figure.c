#include "render/workspace-figure.h"

#include "base/error.h"
#include "base/number.h"
#include "render/slice.h"

/* In pixels. */
#define WIDTH 960
#define HEIGHT 860
#define LEFT 82
#define BELOW 78
#define BAR_ROOM 112
#define BAR_WIDTH 18
#define MARGIN 20
#define LEAST_SCALE_BAR 80

#define FINENESS 2
#define BAR_STOPS 16

typedef struct {
  MtFigure figure;
  MtVoxelView view;
  MtScene *scene;
} WorkspaceFigure;

char *
mt_workspace_describe_colours (const MtVoxelView *view)
{
  const char *unit = view->reach->manipulability_unit;
  const double most = view->reach->most_manipulability;

  /* Cubic millimetres run into the hundreds of millions. */
  const gboolean is_large = most >= 1e6 && g_str_equal (unit, "mm³");
  g_autofree char *greatest = g_strchomp (
    g_strjoin (" ",
               (most >= 1e4 && !is_large ? mt_number_rounded (most, 0)
                                         : mt_number_significant (is_large ? most / 1e9 : most, 4))
                 .text,
               is_large ? "m³" : unit, NULL));

  if (view->colouring == MT_COLOURING_PLAIN)
    return NULL;

  return view->colouring == MT_COLOURING_DIRECTIONS
           ? g_strdup (_ ("Share of the directions that are reached"))
           : g_strdup_printf (_ ("Manipulability, as a share of its greatest, %s"), greatest);
}

/* Upright, with its numbers and its name to the right. */
static void
draw_colour_bar (const MtVoxelView *view, const MtCanvas *canvas, MtArea bar)
{
  g_autofree char *name = mt_workspace_describe_colours (view);

  if (!name)
    return;

  cairo_pattern_t *ramp = cairo_pattern_create_linear (0, bar.y + bar.height, 0, bar.y);

  for (int i = 0; i <= BAR_STOPS; i++) {
    const MtColour colour = mt_colour_on_scale ((double) i / BAR_STOPS);

    cairo_pattern_add_color_stop_rgb (ramp, (double) i / BAR_STOPS, colour.red / 255.0,
                                      colour.green / 255.0, colour.blue / 255.0);
  }

  cairo_set_source (canvas->cairo, ramp);
  cairo_rectangle (canvas->cairo, bar.x, bar.y, bar.width, bar.height);
  cairo_fill (canvas->cairo);
  cairo_pattern_destroy (ramp);

  mt_canvas_set_ink (canvas, 1);
  for (int i = 0; i <= 5; i++)
    mt_canvas_write (canvas, mt_number (i / 5.0).text,
                     (MtLettering){ .x = bar.x + bar.width + 6,
                                    .y = bar.y + bar.height * (1 - i / 5.0),
                                    .down = 0.5 });
  mt_canvas_write (
    canvas, name,
    (MtLettering){
      .x = bar.x + bar.width + 40, .y = bar.y + bar.height / 2, .across = 0.5, .is_upward = TRUE });
}

/* The world's axis that the lattice's is, or else u or v. */
static char
name_axis (const MtVoxelView *view, MtAxis axis)
{
  const MtVec3 direction = view->reach->region->lattice.frame.axes[axis];

  for (int i = 0; i < 3; i++)
    if (mt_vec3_get (direction, i) > 1 - 1e-9)
      return (char) ('x' + i);

  return (char) ('u' + axis);
}

static void
draw_key (const MtVoxelView *view, const MtCanvas *canvas, double x, double y)
{
  const char *const names[] = { _ ("reached by the tip"), _ ("the arm"), _ ("its tip") };

  /* Other colourings have a bar. */
  for (int i = view->colouring != MT_COLOURING_PLAIN; i < 3; i++) {
    const MtColour colours[] = { mt_voxel_view_paint (view, (MtShade){ 0 }, 1), canvas->ink,
                                 MT_COLOUR_GUIDE };

    if (i < 2)
      cairo_rectangle (canvas->cairo, x, y - (i == 0 ? 7 : 2), 22, i == 0 ? 14 : 4);
    else
      cairo_arc (canvas->cairo, x + 14, y, 7, 0, 2 * G_PI);

    mt_canvas_set_colour (canvas, colours[i]);
    cairo_fill (canvas->cairo);
    mt_canvas_set_ink (canvas, 1);
    x += 56 + mt_canvas_write (canvas, names[i], (MtLettering){ .x = x + 28, .y = y, .down = 0.5 });
  }
}

static void
draw (const MtFigure *figure, const MtCanvas *canvas, MtArea area)
{
  const WorkspaceFigure *self = (const WorkspaceFigure *) figure;
  const MtVoxelView *view = &self->view;
  const MtArea map = { area.x + LEFT, area.y + 6,
                       area.width - LEFT -
                         (view->colouring == MT_COLOURING_PLAIN ? MARGIN : BAR_ROOM),
                       area.height - BELOW };
  const MtChart chart = mt_slice_get_chart (view, self->scene, map);
  g_autofree char *across =
    g_strdup_printf ("%c (mm)", name_axis (view, mt_slice_get_axis (view->slice, 0)));
  g_autofree char *up =
    g_strdup_printf ("%c (mm)", name_axis (view, mt_slice_get_axis (view->slice, 1)));

  mt_slice_draw (view, self->scene, &chart, canvas, FINENESS);
  mt_chart_draw_names (&chart, canvas, across, up);
  draw_colour_bar (view, canvas,
                   (MtArea){ map.x + map.width + MARGIN, map.y, BAR_WIDTH, map.height });
  draw_key (view, canvas, map.x, area.y + area.height - 8);
}

static void
tabulate (const MtFigure *figure, GString *table)
{
  mt_slice_tabulate (&((const WorkspaceFigure *) figure)->view, table);
}

static void
clear (MtFigure *figure)
{
  mt_reach_unref ((MtReach *) ((WorkspaceFigure *) figure)->view.reach);
  mt_scene_unref (((WorkspaceFigure *) figure)->scene);
}

static char *
make_title (const MtVoxelView *view, const MtScene *scene)
{
  const MtPart *tip = mt_scene_get_part (scene, view->reach->tip);

  return g_strdup_printf (_ ("Workspace of “%s”"), tip ? tip->name : "");
}

static char *
make_remark (const MtVoxelView *view)
{
  const MtLattice *lattice = &view->reach->region->lattice;
  g_autofree char *measure = mt_reach_describe_final (view->reach);
  g_autofree char *cells = g_strdup_printf (_ ("Cells of %s mm"), mt_number (lattice->cell).text);
  g_autofree char *slice = view->has_slice && !lattice->is_flat
                             ? g_strdup_printf (_ ("Slice at %c = %s mm"), 'x' + view->slice.axis,
                                                mt_number (view->slice.place).text)
                             : NULL;

  return slice ? g_strjoin ("  ·  ", slice, measure, cells, NULL)
               : g_strjoin ("  ·  ", measure, cells, NULL);
}

MtFigure *
mt_workspace_figure_new (MtVoxelView view, const MtScene *scene)
{
  if (!view.has_slice || view.reach->region->lattice.is_flat)
    view.slice = mt_slice_choose (view.reach->region);

  view.has_slice = TRUE;
  view.surface = NULL;
  mt_reach_ref (view.reach);

  const WorkspaceFigure self = { { make_title (&view, scene), make_remark (&view), WIDTH, HEIGHT,
                                   draw, tabulate, clear },
                                 view,
                                 mt_scene_ref (scene) };

  return g_memdup2 (&self, sizeof self);
}

/* It is true for what is as far away as the middle of the view. */
static void
draw_scale_bar (const MtCanvas *canvas, const MtCamera *camera)
{
  const double pixel = mt_camera_pixel_size (camera, camera->target);
  const double length = mt_chart_choose_step (LEAST_SCALE_BAR * pixel);
  g_autofree char *text = g_strdup_printf (_ ("%s mm"), mt_number (length).text);

  cairo_rectangle (canvas->cairo, MARGIN, camera->height - MARGIN - 4, length / pixel, 4);
  cairo_fill (canvas->cairo);
  mt_canvas_write (canvas, text,
                   (MtLettering){ .x = MARGIN, .y = camera->height - MARGIN - 6, .down = 1 });
}

void
mt_workspace_caption (MtPicture *picture, const MtVoxelView *view, const MtScene *scene,
                      const MtCamera *camera, const char *title)
{
  const double scale = cairo_image_surface_get_width (picture) / floor (camera->width);
  const guint32 *corner = (const guint32 *) cairo_image_surface_get_data (picture);
  g_autofree char *own_title = title ? g_utf8_make_valid (title, -1) : make_title (view, scene);
  g_autofree char *remark = make_remark (view);
  MtCanvas canvas = mt_figure_canvas_new (cairo_create (picture));
  const double widest = camera->width - 2 * MARGIN;

  if (corner && (*corner & 0xFF) < 128)
    canvas.ink = (MtColour){ 240, 240, 244, 255 };

  cairo_scale (canvas.cairo, scale, scale);
  mt_canvas_set_ink (&canvas, 1);
  mt_canvas_write (&canvas, own_title,
                   (MtLettering){ .x = MARGIN, .y = MARGIN, .size = 1.45, .widest = widest });
  mt_canvas_write (&canvas, remark,
                   (MtLettering){ .x = MARGIN, .y = MARGIN + 30, .widest = widest });
  draw_scale_bar (&canvas, camera);
  draw_colour_bar (view, &canvas,
                   (MtArea){ camera->width - BAR_ROOM + MARGIN, camera->height / 5, BAR_WIDTH,
                             0.6 * camera->height });

  cairo_destroy (canvas.cairo);
  g_object_unref (canvas.text);
}
