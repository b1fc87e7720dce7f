#include "planning/planner.h"

#include "base/error.h"
#include "base/tolerance.h"
#include "collision/envelopes.h"
#include "collision/query.h"
#include "contact/collision-world.h"
#include "edit/timeline.h"
#include "kinematics/planning-groups.h"
#include "model/control.h"
#include "model/ids.h"
#include "planning/leg.h"
#include "reach/solutions.h"
#include "reach/straight-line.h"

static gboolean
prepare (const MtScene *scene, MtPlanOptions *options, GError **error)
{
  options->time_limit = options->time_limit > 0 ? options->time_limit : MT_DEFAULT_TIME_LIMIT;
  options->speed_share = options->speed_share > 0 ? options->speed_share : 1;

  for (guint i = 0; i < mt_scene_count_parts (scene); i++) {
    const MtMesh *solid = mt_scene_part_at (scene, i)->solid;

    if (solid) {
      mt_query_prepare (solid);
      mt_mesh_get_envelope (solid);
    }
  }

  return mt_scene_check_solids (scene, error);
}

static gboolean
drives_linkage (const MtKinematicTree *tree, MtPartId id)
{
  g_autofree double *gains = g_new0 (double, tree->n_links + 1);

  mt_kinematic_tree_find_gains (tree, mt_kinematic_tree_get_variable (tree, id), gains);
  for (guint link = 0; link < tree->n_links; link++)
    if (isnan (gains[link]))
      return TRUE;

  return FALSE;
}

static gboolean
check_movable (const MtKinematicTree *tree, const GArray *ids, const GArray *locked, GError **error)
{
  for (guint i = 0; i < ids->len; i++) {
    const MtPart *part = mt_scene_get_part (tree->scene, g_array_index (ids, MtPartId, i));

    if (mt_ids_contain (locked, part->id))
      return mt_refuse (error, _ ("The joint “%s” is locked, but the poses differ in it."),
                        part->joint.name);
    if (drives_linkage (tree, part->id))
      return mt_refuse (error,
                        _ ("The joint “%s” drives a linkage, whose motion cannot be proven free. "
                           "Plan with that joint at rest."),
                        part->joint.name);
  }

  return TRUE;
}

/* A gripper would drop what it holds, and a wheel would drive the robot off. */
static gboolean
may_stray (const MtKinematicTree *tree, const GArray *groups, MtPartId id)
{
  const MtPart *part = mt_scene_get_part (tree->scene, id);

  for (guint i = 0; i < groups->len; i++)
    if (g_array_index (groups, MtPlanningGroup, i).is_gripper &&
        mt_ids_contain (g_array_index (groups, MtPlanningGroup, i).joints, id))
      return FALSE;

  return mt_scene_has_motor (tree->scene, part) &&
         mt_scene_get_wheel_radius (tree->scene, part) == 0 && !drives_linkage (tree, id);
}

static gboolean
is_in_line_with (const MtScene *scene, MtPartId id, const GArray *others)
{
  for (guint i = 0; i < others->len; i++)
    if (mt_scene_is_carried_by (scene, g_array_index (others, MtPartId, i), id))
      return TRUE;

  return mt_ids_carry (others, scene, id);
}

/* Of the motion's joints, it moves those that are @changed, and those before and after them on
 * their chains. The rest are spare. */
static void
search (MtLeg leg, const GArray *changed, MtPlan *plan)
{
  const GArray *joints = plan->motion->joints;
  g_autoptr (GArray) groups =
    changed->len < joints->len ? mt_planning_groups_find (leg.tree->scene) : NULL;
  g_autoptr (GArray) needed = mt_ids_new ();
  g_autoptr (GArray) spare = mt_ids_new ();

  for (guint i = 0; i < joints->len; i++) {
    const MtPartId id = g_array_index (joints, MtPartId, i);

    if (!mt_ids_contain (changed, id) &&
        (!groups || mt_ids_contain (leg.options.locked, id) || !may_stray (leg.tree, groups, id)))
      continue;

    g_array_append_val (spare, id);
    if (changed->len == 0 || is_in_line_with (leg.tree->scene, id, changed))
      g_array_append_val (needed, id);
  }

  leg.needed = needed;
  leg.spare = spare;
  mt_leg_search (&leg, plan);
}

/* One row, of those of @joints that can be set, as @scene has them. */
static MtTimeline *
motion_new (const MtScene *scene, const GArray *joints)
{
  MtTimeline *motion = mt_timeline_new ();

  g_array_append_vals (motion->times, &(double){ 0 }, 1);

  for (guint i = 0; i < joints->len; i++) {
    const MtPart *part = mt_scene_get_part (scene, g_array_index (joints, MtPartId, i));

    if (part && mt_part_is_driven (part)) {
      g_array_append_val (motion->joints, part->id);
      g_array_append_vals (motion->values, &(double){ mt_scene_get_value (scene, part->id) }, 1);
    }
  }

  return motion;
}

static gboolean
plan_leg (const MtScene *from, const MtScene *to, MtPlanOptions options, MtPlan *plan,
          GError **error)
{
  g_autoptr (MtKinematicTree) tree = mt_kinematic_tree_new (from);
  g_autoptr (MtWaypoints) goals = mt_waypoints_new (tree->n_variables);
  g_autoptr (GArray) changed = mt_ids_new ();
  double *goal = mt_waypoints_add (goals);

  for (guint i = 0; i < tree->n_variables; i++) {
    const MtPartId id = tree->links[tree->driven[i]].part->id;

    goal[i] = mt_scene_get_value (to, id);
    if (fabs (goal[i] - tree->saved[i]) > MT_EPSILON)
      g_array_append_val (changed, id);
  }

  if (!check_movable (tree, changed, options.locked, error))
    return FALSE;

  search ((MtLeg){ tree, goals, .options = options }, changed, plan);
  return TRUE;
}

static void
name_rows (MtPlan *plan, guint row)
{
  g_autofree char *reason = plan->reason;

  plan->reason = g_strdup_printf (_ ("From pose %u to pose %u: %s"), row, row + 1, reason);
}

gboolean
mt_plan_through (const MtScene *scene, const MtTimeline *poses, MtPlanOptions options, MtPlan *plan,
                 GError **error)
{
  const guint count = poses->times->len;

  if (count < 2)
    return mt_refuse (error,
                      _ ("A plan needs at least two poses: where it starts, and where it ends."));

  g_autoptr (MtScene) from =
    prepare (scene, &options, error) ? mt_timeline_pose_between (poses, scene, 0, 1, error) : NULL;

  if (!from)
    return FALSE;

  plan->motion = motion_new (from, poses->joints);

  for (guint row = 1; row < count && plan->verdict == MT_PLAN_FOUND; row++) {
    g_autoptr (MtScene) to = mt_timeline_pose_between (poses, from, row, 1, error);

    if (!to || !plan_leg (from, to, options, plan, error))
      return FALSE;

    if (plan->reason && count > 2)
      name_rows (plan, row);
    mt_scene_advance (&from, g_steal_pointer (&to));
    mt_progress_report (options.progress, row, count - 1);
  }

  return TRUE;
}

/* From the arm's own joints to all of the tree's variables. */
static void
add_goal (MtWaypoints *goals, const MtJointGroup *arm, const double *pose)
{
  double *variables = mt_waypoints_add (goals);

  for (guint i = 0; i < arm->tree->n_variables; i++)
    variables[i] = arm->tree->saved[i];
  for (guint k = 0; k < arm->n_joints; k++)
    variables[arm->joints[k].variable] = pose[k];
}

static void
blame_goal (MtRobotState *state, const MtGoal *goal, MtPlan *plan)
{
  const MtJointGroup *arm = mt_robot_state_get_arm (state);
  g_autofree double *pose = g_memdup2 (arm->saved, arm->n_joints * sizeof (double));
  g_autofree char *miss = mt_miss_describe (mt_ik_solve (state, goal, pose));

  mt_plan_give_up (plan, MT_PLAN_BAD_GOAL,
                   g_strdup_printf (_ ("No pose has the tip at the goal. %s"), miss));
}

static void
plan_any_way (MtRobotState *state, const MtGoal *goal, MtLeg leg, MtWaypoints *goals, MtPlan *plan)
{
  g_autoptr (MtSolutions) solutions = mt_ik_find_all (state, goal);

  for (guint i = 0; i < solutions->len; i++)
    if (mt_solutions_at (solutions, i)->is_free)
      add_goal (goals, mt_robot_state_get_arm (state), mt_solutions_at (solutions, i)->pose);

  /* The search names what the nearest collides with. */
  if (goals->len == 0 && solutions->len > 0)
    add_goal (goals, mt_robot_state_get_arm (state), mt_solutions_at (solutions, 0)->pose);

  if (goals->len > 0)
    mt_leg_search (&leg, plan);
  else
    blame_goal (state, goal, plan);
}

static void
plan_straight (MtRobotState *state, const MtGoal *goal, MtLeg leg, MtWaypoints *goals, MtPlan *plan)
{
  const MtJointGroup *arm = mt_robot_state_get_arm (state);
  g_autoptr (GError) reason = NULL;
  g_autoptr (GArray) poses = mt_straight_line_trace (state, goal, &reason);

  for (guint i = 0; poses && i < poses->len; i += arm->n_joints)
    add_goal (goals, arm, &g_array_index (poses, double, i));

  /* A start that collides is to be named first. */
  if (!poses)
    add_goal (goals, arm, arm->saved);

  mt_leg_follow (&leg, plan);
  if (!poses && plan->verdict == MT_PLAN_FOUND)
    mt_plan_give_up (plan, MT_PLAN_BAD_LINE, g_strdup (reason->message));
}

gboolean
mt_plan_to (const MtScene *scene, MtPartId tip, const MtGoal *goal, gboolean is_straight,
            MtPlanOptions options, MtPlan *plan, GError **error)
{
  g_autoptr (MtJointGroup) arm =
    prepare (scene, &options, error)
      ? mt_joint_group_new (scene, (MtJointGroupSpec){ .tip = tip, .locked = options.locked },
                            error)
      : NULL;
  g_autoptr (GArray) joints = mt_ids_new ();

  for (guint k = 0; arm && k < arm->n_joints; k++)
    g_array_append_val (joints, arm->joints[k].part->id);

  if (!arm || !check_movable (arm->tree, joints, NULL, error))
    return FALSE;

  g_autoptr (MtRobotState) state = mt_robot_state_new (arm);
  g_autoptr (MtWaypoints) goals = mt_waypoints_new (arm->tree->n_variables);
  const MtLeg leg = { arm->tree, goals, joints, joints, options };

  plan->motion = motion_new (scene, joints);
  (is_straight ? plan_straight : plan_any_way) (state, goal, leg, goals, plan);
  return TRUE;
}
