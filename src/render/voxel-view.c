#include "render/voxel-view.h"

#include "collision/query.h"
#include "geometry/contour.h"

#define PLAIN ((MtColour){ 98, 160, 234, 255 })
#define SWEPT ((MtColour){ 255, 163, 72, 255 })

const char *const mt_colouring_names[] = { "plain", "manipulability", "directions", NULL };

/* It also rises evenly in brightness, so that it reads without colour vision. */
MtColour
mt_colour_on_scale (double share)
{
  static const MtVec3 stops[] = { { 0.27, 0.05, 0.38 },
                                  { 0.23, 0.32, 0.56 },
                                  { 0.13, 0.57, 0.55 },
                                  { 0.37, 0.79, 0.38 },
                                  { 0.99, 0.9, 0.15 } };
  const double place = CLAMP (share, 0, 1) * 4;
  const int index = MIN ((int) place, 3);
  const MtVec3 mixed = mt_vec3_mix (stops[index], stops[index + 1], place - index);

  return mt_colour_from_shares (mixed.x, mixed.y, mixed.z, 1);
}

/* A cell's figures come from the few poses that fell into it, so its neighbours' count too. */
static MtColour
paint_reach (MtPlace place, gconstpointer data)
{
  const MtVoxelView *view = data;
  const MtReach *reach = view->reach;
  double sum = 0;
  int count = 0;

  if (view->colouring == MT_COLOURING_PLAIN)
    return PLAIN;

  for (int side = -1; side < 6; side++) {
    const MtCell *cell =
      mt_voxel_grid_get_cell (reach->region, side < 0 ? place : mt_place_beside (place, side));

    if (cell && cell->is_reached) {
      sum += view->colouring == MT_COLOURING_DIRECTIONS
               ? mt_cell_get_direction_share (cell)
               : cell->manipulability / mt_max (reach->most_manipulability, G_MINDOUBLE);
      count++;
    }
  }

  return mt_colour_on_scale (sum / MAX (count, 1));
}

MtColour
mt_voxel_view_paint_cell (const MtVoxelView *view, MtPlace place)
{
  const MtCell *cell = mt_voxel_grid_get_cell (view->reach->region, place);

  return cell && cell->is_reached
           ? mt_colour_with_alpha (
               paint_reach (place, view),
               view->reach->measure > 0 ? 0.9 * mt_max (mt_cell_get_share (cell), 0.2) : 0.9)
           : (MtColour){ 0 };
}

MtMesh *
mt_surface_of_reach (const MtReach *reach, MtColouring colouring)
{
  return mt_contour_new (reach->region, paint_reach,
                         &(MtVoxelView){ .reach = reach, .colouring = colouring });
}

static MtColour
paint_swept (MtPlace place, gconstpointer data)
{
  return SWEPT;
}

MtMesh *
mt_surface_of_swept (const MtVoxelGrid *region)
{
  return mt_contour_new (region, paint_swept, NULL);
}

MtAxis
mt_slice_get_axis (MtSlice slice, int index)
{
  if (index == 0)
    return slice.axis == MT_AXIS_X ? MT_AXIS_Y : MT_AXIS_X;

  return slice.axis == MT_AXIS_Z ? MT_AXIS_Y : MT_AXIS_Z;
}

int
mt_slice_count_cells (MtSlice slice, const MtVoxelGrid *region)
{
  return region->size[mt_slice_get_axis (slice, 0)] * region->size[mt_slice_get_axis (slice, 1)];
}

MtPlace
mt_slice_get_place (MtSlice slice, const MtVoxelGrid *region, int index)
{
  const int width = region->size[mt_slice_get_axis (slice, 0)];
  MtPlace place = region->first;

  place.at[slice.axis] = slice.layer;
  place.at[mt_slice_get_axis (slice, 0)] += index % width;
  place.at[mt_slice_get_axis (slice, 1)] += index / width;
  return place;
}

static gboolean
shows_slice (const MtVoxelView *view)
{
  return view->reach && view->has_slice && !view->reach->region->lattice.is_flat;
}

double
mt_voxel_view_pick (const MtVoxelView *view, MtRay ray)
{
  if (!shows_slice (view))
    return view->surface
             ? mt_query_ray (&(MtBody){ view->surface, MT_TRANSFORM_IDENTITY }, ray, NULL)
             : INFINITY;

  const MtVoxelGrid *region = view->reach->region;
  const double distance = ((view->slice.layer + 0.5) * region->lattice.cell -
                           mt_vec3_get (ray.origin, view->slice.axis)) /
                          mt_vec3_get (ray.direction, view->slice.axis);
  const MtCell *cell =
    isfinite (distance) && distance > 0
      ? mt_voxel_grid_get_cell (
          region,
          mt_lattice_locate (&region->lattice, mt_vec3_step (ray.origin, ray.direction, distance)))
      : NULL;

  return cell && cell->is_reached ? distance : INFINITY;
}

static void
draw_slice (const MtVoxelView *view, MtDrawing *drawing)
{
  const MtVoxelGrid *region = view->reach->region;
  const MtVec3 right =
    mt_vec3_scale (mt_vec3_unit (mt_slice_get_axis (view->slice, 0)), region->lattice.cell);
  const MtVec3 up =
    mt_vec3_scale (mt_vec3_unit (mt_slice_get_axis (view->slice, 1)), region->lattice.cell);

  for (int i = 0; i < mt_slice_count_cells (view->slice, region); i++) {
    const MtPlace place = mt_slice_get_place (view->slice, region, i);
    const MtPen pen = { mt_voxel_view_paint_cell (view, place), 0, MT_LAYER_AMONG };

    if (pen.colour.alpha == 0)
      continue;

    const MtVec3 low =
      mt_vec3_step (mt_lattice_get_centre (&region->lattice, place), mt_vec3_add (right, up), -0.5);
    const MtVec3 high = mt_vec3_add (low, mt_vec3_add (right, up));

    mt_drawing_add_triangle (drawing, pen, (MtTriangle){ { low, mt_vec3_add (low, right), high } });
    mt_drawing_add_triangle (drawing, pen, (MtTriangle){ { low, high, mt_vec3_add (low, up) } });
  }
}

void
mt_voxel_view_draw (const MtVoxelView *view, MtDrawing *drawing)
{
  if (!view->surface)
    return;

  MtDrawItem *item = mt_drawing_add_item (drawing, view->surface, MT_TRANSFORM_IDENTITY);

  item->is_veil = TRUE;
  item->opacity =
    view->reach && view->reach->region->lattice.is_flat && view->colouring != MT_COLOURING_PLAIN
      ? 0.5
      : 0.25;

  if (shows_slice (view)) {
    item->opacity /= 2;
    draw_slice (view, drawing);
  }
}
