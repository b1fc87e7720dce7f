#include "render/voxel-view.h"

#include "collision/query.h"
#include "geometry/contour.h"

#define PLAIN ((MtColour){ 98, 160, 234, 255 })
#define SWEPT ((MtColour){ 255, 163, 72, 255 })

/* The arm shows through a slice. */
#define SLICE_OPACITY 0.55

/* A region is thin along an axis if it reaches less than this share as far as along the others. */
#define THIN_SHARE 0.5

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
MtShade
mt_voxel_view_shade (const MtVoxelView *view, MtPlace place)
{
  const MtReach *reach = view->reach;
  const gboolean shows_directions = view->colouring == MT_COLOURING_DIRECTIONS;
  const double most = mt_max (reach->most_manipulability, G_MINDOUBLE);
  MtShade sums = { 0 };
  MtShade counts = { 0 };

  for (int k = 0; k < 27; k++) {
    const int steps[] = { k % 3 - 1, k / 3 % 3 - 1, k / 9 - 1 };
    const MtCell *cell = mt_voxel_grid_get_cell (
      reach->region,
      (MtPlace){ { place.at[0] + steps[0], place.at[1] + steps[1], place.at[2] + steps[2] } });

    if (cell && cell->is_reached && ABS (steps[0]) + ABS (steps[1]) + ABS (steps[2]) <= 1) {
      sums.inside +=
        shows_directions ? mt_cell_get_direction_share (cell) : cell->manipulability / most;
      counts.inside++;
    }

    if (cell && cell->has_rim && mt_cell_has_miss (cell) && !shows_directions) {
      sums.at_rim += cell->rim_manipulability / most;
      counts.at_rim++;
    }
  }

  const double inside = counts.inside > 0 ? sums.inside / counts.inside : NAN;

  return (MtShade){ inside,
                    counts.at_rim > 0 ? mt_min (sums.at_rim / counts.at_rim, inside) : inside };
}

MtColour
mt_voxel_view_paint (const MtVoxelView *view, MtShade shade, double share)
{
  return view->colouring == MT_COLOURING_PLAIN ? PLAIN
                                               : mt_colour_on_scale (mt_shade_mix (shade, share));
}

/* All of the surface is on the rim, but for the faces of a flat region. */
static MtColour
paint_reach (MtPlace place, gconstpointer data)
{
  const MtVoxelView *view = data;
  const MtVoxelGrid *region = view->reach->region;

  return mt_voxel_view_paint (view, mt_voxel_view_shade (view, place),
                              region->lattice.is_flat ? mt_contour_get_share (region, place) : 0);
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

MtSlice
mt_slice_choose (const MtVoxelGrid *region)
{
  const MtVec3 size = mt_box_size (region->bounds);
  MtAxis axis = MT_AXIS_Y;

  if (region->lattice.is_flat || mt_box_is_empty (region->bounds))
    return (MtSlice){ MT_AXIS_Z, 0 };

  if (size.z < THIN_SHARE * mt_min (size.x, size.y))
    axis = MT_AXIS_Z;
  else if (size.x < THIN_SHARE * mt_min (size.y, size.z))
    axis = MT_AXIS_X;

  return (MtSlice){ axis, region->lattice.cell *
                            round (mt_vec3_get (mt_box_centre (region->bounds), axis) /
                                   region->lattice.cell) };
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
  const double distance = (view->slice.place - mt_vec3_get (ray.origin, view->slice.axis)) /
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

  const MtAxis axes[] = { mt_slice_get_axis (view->slice, 0), mt_slice_get_axis (view->slice, 1) };
  const MtVec3 normal = mt_vec3_unit (view->slice.axis);

  for (int i = 0; i < region->size[axes[0]] * region->size[axes[1]]; i++) {
    MtPlace place = region->first;

    place.at[view->slice.axis] = (int) floor (view->slice.place / region->lattice.cell);
    place.at[axes[0]] += i % region->size[axes[0]];
    place.at[axes[1]] += i / region->size[axes[0]];

    const MtCell *cell = mt_voxel_grid_get_cell (region, place);

    if (!cell || !cell->is_reached)
      continue;

    const double share = mt_contour_get_share (region, place);
    const MtPen pen = { mt_colour_with_alpha (
                          mt_voxel_view_paint (view, mt_voxel_view_shade (view, place), share),
                          SLICE_OPACITY * mt_max (share, 0.2)),
                        0, MT_LAYER_AMONG };
    const MtVec3 centre = mt_lattice_get_centre (&region->lattice, place);
    const MtVec3 low =
      mt_vec3_step (mt_vec3_step (centre, normal, view->slice.place - mt_vec3_dot (centre, normal)),
                    mt_vec3_add (right, up), -0.5);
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
      ? 0.33
      : 0.25;

  if (shows_slice (view)) {
    item->opacity /= 2;
    draw_slice (view, drawing);
  }
}
