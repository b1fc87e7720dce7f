/* Between the middles of the cells, figures are interpolated; the region ends where the share that
 * is reached passes a half. */
#include "render/slice.h"

#include "formats/csv/csv.h"
#include "geometry/contour.h"

#define ARM_COLOUR ((MtColour){ 36, 31, 49, 255 })
#define WHITE ((MtColour){ 255, 255, 255, 255 })

/* As a share of the chart's longer side. */
#define MARGIN 0.04

#define KEPT_SHARE 0.68

/* A mixture of cells. Those with no shade add only to the share. */
typedef struct {
  double share;
  MtShade shade;
  double weight;
} Blend;

typedef struct {
  const MtVoxelView *view;
  MtAxis axes[2];
  int size[2];
  Blend *cells;
} Sheet;

static void
add (Blend *sum, Blend more, double share)
{
  *sum = (Blend){ sum->share + share * more.share,
                  { sum->shade.inside + share * more.shade.inside,
                    sum->shade.at_rim + share * more.shade.at_rim },
                  sum->weight + share * more.weight };
}

static MtShade
get_shade (Blend blend)
{
  const double weight = mt_max (blend.weight, G_MINDOUBLE);

  return (MtShade){ blend.shade.inside / weight, blend.shade.at_rim / weight };
}

static MtPlace
get_place (const Sheet *sheet, int index, int layer)
{
  MtPlace place = sheet->view->reach->region->first;

  place.at[sheet->view->slice.axis] = layer;
  place.at[sheet->axes[0]] += index % sheet->size[0];
  place.at[sheet->axes[1]] += index / sheet->size[0];
  return place;
}

/* From the layers on either side of the slice. Free its cells. */
static Sheet
sheet_new (const MtVoxelView *view)
{
  const MtVoxelGrid *region = view->reach->region;
  const double height =
    region->lattice.is_flat ? 0 : view->slice.place / region->lattice.cell - 0.5;
  const double layer = floor (CLAMP (height, -G_MAXINT / 2.0, G_MAXINT / 2.0));
  Sheet sheet = {
    view, { mt_slice_get_axis (view->slice, 0), mt_slice_get_axis (view->slice, 1) }, { 0 }, NULL
  };

  for (int i = 0; i < 2; i++)
    sheet.size[i] = region->size[sheet.axes[i]];
  sheet.cells = g_new0 (Blend, (gsize) sheet.size[0] * (gsize) sheet.size[1] + 1);

  for (int i = 0; i < 2 * sheet.size[0] * sheet.size[1]; i++) {
    const MtPlace place = get_place (&sheet, i / 2, (int) layer + i % 2);
    const MtShade shade = mt_voxel_view_shade (view, place);

    if (!isnan (shade.inside))
      add (&sheet.cells[i / 2], (Blend){ mt_contour_get_share (region, place), shade, 1 },
           i % 2 ? height - layer : 1 - (height - layer));
  }

  return sheet;
}

/* Takes the probes' noise out of the outline, but leaves what is only a cell thick. */
static void
smooth (Sheet *sheet)
{
  const int width = sheet->size[0];
  g_autofree Blend *rough = sheet->cells;

  sheet->cells = g_memdup2 (rough, ((gsize) width * (gsize) sheet->size[1] + 1) * sizeof (Blend));

  for (int i = width + 1; i < width * (sheet->size[1] - 1) - 1; i++) {
    double sum = 0;

    for (int k = 0; k < 9; k++)
      sum += rough[i + (k / 3 - 1) * width + k % 3 - 1].share * (1 + (k / 3 == 1)) *
             (1 + (k % 3 == 1)) / 16;
    sheet->cells[i].share = mt_max (sum, KEPT_SHARE * rough[i].share);
  }
}

static Blend
sample (const Sheet *sheet, double across, double up)
{
  const MtVoxelGrid *region = sheet->view->reach->region;
  const double x = across / region->lattice.cell - region->first.at[sheet->axes[0]] - 0.5;
  const double y = up / region->lattice.cell - region->first.at[sheet->axes[1]] - 0.5;
  Blend blend = { 0 };

  if (!(x >= 0 && y >= 0 && x < sheet->size[0] - 1 && y < sheet->size[1] - 1))
    return blend;

  for (int i = 0; i < 4; i++) {
    const int column = (int) x + i % 2;
    const int row = (int) y + i / 2;

    add (&blend, sheet->cells[row * sheet->size[0] + column],
         (1 - fabs (x - column)) * (1 - fabs (y - row)));
  }

  return blend;
}

/* MtVec3 in the lattice's frame: the joints from the tip back, each with the bend that leads to it.
 */
static GArray *
list_sticks (const MtVoxelView *view, const MtScene *scene)
{
  const MtTransform *frame = &view->reach->region->lattice.frame;
  const MtPart *part = mt_scene_get_part (scene, view->reach->tip);
  GArray *points = g_array_new (FALSE, FALSE, sizeof (MtVec3));
  MtVec3 last = part ? mt_scene_get_frame (scene, part->id).origin : MT_VEC3_ZERO;

  if (part)
    g_array_append_vals (points, (MtVec3[]){ mt_transform_local_point (frame, last) }, 1);

  for (; part; part = mt_scene_get_part (scene, part->joint.parent)) {
    if (!mt_part_moves (part))
      continue;

    const MtJointLine line = mt_scene_get_joint_line (scene, part->id);
    const MtVec3 bend =
      mt_vec3_step (line.pivot, line.axis, mt_vec3_dot (line.axis, mt_vec3_sub (last, line.pivot)));

    last = part->joint.type == MT_JOINT_PRISMATIC
             ? mt_vec3_step (line.pivot, line.axis, -mt_scene_get_value (scene, part->id))
             : line.pivot;
    g_array_append_vals (
      points,
      (MtVec3[]){ mt_transform_local_point (frame, bend), mt_transform_local_point (frame, last) },
      2);
  }

  return points;
}

MtChart
mt_slice_get_chart (const MtVoxelView *view, const MtScene *scene, MtArea area)
{
  const MtTransform into_lattice = mt_transform_invert (view->reach->region->lattice.frame);
  const MtBox bounds = view->reach->region->bounds;
  g_autoptr (GArray) sticks = list_sticks (view, scene);
  MtBox box = mt_box_is_empty (bounds) ? (MtBox){ 0 } : mt_box_transform (bounds, &into_lattice);
  MtSpan spans[2];

  for (guint i = 0; i < sticks->len; i++)
    box = mt_box_include (box, g_array_index (sticks, MtVec3, i));
  box = mt_box_widen (box, MARGIN * mt_vec3_largest (mt_box_size (box)));

  for (int i = 0; i < 2; i++)
    spans[i] = (MtSpan){ mt_vec3_get (box.min, mt_slice_get_axis (view->slice, i)),
                         mt_vec3_get (box.max, mt_slice_get_axis (view->slice, i)) };

  return mt_chart_new (area, spans[0], spans[1], TRUE);
}

/* Premultiplied, as cairo has it. @sharpness is how many pixels a cell takes. */
static guint32
paint_pixel (const MtVoxelView *view, Blend blend, double sharpness)
{
  const double alpha = CLAMP ((blend.share - 0.5) * sharpness + 0.5, 0, 1) * (blend.share > 0);

  if (alpha == 0)
    return 0;

  const MtColour colour = mt_voxel_view_paint (view, get_shade (blend), blend.share);

  return (guint32) (255 * alpha) << 24 | (guint32) (colour.red * alpha) << 16 |
         (guint32) (colour.green * alpha) << 8 | (guint32) (colour.blue * alpha);
}

static void
draw_region (const MtVoxelView *view, const MtChart *chart, cairo_t *cairo, int fineness)
{
  Sheet sheet = sheet_new (view);
  const int width = fineness * (int) (chart->pixels[0].to - chart->pixels[0].from);
  const int height = fineness * (int) (chart->pixels[1].from - chart->pixels[1].to);
  const double sharpness =
    fineness * (mt_chart_to_pixel (chart, 0, view->reach->region->lattice.cell) -
                mt_chart_to_pixel (chart, 0, 0));
  cairo_surface_t *image = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, width, height);
  guint32 *pixels = (guint32 *) cairo_image_surface_get_data (image);

  smooth (&sheet);

  for (int y = 0; pixels && y < height; y++) {
    const double up = mt_chart_from_pixel (chart, 1, chart->pixels[1].to + (y + 0.5) / fineness);

    for (int x = 0; x < width; x++)
      pixels[y * width + x] = paint_pixel (
        view,
        sample (&sheet,
                mt_chart_from_pixel (chart, 0, chart->pixels[0].from + (x + 0.5) / fineness), up),
        sharpness);
  }

  cairo_surface_mark_dirty (image);
  cairo_save (cairo);
  cairo_translate (cairo, chart->pixels[0].from, chart->pixels[1].to);
  cairo_scale (cairo, 1.0 / fineness, 1.0 / fineness);
  cairo_set_source_surface (cairo, image, 0, 0);
  cairo_paint (cairo);
  cairo_restore (cairo);

  cairo_surface_destroy (image);
  g_free (sheet.cells);
}

static double
to_pixel (const MtVoxelView *view, const MtChart *chart, int axis, MtVec3 point)
{
  return mt_chart_to_pixel (chart, axis,
                            mt_vec3_get (point, mt_slice_get_axis (view->slice, axis)));
}

/* Dark on a white edge, so that it shows on any colour. */
static void
draw_arm (const MtVoxelView *view, const GArray *sticks, const MtChart *chart,
          const MtCanvas *canvas)
{
  const MtVec3 *points = (const MtVec3 *) sticks->data;
  const double width = CLAMP ((chart->pixels[0].to - chart->pixels[0].from) / 180, 2, 4);
  cairo_t *cairo = canvas->cairo;

  cairo_save (cairo);
  cairo_set_line_join (cairo, CAIRO_LINE_JOIN_ROUND);
  for (guint i = 0; i < sticks->len; i++)
    cairo_line_to (cairo, to_pixel (view, chart, 0, points[i]),
                   to_pixel (view, chart, 1, points[i]));

  mt_canvas_set_colour (canvas, WHITE);
  cairo_set_line_width (cairo, width + 2);
  cairo_stroke_preserve (cairo);
  mt_canvas_set_colour (canvas, ARM_COLOUR);
  cairo_set_line_width (cairo, width);
  cairo_stroke (cairo);

  for (int i = (int) sticks->len - 1; i >= 0; i -= 2) {
    cairo_arc (cairo, to_pixel (view, chart, 0, points[i]), to_pixel (view, chart, 1, points[i]),
               (i == 0 ? 2 : 1.5) * width, 0, 2 * G_PI);
    mt_canvas_set_colour (canvas, i == 0 ? MT_COLOUR_GUIDE : WHITE);
    cairo_fill_preserve (cairo);
    mt_canvas_set_colour (canvas, i == 0 ? WHITE : ARM_COLOUR);
    cairo_set_line_width (cairo, 1.5);
    cairo_stroke (cairo);
  }

  cairo_restore (cairo);
}

void
mt_slice_draw (const MtVoxelView *view, const MtScene *scene, const MtChart *chart,
               const MtCanvas *canvas, int fineness)
{
  g_autoptr (GArray) sticks = list_sticks (view, scene);

  draw_region (view, chart, canvas->cairo, fineness);
  mt_chart_draw_scales (chart, canvas);
  draw_arm (view, sticks, chart, canvas);
}

static MtVec3
locate (const MtVoxelView *view, double across, double up)
{
  const MtVec3 point =
    mt_vec3_step (mt_vec3_step (mt_vec3_scale (mt_vec3_unit (view->slice.axis), view->slice.place),
                                mt_vec3_unit (mt_slice_get_axis (view->slice, 0)), across),
                  mt_vec3_unit (mt_slice_get_axis (view->slice, 1)), up);

  return mt_transform_point (&view->reach->region->lattice.frame, point);
}

MtVec3
mt_slice_locate (const MtVoxelView *view, const MtChart *chart, double x, double y)
{
  return locate (view, mt_chart_from_pixel (chart, 0, x), mt_chart_from_pixel (chart, 1, y));
}

void
mt_slice_tabulate (const MtVoxelView *view, GString *table)
{
  static const char *const headings[] = { "", ",manipulability share", ",directions" };
  const Sheet sheet = sheet_new (view);
  const double cell = view->reach->region->lattice.cell;

  g_string_append_printf (table, "x,y,z,share%s", headings[view->colouring]);

  for (int i = 0; i < sheet.size[0] * sheet.size[1]; i++) {
    const MtPlace place = get_place (&sheet, i, 0);
    const MtVec3 point =
      locate (view, (place.at[sheet.axes[0]] + 0.5) * cell, (place.at[sheet.axes[1]] + 0.5) * cell);

    if (sheet.cells[i].share == 0)
      continue;

    g_string_append_c (table, '\n');
    for (int axis = 0; axis < 3; axis++)
      mt_csv_append_number (table, mt_vec3_get (point, axis));

    mt_csv_append_number (table, sheet.cells[i].share);
    if (view->colouring != MT_COLOURING_PLAIN)
      mt_csv_append_number (table, mt_shade_mix (get_shade (sheet.cells[i]), sheet.cells[i].share));
  }

  g_free (sheet.cells);
}
