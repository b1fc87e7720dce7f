#include "immersive/stage.h"

/* In the room's millimetres. */
#define TABLE_RADIUS 400
#define TALLEST_ON_TABLE 650
#define HIGHEST_TABLE 1000
#define TABLE_BELOW_EYES 550
#define ROOM_IN_FRONT 250

/* Hands that are nearer to each other than this give no direction. */
#define LEAST_SPAN 100

/* Of the table's radius, which the assembly may cover. */
#define COVERED 0.85

MtVec3
mt_stage_place_point (const MtStage *stage, MtVec3 point)
{
  return mt_transform_point (&stage->room, mt_vec3_scale (point, stage->scale));
}

MtTransform
mt_stage_place_frame (const MtStage *stage, MtTransform frame)
{
  frame.origin = mt_vec3_scale (frame.origin, stage->scale);
  return mt_transform_compose (stage->room, frame);
}

MtAvatar
mt_stage_place_avatar (const MtStage *stage, MtAvatar avatar)
{
  avatar.scale *= stage->scale;
  avatar.head = mt_stage_place_frame (stage, avatar.head);
  for (int side = 0; side < MT_N_SIDES; side++)
    avatar.hands[side].frame = mt_stage_place_frame (stage, avatar.hands[side].frame);
  return avatar;
}

static double
bearing (MtVec3 direction)
{
  return atan2 (direction.y, direction.x);
}

/* Turns the room by @angle, and lays its @point on the world's @anchor. */
static void
pin (MtStage *stage, double angle, MtVec3 point, MtVec3 anchor)
{
  stage->room = mt_transform_rotation (mt_vec3_unit (MT_AXIS_Z), angle);
  stage->room.origin = mt_vec3_sub (anchor, mt_stage_place_point (stage, point));
}

/* What is small stands on the table at its true size too, where hands can reach it. */
MtStage
mt_stage_set (const MtScene *scene, MtStageSize size, MtTransform head, double yaw)
{
  const MtSettings settings = mt_scene_get_settings (scene);
  const double floor = settings.has_floor ? settings.floor : 0;
  const MtBox all = mt_scene_get_bounds (scene, MT_NO_PART);
  const MtBox box = mt_box_is_empty (all) ? (MtBox){ 0 } : all;
  const MtVec3 foot = { mt_box_centre (box).x, mt_box_centre (box).y, mt_min (box.min.z, floor) };
  const double radius = hypot (mt_box_size (box).x, mt_box_size (box).y) / 2;
  const double fitting =
    mt_max (radius / (COVERED * TABLE_RADIUS), (box.max.z - foot.z) / TALLEST_ON_TABLE);
  const gboolean has_table = size == MT_STAGE_TABLE || fitting <= 1;
  MtStage stage = { size, .scale = size == MT_STAGE_TABLE && fitting > 0 ? fitting : 1 };

  /* The right-hand axis gives the way ahead even for a head that looks down. */
  const double ahead = bearing (head.axes[MT_AXIS_X]) + G_PI_2;
  MtVec3 spot = mt_vec3_step (head.origin, mt_vec3 (cos (ahead), sin (ahead), 0),
                              radius / stage.scale + (has_table ? 1.5 : 3) * ROOM_IN_FRONT);

  spot.z = has_table ? mt_min (head.origin.z - TABLE_BELOW_EYES, HIGHEST_TABLE) : 0;
  pin (&stage, yaw + G_PI - ahead, spot, foot);
  stage.table = foot;
  stage.table_radius = has_table ? TABLE_RADIUS * stage.scale : 0;
  return stage;
}

void
mt_stage_pull (MtStage *stage, const MtVec3 *points, const MtVec3 *anchors)
{
  const MtVec3 span = mt_vec3_sub (points[1], points[0]);
  const MtVec3 wanted = mt_vec3_sub (anchors[1], anchors[0]);
  const gboolean turns =
    hypot (span.x, span.y) > LEAST_SPAN && hypot (wanted.x, wanted.y) > LEAST_SPAN * stage->scale;

  pin (stage, turns ? bearing (wanted) - bearing (span) : bearing (stage->room.axes[MT_AXIS_X]),
       mt_vec3_mix (points[0], points[1], 0.5), mt_vec3_mix (anchors[0], anchors[1], 0.5));
}
