#include "edit/feature-drag.h"

#include "base/tolerance.h"
#include "collision/query.h"
#include "model/feature-steps.h"
#include "model/screws.h"

/* In grains: how near to a middle a click must be to snap to it. */
#define SNAP 3

/* 1, 2 or 5 times a power of ten, and no more than @length. */
static double
round_down (double length)
{
  const double power = pow (10, floor (log10 (length)));

  return power * (length >= 5 * power ? 5 : length >= 2 * power ? 2 : 1);
}

static double
snap (double value, double grain)
{
  return round (value / round_down (grain)) * round_down (grain);
}

static void
set_outline (MtShape *shape, double size)
{
  static const double ell[] = { 0, 0, 1, 0, 1, 0.2, 0.4, 0.2, 0.4, 1, 0, 1 };

  shape->outline = g_array_new (FALSE, FALSE, sizeof (double));
  for (gsize i = 0; i < G_N_ELEMENTS (ell); i++)
    g_array_append_vals (shape->outline, (const double[]){ ell[i] * size }, 1);
}

MtShape
mt_feature_new (MtShapeKind kind, double size)
{
  MtShape shape = mt_shape_default (kind);
  const MtScrew *screw = mt_screws;

  for (int i = 0; i < mt_shape_kind_count_sizes (kind); i++)
    if (!mt_shape_kinds[kind].sizes[i].is_optional)
      mt_shape_put_measure (&shape, MT_MEASURE_SIZE + i,
                            mt_shape_kinds[kind].sizes[i].share * round_down (size));

  while (screw[1].name && screw[1].thread <= round_down (size) / 2)
    screw++;
  if (mt_shape_kind_is_hole (kind) && screw->thread <= size)
    mt_shape_set_screw (&shape, screw->name, NULL);
  if (mt_shape_kind_has_outline (kind))
    set_outline (&shape, round_down (size));
  return shape;
}

/* From the world to the frame that the part's shapes have. */
static MtTransform
get_way_back (const MtScene *scene, MtPartId id)
{
  return mt_transform_invert_affine (mt_transform_compose (
    mt_scene_get_frame (scene, id), mt_transform_scaling (mt_scene_get_part (scene, id)->scale)));
}

static MtBox
get_bounds (const MtPart *part)
{
  const MtTransform back = mt_transform_invert_affine (mt_transform_scaling (part->scale));

  return mt_box_transform (mt_part_get_shown_mesh (part)->bounds, &back);
}

MtVec3
mt_part_find_top (const MtPart *part)
{
  if (!mt_part_get_shown_mesh (part))
    return MT_VEC3_ZERO;

  /* A round part's facets are not quite centred. */
  const MtBox box = get_bounds (part);
  const MtVec3 top = { snap (mt_box_centre (box).x, 0.1), snap (mt_box_centre (box).y, 0.1),
                       box.max.z };
  const MtVec3 above = mt_vec3 (top.x, top.y, top.z + 1);
  const MtTransform scaling = mt_transform_scaling (part->scale);
  const MtBody body = { mt_part_get_shown_mesh (part), MT_TRANSFORM_IDENTITY };
  const double drop = mt_query_ray (&body,
                                    (MtRay){ mt_transform_point (&scaling, above),
                                             { 0, 0, -copysign (1, part->scale.z) } },
                                    NULL) /
                        fabs (part->scale.z) -
                      1;

  return mt_vec3 (top.x, top.y, top.z - (isfinite (drop) && drop > MT_TOUCH_TOLERANCE ? drop : 0));
}

static double
measure_to_side (MtBox box, MtVec3 point, MtVec3 direction)
{
  double distance = -INFINITY;

  for (int i = 0; i < 8; i++)
    distance =
      mt_max (distance, mt_vec3_dot (mt_vec3_sub (mt_box_corner (box, i), point), direction));
  return distance;
}

/* On the exact side of a shaft or a bore, rather than on a facet of it. */
static MtRay
find_spot (const MtScene *scene, const MtPick *pick, double grain, gboolean *is_snapped)
{
  MtSlot slot;

  if (!mt_pick_slot (scene, pick, &slot))
    return (MtRay){ pick->point, pick->normal };

  const MtVec3 apart = mt_vec3_sub (pick->point, slot.centre);
  const double along = mt_vec3_dot (apart, slot.axis);
  const MtVec3 outward = mt_vec3_normalize (mt_vec3_step (apart, slot.axis, -along));

  *is_snapped = slot.type != MT_SLOT_FACE || mt_vec3_length (apart) <= SNAP * grain;
  if (slot.type == MT_SLOT_FACE)
    return (MtRay){ *is_snapped ? slot.centre : pick->point, pick->normal };

  return (MtRay){ mt_vec3_step (mt_vec3_step (slot.centre, slot.axis, snap (along, grain)), outward,
                                slot.diameter / 2),
                  mt_vec3_scale (outward, copysign (1, mt_vec3_dot (outward, pick->normal))) };
}

static MtVec3
snap_in_plane (MtVec3 point, MtVec3 normal, double grain)
{
  const MtVec3 snapped = { snap (point.x, grain), snap (point.y, grain), snap (point.z, grain) };

  return mt_vec3_step (snapped, normal, mt_vec3_dot (mt_vec3_sub (point, snapped), normal));
}

MtPlacement
mt_feature_place (const MtScene *scene, const MtPick *pick, double grain)
{
  const MtTransform back = get_way_back (scene, pick->part);
  gboolean is_snapped = FALSE;
  const MtRay spot = find_spot (scene, pick, grain, &is_snapped);
  const MtTransform flat = mt_transform_from_normal (spot.origin, spot.direction);
  const MtVec3 leaning = mt_vec3_cross (mt_transform_direction (&back, flat.axes[0]),
                                        mt_transform_direction (&back, flat.axes[1]));
  const MtVec3 normal =
    mt_vec3_scale (mt_vec3_normalize (leaning), copysign (1, mt_transform_determinant (&back)));
  const MtVec3 point = mt_transform_point (&back, spot.origin);

  /* The middle of a face with holes in it is seldom quite where it was drawn. */
  return mt_placement_from_frame (mt_transform_from_normal (
    snap_in_plane (point, normal, is_snapped ? grain / 10 : grain), normal));
}

/* A step and a blind slot run out along their x. */
static MtTransform
turn_outward (MtTransform frame, MtBox box)
{
  MtTransform best = frame;

  for (int i = 1; i < 4; i++) {
    const MtTransform turned =
      mt_transform_compose (frame, mt_transform_rotation (mt_vec3_unit (MT_AXIS_Z), i * G_PI_2));

    if (measure_to_side (box, frame.origin, turned.axes[0]) <
        measure_to_side (box, frame.origin, best.axes[0]))
      best = turned;
  }

  return best;
}

static double
choose_size (MtShapeKind kind, MtBox box)
{
  const MtVec3 size = mt_box_size (box);
  const double thinnest = mt_min (size.x, mt_min (size.y, size.z));
  const double middling = size.x + size.y + size.z - thinnest - mt_vec3_largest (size);

  return mt_max (mt_shape_kinds[kind].effect == MT_EFFECT_BLENDS
                   ? mt_min (2 * thinnest, middling / 2)
                   : middling / 4,
                 0.1);
}

MtShape
mt_feature_new_at (const MtScene *scene, const MtPick *pick, MtShapeKind kind, gboolean is_void,
                   double grain)
{
  const MtBox box = get_bounds (mt_scene_get_part (scene, pick->part));
  MtTransform frame = mt_placement_to_frame (mt_feature_place (scene, pick, grain));
  const double thickness =
    measure_to_side (box, frame.origin, mt_vec3_scale (frame.axes[MT_AXIS_Z], -1));
  const gboolean has_head = kind == MT_SHAPE_COUNTERBORE || kind == MT_SHAPE_COUNTERSINK;
  MtShape shape = mt_feature_new (
    kind, mt_max (mt_min (choose_size (kind, box), has_head ? 1.5 * thickness : INFINITY), 0.1));
  const int depth = mt_shape_kind_find_size (kind, "depth");

  shape.is_void |= is_void;
  if (depth >= 0 && thickness > MT_TOUCH_TOLERANCE)
    shape.sizes[depth] = mt_min (shape.sizes[depth], round_down (thickness / 2));
  if (kind == MT_SHAPE_STEP || kind == MT_SHAPE_BLIND_SLOT)
    frame = turn_outward (frame, box);

  if (kind == MT_SHAPE_STEP) {
    shape.sizes[0] =
      mt_max (snap (measure_to_side (box, frame.origin, frame.axes[0]), grain / 10), grain);
    frame.origin = mt_vec3_step (frame.origin, frame.axes[0], shape.sizes[0]);
  } else if (mt_shape_kinds[kind].effect == MT_EFFECT_ADDS && kind != MT_SHAPE_SPHERE &&
             kind != MT_SHAPE_TORUS) {
    g_autoptr (MtMesh) sketch = mt_shape_sketch (&shape, MT_VEC3_ONE, box);

    frame.origin = mt_vec3_step (frame.origin, frame.axes[MT_AXIS_Z],
                                 is_void ? -sketch->bounds.max.z : -sketch->bounds.min.z);
  }

  shape.placement = mt_placement_from_frame (frame);
  if (mt_shape_kinds[kind].effect == MT_EFFECT_BLENDS)
    shape.placement.rotate = MT_VEC3_ZERO;
  return shape;
}

/* The line that the handle of a size runs on, with a step for each millimetre. */
static MtRay
get_track (const MtShape *shape, guint measure, MtTransform frame)
{
  const MtTransform own = mt_transform_compose (frame, mt_shape_get_copy_transform (shape, 0));

  return (MtRay){ own.origin,
                  mt_transform_direction (
                    &own, mt_shape_kinds[shape->kind].sizes[measure - MT_MEASURE_SIZE].handle) };
}

gboolean
mt_feature_find_handle (const MtShape *shape, guint measure, MtTransform frame, MtVec3 *point)
{
  if (measure == MT_MEASURE_AT) {
    *point = mt_transform_point (&frame, shape->placement.at);
    return !mt_shape_kind_is_imported (shape->kind);
  }

  const MtRay track = get_track (shape, measure, frame);

  *point = mt_vec3_step (track.origin, track.direction, mt_shape_get_measure (shape, measure));
  return !mt_vec3_equal (*point, track.origin) && !mt_formulas_get (shape->formulas, measure) &&
         mt_shape_kinds[shape->kind].effect != MT_EFFECT_BLENDS;
}

/* Any formulas are left to take up the difference. */
static void
drag_place (MtShape *shape, MtTransform frame, MtRay ray, double grain)
{
  const MtTransform back = mt_transform_invert_affine (frame);
  const MtVec3 origin = mt_transform_point (&back, ray.origin);
  const MtVec3 direction = mt_transform_direction (&back, ray.direction);
  const MtVec3 normal = mt_placement_to_frame (shape->placement).axes[MT_AXIS_Z];
  const double distance = mt_vec3_dot (mt_vec3_sub (shape->placement.at, origin), normal) /
                          mt_vec3_dot (direction, normal);

  if (fabs (mt_vec3_dot (mt_vec3_normalize (direction), normal)) > 0.02)
    shape->placement.at = snap_in_plane (mt_vec3_step (origin, direction, distance), normal, grain);
}

void
mt_feature_drag_handle (MtShape *shape, guint measure, MtTransform frame, MtRay ray, double grain)
{
  if (measure == MT_MEASURE_AT) {
    drag_place (shape, frame, ray, grain);
    return;
  }

  /* The plane through the ray that is most nearly square to the track. */
  const MtRay track = get_track (shape, measure, frame);
  const MtVec3 normal =
    mt_vec3_cross (ray.direction, mt_vec3_cross (track.direction, ray.direction));
  const double slope = mt_vec3_dot (track.direction, normal);

  if (slope > 1e-3 * mt_vec3_dot (track.direction, track.direction))
    mt_shape_put_measure (
      shape, measure,
      mt_max (snap (mt_vec3_dot (mt_vec3_sub (ray.origin, track.origin), normal) / slope, grain),
              round_down (grain)));
}
