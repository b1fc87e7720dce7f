#include "immersive/hold.h"

#include "base/tolerance.h"
#include "collision/query.h"
#include "model/ids.h"
#include "motion/compliant-move.h"
#include "reach/ik.h"

/* In the wearer's millimetres. A radian of the wrist counts as much as a shift by the lever. */
#define REACH 25
#define TIP_REACH 45
#define LEVER 30

/* An arm with so many joints follows the turn of the hand too. */
#define JOINTS_WITH_A_WRIST 6

/* The part whose surface is nearest, or else one that the point is deep in. */
static MtPartId
find_touched (const MtScene *scene, const GArray *hidden, MtVec3 point, double reach)
{
  MtPartId nearest = MT_NO_PART;
  MtPartId around = MT_NO_PART;

  for (guint i = 0; i < mt_scene_count_parts (scene); i++) {
    const MtPart *part = mt_scene_part_at (scene, i);
    const MtBody body = { mt_part_get_shown_mesh (part), mt_scene_get_frame (scene, part->id) };
    guint face;

    if (!body.mesh ||
        !mt_box_holds (mt_box_widen (body.mesh->bounds, reach),
                       mt_transform_local_point (&body.frame, point)) ||
        mt_ids_contain (hidden, part->id))
      continue;

    const double distance = mt_query_nearest (&body, point, reach, &face);

    if (distance <= reach) {
      reach = distance;
      nearest = part->id;
    } else if (nearest == MT_NO_PART && mt_query_contains (&body, point)) {
      around = part->id;
    }
  }

  return nearest != MT_NO_PART ? nearest : around;
}

static MtHold
hold_part (const MtScene *scene, MtPartId id)
{
  const MtPart *moved = mt_scene_get_part (scene, mt_compliant_find_moved (scene, id));

  if (!moved)
    return (MtHold){ 0 };

  return (MtHold){ mt_part_is_root (moved) ? MT_HOLD_PART : MT_HOLD_JOINT, id, .moved = moved->id };
}

static gboolean
moves_any (const MtHold *hold, const MtScene *scene, const GArray *ids)
{
  const MtPartId top =
    hold->kind == MT_HOLD_TIP ? mt_scene_get_root (scene, hold->moved) : hold->moved;

  for (guint i = 0; ids && i < ids->len; i++)
    if (mt_scene_is_carried_by (scene, g_array_index (ids, MtPartId, i), top))
      return TRUE;

  return FALSE;
}

gboolean
mt_hold_is_valid (const MtHold *hold, const MtScene *scene, const MtHoldRules *rules)
{
  if (hold->kind == MT_HOLD_NONE || !mt_scene_get_part (scene, hold->part) ||
      moves_any (hold, scene, rules->barred))
    return FALSE;
  if (hold->kind == MT_HOLD_TIP)
    return hold->part == rules->arm.tip;

  const MtHold now = hold_part (scene, hold->part);

  return now.kind == hold->kind && now.moved == hold->moved;
}

MtHold
mt_hold_find (const MtScene *scene, const MtHoldRules *rules, MtTransform hand, double scale)
{
  const MtPartId tip = rules->arm.tip;
  const gboolean is_at_tip =
    tip != MT_NO_PART &&
    mt_vec3_distance (mt_scene_get_frame (scene, tip).origin, hand.origin) < TIP_REACH * scale;
  const MtPartId part =
    is_at_tip ? tip : find_touched (scene, rules->hidden, hand.origin, REACH * scale);

  if (part == MT_NO_PART)
    return (MtHold){ 0 };

  const MtTransform frame = mt_scene_get_frame (scene, part);
  MtHold hold = is_at_tip ? (MtHold){ MT_HOLD_TIP, tip, .moved = tip } : hold_part (scene, part);

  hold.grip = mt_transform_relative (&frame, &hand);
  hold.scale = scale;
  return mt_hold_is_valid (&hold, scene, rules) ? hold : (MtHold){ 0 };
}

MtTransform
mt_hold_aim (const MtHold *hold, MtTransform hand)
{
  return mt_transform_straighten (mt_transform_compose (hand, mt_transform_invert (hold->grip)));
}

static double
pull_part (const MtHold *hold, MtScene **scene, MtTransform wanted, MtPartId rider)
{
  const MtTransform touched = mt_scene_get_frame (*scene, hold->part);
  const MtTransform moved = mt_scene_get_frame (*scene, hold->moved);
  const MtTransform inner = mt_transform_relative (&moved, &touched);
  const MtSpringPull pull = { hold->moved, mt_transform_point (&inner, hold->grip.origin),
                              mt_transform_compose (wanted, mt_transform_invert (inner)),
                              LEVER * hold->scale, rider };

  return mt_compliant_move (scene, &pull);
}

/* The tip is stopped by as much as an arm that met nothing would get nearer. */
static double
pull_tip (MtScene **scene, MtJointGroupSpec spec, MtTransform wanted)
{
  g_autoptr (MtJointGroup) arm = mt_joint_group_new (*scene, spec, NULL);

  if (!arm)
    return 0;

  g_autoptr (MtRobotState) state = mt_robot_state_new (arm);
  g_autofree double *pose = g_memdup2 (arm->saved, arm->n_joints * sizeof (double));
  const MtGoal goal = { arm->n_joints >= JOINTS_WITH_A_WRIST ? MT_AIM_FRAME : MT_AIM_POSITION,
                        wanted };
  const MtMiss miss = mt_ik_follow (state, &goal, pose);

  mt_scene_advance (scene, mt_joint_group_take_pose (arm, *scene, pose, NULL));
  return mt_miss_is_reached (miss) || !isfinite (miss.distance)
           ? 0
           : miss.distance - mt_ik_descend (state, &goal, MT_REACHED_DISTANCE, pose).distance;
}

double
mt_hold_follow (const MtHold *hold, MtScene **scene, const MtHoldRules *rules, MtTransform wanted,
                MtPartId rider)
{
  const MtTransform frame = mt_scene_get_frame (*scene, hold->part);

  if (mt_transform_is_near (&frame, &wanted, MT_SAVED_EPSILON))
    return 0;

  return hold->kind == MT_HOLD_TIP ? pull_tip (scene, rules->arm, wanted)
                                   : pull_part (hold, scene, wanted, rider);
}
