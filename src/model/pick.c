#include "model/pick.h"

#include "collision/query.h"
#include "features/axis.h"
#include "features/features.h"
#include "model/ids.h"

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

  *slot = mt_slot_move (
    mt_slot_from_feature (&g_array_index (found->features, MtFeature, found->of_face[pick->face])),
    &frame);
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
