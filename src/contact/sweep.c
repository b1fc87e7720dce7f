#include "contact/sweep.h"

#include "collision/query.h"
#include "geometry/box-tree.h"

#define MOST_COLUMNS 720
#define MOST_ROWS 16

static void
meet (const MtScene *scene, const MtPart *part, MtSpan range, GArray *rays)
{
  const MtBody body = { .mesh = mt_part_get_shown_mesh (part),
                        .frame = mt_scene_get_frame (scene, part->id) };
  const MtBox box = mt_scene_get_bounds (scene, part->id);

  for (guint i = 0; i < rays->len; i++) {
    MtSweepRay *each = &g_array_index (rays, MtSweepRay, i);
    const MtRay ray = { mt_vec3_step (each->ray.origin, each->ray.direction, range.from),
                        each->ray.direction };
    const double distance = mt_span_is_empty (mt_box_clip_ray (box, each->ray, range))
                              ? INFINITY
                              : range.from + mt_query_ray (&body, ray, NULL);

    if (distance <= range.to)
      each->distance = mt_min (each->distance, distance);
  }
}

GArray *
mt_sweep_cast (const MtScene *scene, const MtPart *part, const MtSensor *lidar)
{
  const MtTransform frame = mt_transform_compose (mt_scene_get_frame (scene, part->id),
                                                  mt_placement_to_frame (lidar->placement));
  const MtPartId root = mt_scene_get_root (scene, part->id);
  GArray *rays = g_array_new (FALSE, FALSE, sizeof (MtSweepRay));
  MtSensor thinned = *lidar;

  thinned.width = MIN (lidar->width, MOST_COLUMNS);
  thinned.height = MIN (lidar->height, MOST_ROWS);
  for (guint i = 0; i < thinned.width * thinned.height; i++) {
    const MtVec3 direction = mt_sensor_get_ray (&thinned, i % thinned.width, i / thinned.width);

    g_array_append_vals (
      rays, &(MtSweepRay){ { frame.origin, mt_transform_direction (&frame, direction) }, INFINITY },
      1);
  }

  for (guint i = 0; i < mt_scene_count_parts (scene); i++) {
    const MtPart *other = mt_scene_part_at (scene, i);

    if (mt_part_get_shown_mesh (other) && mt_scene_get_root (scene, other->id) == root)
      meet (scene, other, (MtSpan){ other->id == part->id ? lidar->near : 0, lidar->far }, rays);
  }

  return rays;
}

double
mt_sweep_get_blocked_share (const GArray *rays)
{
  double blocked = 0;

  for (guint i = 0; i < rays->len; i++)
    blocked += isfinite (g_array_index (rays, MtSweepRay, i).distance) ? 1 : 0;

  return blocked / rays->len;
}
