#include "analysis/pick.h"

#include "collision/query.h"

MtPick
mt_pick (const MtScene *scene, MtRay ray)
{
  MtPick pick = { .distance = INFINITY };

  for (guint i = 0; i < mt_scene_count_parts (scene); i++) {
    const MtPart *part = mt_scene_part_at (scene, i);
    const MtBody body = { part->looks, mt_scene_get_frame (scene, part->id) };
    guint face = 0;
    const double distance = body.mesh ? mt_query_ray (&body, ray, &face) : INFINITY;

    if (distance < pick.distance) {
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
