#include "model/pick.h"

#include "base/error.h"
#include "base/tolerance.h"
#include "collision/query.h"
#include "features/axis.h"
#include "features/features.h"
#include "model/ids.h"

/* A hole that goes less far round is a groove or a fillet, and has no mouth. */
#define LEAST_SWEEP (1.5 * G_PI)

typedef struct {
  MtPartId part;
  guint feature;
  MtSlot hole; /* In the world. */
  double distance;
} Mouth;

MtPick
mt_pick (const MtScene *scene, MtRay ray, const GArray *skipped)
{
  MtPick pick = { .distance = INFINITY };

  for (guint i = 0; i < mt_scene_count_parts (scene); i++) {
    const MtPart *part = mt_scene_part_at (scene, i);
    const MtBody body = { mt_part_get_shown_mesh (part), mt_scene_get_frame (scene, part->id) };
    guint face = 0;

    if (!body.mesh)
      continue;

    const double distance = mt_query_ray (&body, ray, &face);

    if (distance < pick.distance && !mt_ids_contain (skipped, part->id)) {
      const MtTriangle triangle = mt_mesh_triangle (body.mesh, face);
      const MtVec3 normal = mt_transform_direction (&body.frame, mt_triangle_normal (&triangle));

      pick = (MtPick){
        .part = part->id,
        .face = face,
        .point = mt_vec3_step (ray.origin, ray.direction, distance),
        .normal = mt_vec3_scale (normal, mt_vec3_dot (normal, ray.direction) > 0 ? -1 : 1),
        .distance = distance,
      };
    }
  }

  return pick;
}

double
mt_pick_box (const MtScene *scene, MtPartId id, MtRay ray)
{
  const MtMesh *mesh = mt_part_get_shown_mesh (mt_scene_get_part (scene, id));
  const MtTransform frame = mt_scene_get_frame (scene, id);
  const MtVec3 origin = mt_transform_local_point (&frame, ray.origin);
  const MtVec3 direction = mt_transform_local_direction (&frame, ray.direction);
  MtSpan inside = { 0, INFINITY };

  if (!mesh)
    return INFINITY;

  for (int i = 0; i < 3; i++)
    inside = mt_span_narrow (inside,
                             (MtSpan){ mt_vec3_get (mt_vec3_sub (mesh->bounds.min, origin), i),
                                       mt_vec3_get (mt_vec3_sub (mesh->bounds.max, origin), i) },
                             mt_vec3_get (direction, i));

  return mt_span_is_empty (inside) ? INFINITY : inside.from;
}

static gboolean
is_over (const MtSlot *hole, MtVec3 point)
{
  return 2 * mt_vec3_length (mt_vec3_cross (mt_vec3_sub (point, hole->centre), hole->axis)) <=
         hole->diameter;
}

/* How far along @ray it enters the end that faces it, or INFINITY. */
static double
find_entry (const MtSlot *hole, MtRay ray)
{
  const double slope = mt_vec3_dot (ray.direction, hole->axis);
  const double height = mt_vec3_dot (mt_vec3_sub (hole->centre, ray.origin), hole->axis);
  const double distance = slope != 0 ? (height - copysign (hole->length / 2, slope)) / slope : 0;

  return distance > 0 && is_over (hole, mt_vec3_step (ray.origin, ray.direction, distance))
           ? distance
           : INFINITY;
}

static const MtFeatures *
features_of (const MtScene *scene, MtPartId id)
{
  return mt_mesh_get_features (mt_part_get_shown_mesh (mt_scene_get_part (scene, id)));
}

/* Of those that @ray goes through the narrowest: a wheel's bore, and not its rim. */
static void
add_mouth (GArray *mouths, const MtScene *scene, MtPartId id, MtRay ray)
{
  const GArray *features = features_of (scene, id)->features;
  const MtTransform frame = mt_scene_get_frame (scene, id);
  Mouth best = { .hole.diameter = INFINITY };

  for (guint i = 0; i < features->len; i++) {
    const MtFeature *feature = &g_array_index (features, MtFeature, i);

    if (feature->type != MT_FEATURE_HOLE || feature->sweep < LEAST_SWEEP)
      continue;

    const MtSlot hole = mt_slot_move (mt_slot_from_feature (feature), &frame);
    const Mouth mouth = { id, i, hole, find_entry (&hole, ray) };

    if (isfinite (mouth.distance) && hole.diameter < best.hole.diameter)
      best = mouth;
  }

  if (best.part != MT_NO_PART)
    g_array_append_val (mouths, best);
}

static int
compare_farther_first (gconstpointer a, gconstpointer b)
{
  const double first = ((const Mouth *) a)->distance;
  const double second = ((const Mouth *) b)->distance;

  return (first < second) - (first > second);
}

/* The middle one of its box's three sizes. */
static double
width_of (const MtPart *part)
{
  const MtBox box = mt_part_get_shown_mesh (part)->bounds;
  const MtVec3 size = mt_vec3_sub (box.max, box.min);

  return mt_max (mt_min (size.x, size.y), mt_min (mt_max (size.x, size.y), size.z));
}

static gboolean
covers (const MtScene *scene, const Mouth *mouth, const MtPick *behind)
{
  const MtSlot *hole = &mouth->hole;

  if (behind->part == MT_NO_PART)
    return TRUE;

  const double depth = fabs (mt_vec3_dot (mt_vec3_sub (behind->point, hole->centre), hole->axis));

  return mouth->distance < behind->distance - MT_TOUCH_TOLERANCE &&
         depth > hole->length / 2 - MT_TOUCH_TOLERANCE &&
         width_of (mt_scene_get_part (scene, behind->part)) > hole->diameter + MT_TOUCH_TOLERANCE;
}

static MtPick
pick_at (const MtScene *scene, const Mouth *mouth, MtRay ray)
{
  const guint32 *of_face = features_of (scene, mouth->part)->of_face;
  const MtVec3 axis = mouth->hole.axis;
  MtPick pick = {
    .part = mouth->part,
    .point = mt_vec3_step (ray.origin, ray.direction, mouth->distance),
    .normal = mt_vec3_scale (axis, mt_vec3_dot (axis, ray.direction) > 0 ? -1 : 1),
    .distance = mouth->distance,
  };

  while (of_face[pick.face] != mouth->feature)
    pick.face++;
  return pick;
}

MtPick
mt_pick_mouth (const MtScene *scene, MtRay ray, const GArray *skipped, MtPick behind)
{
  g_autoptr (GArray) mouths = g_array_new (FALSE, FALSE, sizeof (Mouth));

  for (guint i = 0; i < mt_scene_count_parts (scene); i++) {
    const MtPartId id = mt_scene_part_at (scene, i)->id;

    if (id != behind.part && !mt_ids_contain (skipped, id) &&
        mt_pick_box (scene, id, ray) < behind.distance)
      add_mouth (mouths, scene, id, ray);
  }

  g_array_sort (mouths, compare_farther_first);
  for (guint i = 0; i < mouths->len; i++)
    if (covers (scene, &g_array_index (mouths, Mouth, i), &behind))
      behind = pick_at (scene, &g_array_index (mouths, Mouth, i), ray);

  return behind;
}

MtJointLine
mt_pick_joint_line (const MtScene *scene, const MtPick *pick)
{
  const MtTransform frame = mt_scene_get_frame (scene, pick->part);
  const MtRay line = mt_surface_find_axis (
    mt_part_get_shown_mesh (mt_scene_get_part (scene, pick->part)), pick->face);

  return (MtJointLine){ mt_transform_point (&frame, line.origin),
                        mt_transform_direction (&frame, line.direction) };
}

gboolean
mt_pick_slot (const MtScene *scene, const MtPick *pick, MtSlot *slot)
{
  const MtPart *part = mt_scene_get_part (scene, pick->part);
  const MtFeatures *found = part ? mt_mesh_get_features (mt_part_get_shown_mesh (part)) : NULL;

  if (!found || found->of_face[pick->face] == MT_NO_FEATURE)
    return FALSE;

  const MtTransform frame = mt_scene_get_frame (scene, part->id);

  g_autoptr (GArray) rounds = mt_part_list_rounds (part);

  *slot =
    mt_slot_from_feature (&g_array_index (found->features, MtFeature, found->of_face[pick->face]));
  mt_slot_make_exact (slot, rounds);
  *slot = mt_slot_move (*slot, &frame);
  return TRUE;
}

MtVec3
mt_pick_snap (const MtScene *scene, const MtPick *pick, double reach)
{
  MtSlot slot;

  if (mt_pick_slot (scene, pick, &slot) && slot.type != MT_SLOT_FACE)
    return mt_vec3_step (
      slot.centre, slot.axis,
      copysign (slot.length / 2, mt_vec3_dot (mt_vec3_sub (pick->point, slot.centre), slot.axis)));

  const MtTransform frame = mt_scene_get_frame (scene, pick->part);
  const MtTriangle triangle =
    mt_mesh_triangle (mt_part_get_shown_mesh (mt_scene_get_part (scene, pick->part)), pick->face);
  MtVec3 best = pick->point;

  for (int i = 0; i < 3; i++) {
    const MtVec3 corner = mt_transform_point (&frame, triangle.corners[i]);

    if (mt_vec3_distance (corner, pick->point) < reach) {
      reach = mt_vec3_distance (corner, pick->point);
      best = corner;
    }
  }

  return best;
}

const char *
mt_pick_describe_snap (const MtScene *scene, const MtPick *pick, double reach)
{
  MtSlot slot;

  if (mt_pick_slot (scene, pick, &slot) && slot.type != MT_SLOT_FACE)
    return slot.type == MT_SLOT_HOLE ? _ ("middle of a hole's end") : _ ("middle of a shaft's end");
  return mt_vec3_equal (mt_pick_snap (scene, pick, reach), pick->point) ? _ ("point on the surface")
                                                                        : _ ("corner");
}
