/* The operations about one tip: taking it somewhere, and the numbers of its pose. */
#include "base/limits.h"
#include "base/number.h"
#include "contact/collision-world.h"
#include "kinematics/dh.h"
#include "ops/call.h"
#include "ops/common.h"
#include "ops/describe.h"
#include "ops/groups.h"
#include "ops/joint-group-options.h"
#include "reach/manipulability.h"
#include "reach/self-motion.h"
#include "reach/solutions.h"

static MtJointGroup *
get_arm (const MtCall *call, GError **error)
{
  g_autoptr (GArray) locked = mt_call_parts (call, "lock");
  MtJointGroupSpec spec;

  return mt_call_get_arm (call, &spec, locked, error)
           ? mt_joint_group_new (call->scene, spec, error)
           : NULL;
}

static void
say_singular (MtCall *call, gboolean is_singular)
{
  if (is_singular)
    mt_call_say (
      call, "%s",
      _ ("The pose is singular, or nearly: there is a way in which the tip cannot move."));

  json_object_set_boolean_member (call->json, "singular", is_singular);
}

static void
say_miss (MtCall *call, MtMiss miss)
{
  g_autofree char *text = mt_miss_describe (miss);

  mt_call_say (call, "%s", mt_miss_is_reached (miss) ? _ ("Reached.") : text);
  json_object_set_double_member (call->json, "position_error", miss.distance);
  json_object_set_double_member (call->json, "angle_error", mt_degrees (miss.angle));
}

static void
say_solutions (MtCall *call, const MtJointGroup *arm, const MtSolutions *solutions)
{
  JsonArray *list = json_array_new ();
  JsonArray *collides = json_array_new ();

  for (guint i = 0; i < solutions->len; i++) {
    const MtSolution *solution = mt_solutions_at (solutions, i);
    JsonObject *joints = json_object_new ();

    g_string_append_printf (call->text, "%2u.", i + 1);

    for (guint k = 0; k < arm->n_joints; k++) {
      const MtJoint *joint = &arm->joints[k].part->joint;
      const double value = mt_describe_in_user_units (joint, solution->pose[k]);

      g_string_append_printf (call->text, " %s=%s", joint->name, mt_number_rounded (value, 3).text);
      json_object_set_double_member (joints, joint->name, value);
    }

    mt_call_say (call, "%s", solution->is_free ? "" : _ (" (collides)"));
    json_array_add_object_element (list, joints);
    json_array_add_boolean_element (collides, !solution->is_free);
  }

  json_object_set_array_member (call->json, "solutions", list);
  json_object_set_array_member (call->json, "collides", collides);
}

static gboolean
swing_elbow (const MtCall *call, MtRobotState *state, const MtGoal *goal, double *pose,
             GError **error)
{
  g_auto (MtSwing) swing = mt_swing_trace (state, goal, pose);
  const double *swung = mt_swing_get_pose (&swing, mt_call_number (call, "elbow", 0));

  for (guint k = 0; k < mt_robot_state_get_arm (state)->n_joints; k++)
    pose[k] = swung[k];

  return swing.n_steps > 1 ||
         mt_refuse (error, _ ("The arm has no joint to spare there, so its elbow cannot swing."));
}

static gboolean
run_reach (MtCall *call, GError **error)
{
  g_autoptr (MtJointGroup) arm = get_arm (call, error);
  const MtGoal goal = mt_call_get_goal (call);

  if (!arm || !mt_scene_check_solids (call->scene, error))
    return FALSE;

  g_autoptr (MtRobotState) state = mt_robot_state_new (arm);
  g_autoptr (MtSolutions) solutions = mt_ik_find_all (state, &goal);
  g_autofree double *pose = g_memdup2 (arm->saved, arm->n_joints * sizeof (double));
  const MtMiss miss = mt_ik_choose (state, &goal, solutions, pose);

  if (mt_call_has (call, "all"))
    say_solutions (call, arm, solutions);
  if (mt_call_has (call, "elbow") && mt_miss_is_reached (miss) &&
      !swing_elbow (call, state, &goal, pose, error))
    return FALSE;

  if (!mt_miss_is_reached (miss)) {
    g_auto (MtFaults) faults = mt_robot_state_find_faults (state);

    mt_call_say_faults (call, &faults, isinf (miss.distance));
  }

  if (isinf (miss.distance))
    return mt_call_answer_no (call);

  g_autoptr (MtScene) posed = mt_joint_group_take_pose (arm, call->scene, pose, error);

  if (!posed)
    return FALSE;

  say_miss (call, miss);
  mt_call_say_joints (call, posed);
  say_singular (call, mt_robot_state_is_singular (state, pose, goal.aim == MT_AIM_FRAME));

  if (mt_call_has (call, "save"))
    mt_call_edit (call, g_steal_pointer (&posed));

  return mt_miss_is_reached (miss) ? TRUE : mt_call_answer_no (call);
}

static void
say_row (MtCall *call, JsonObject *table, const char *name, const double *values, guint count)
{
  for (guint i = 0; i < count; i++)
    g_string_append_printf (call->text, "%11s", mt_number_rounded (values[i], 3).text);

  mt_call_say (call, "  %s", name);
  json_object_set_array_member (table, name, mt_json_numbers (values, count));
}

static void
say_jacobian (MtCall *call, MtRobotState *state)
{
  const MtJointGroup *arm = mt_robot_state_get_arm (state);
  const MtTwist *columns = mt_robot_state_get_jacobian (state);
  JsonObject *table = json_object_new ();

  mt_call_say (
    call, "\n%s",
    _ (
      "The Jacobian, a joint to a line: mm along x, y and z, and radians about them, for each radian or mm"));

  for (guint k = 0; k < arm->n_joints; k++) {
    const MtVec3 v = columns[k].linear;
    const MtVec3 w = columns[k].angular;

    say_row (call, table, arm->joints[k].part->joint.name,
             (const double[]){ v.x, v.y, v.z, w.x, w.y, w.z }, 6);
  }

  json_object_set_object_member (call->json, "jacobian", table);
}

static JsonObject *
say_dh_table (MtCall *call, const MtDhTable *dh)
{
  JsonObject *object = json_object_new ();
  JsonObject *table = json_object_new ();
  g_autofree char *ends = mt_dh_table_describe_ends (dh);

  mt_call_say (call, "\n%s",
               dh->is_modified
                 ? _ ("Modified Denavit-Hartenberg, with the joints at zero: θ, d, a and α")
                 : _ ("Denavit-Hartenberg, with the joints at zero: θ, d, a and α"));

  for (guint i = 0; i < dh->rows->len; i++) {
    const MtDhRow *row = &g_array_index (dh->rows, MtDhRow, i);

    say_row (call, table, row->part->joint.name,
             (const double[]){ mt_degrees (row->theta), row->d, row->a, mt_degrees (row->alpha) },
             4);
  }

  mt_call_say (call, "%s", ends);
  json_object_set_array_member (object, "base", mt_json_frame (dh->base));
  json_object_set_object_member (object, "rows", table);
  json_object_set_array_member (object, "tool", mt_json_frame (dh->tool));
  return object;
}

static void
say_dh_tables (MtCall *call, MtPartId tip)
{
  g_auto (MtDhTable) classic = { 0 };
  g_auto (MtDhTable) modified = { 0 };
  g_autoptr (GError) reason = NULL;

  if (mt_dh_table_read (call->scene, tip, TRUE, &modified))
    json_object_set_object_member (call->json, "modified_dh", say_dh_table (call, &modified));

  if (mt_dh_table_find (call->scene, tip, &classic, &reason)) {
    json_object_set_object_member (call->json, "dh", say_dh_table (call, &classic));
  } else {
    mt_call_say (call, "\n%s", reason->message);
    json_object_set_null_member (call->json, "dh");
  }
}

static void
say_manipulability (MtCall *call, MtRobotState *state)
{
  const guint rank = mt_robot_state_find_rank (state, FALSE);
  const double greatest = mt_manipulability_find_greatest (state, rank);
  JsonArray *axes = json_array_new ();

  mt_robot_state_move (state, mt_robot_state_get_arm (state)->saved);

  const double own = mt_manipulability_measure (state, rank);
  const MtTransform ellipsoid = mt_manipulability_find_ellipsoid (state);
  const double share = own > 0 ? own / mt_max (greatest, own) : 0;

  for (int i = 0; i < 3; i++)
    json_array_add_array_element (axes, mt_json_vec3 (ellipsoid.axes[i]));

  mt_call_say (call, _ ("Manipulability: %s"), mt_number_significant (own, 6).text);
  mt_call_say (
    call, _ ("That is %s%% of the arm's greatest. It counts the tip's position, not its turning."),
    mt_number_rounded (100 * share, 1).text);
  json_object_set_double_member (call->json, "manipulability", own);
  json_object_set_double_member (call->json, "manipulability_share", share);
  json_object_set_array_member (call->json, "ellipsoid", axes);
}

static gboolean
run_kinematics (MtCall *call, GError **error)
{
  g_autoptr (MtJointGroup) arm = mt_call_apply_pose (call, error) ? get_arm (call, error) : NULL;

  if (!arm)
    return FALSE;

  g_autoptr (MtRobotState) state = mt_robot_state_new (arm);

  mt_call_say_place (call, arm->tip);
  say_singular (call, mt_robot_state_is_singular (state, arm->saved, FALSE) ||
                        mt_robot_state_is_singular (state, arm->saved, TRUE));
  say_manipulability (call, state);
  say_jacobian (call, state);
  say_dh_tables (call, arm->tip);
  return TRUE;
}

const MtOperation mt_reach_operations[] = {
  {
    .name = "reach",
    .summary = N_ ("Inverse kinematics: find the nearest free pose that takes a part to a place"),
    .label = N_ ("Change Pose"),
    .example = "arm.xml hand --at 300,0,200",
    .keys =
      "`joints`, `position_error`, `angle_error`, `singular`; with `--all`, `solutions`: a list of values by joint, and `collides` for each. With no free pose `reason`, `pairs`",
    MT_PARAMETERS (
      MT_ARGUMENT ("TIP", PART, MT_REQUIRED),
      MT_OPTION ("at", POINT, N_ ("Where the tip's origin is to go"), .flags = MT_REQUIRED),
      MT_OPTION ("rotate", ROTATION, N_ ("How it is to be turned there; by default any way")),
      MT_OPTION ("all", SWITCH, N_ ("List every distinct solution, the nearest first")),
      MT_OPTION ("elbow", NUMBER,
                 N_ ("Swing a spare joint's elbow: from -1 to 1, which are its ends"),
                 .range = { -1, 1 }),
      MT_LOCK_OPTION, MT_SAVE_POSE_OPTION, ),
    .run = run_reach,
    .robot = MT_ROBOT_EDITED,
    .practice = MT_PRACTICE_MOVE,
    .tests_collisions = TRUE,
    .is_slow = TRUE,
  },
  {
    .name = "kinematics",
    .summary = N_ ("Print a part's frame, its Jacobian and its Denavit-Hartenberg table"),
    .example = "arm.xml hand elbow=30",
    .keys =
      "`part`, `frame`, `singular`, `manipulability`, `manipulability_share`, `ellipsoid`: three half axes; `jacobian`: six numbers by joint; `dh`: `base`, `rows` (θ, d, a, α by joint), `tool`, or null; `modified_dh` if its frames are laid out so",
    MT_PARAMETERS (MT_ARGUMENT ("TIP", PART, MT_REQUIRED), MT_POSE_ARGUMENTS, ),
    .run = run_kinematics,
    .robot = MT_ROBOT_READ,
    .takes_failures = TRUE,
  },
  { 0 },
};
