/* The operation about what the drives must exert, and whether the robot stays upright. */
#include "base/number.h"
#include "contact/collision-world.h"
#include "dynamics/footprint.h"
#include "dynamics/motion-loads.h"
#include "dynamics/worst-poses.h"
#include "ops/call.h"
#include "ops/common.h"
#include "ops/describe.h"
#include "ops/groups.h"

/* In N·m or N: less is rounding. */
#define NOISE 1e-12

static void
set_number (JsonObject *object, const char *key, double value)
{
  if (isfinite (value))
    json_object_set_double_member (object, key, value);
  else
    json_object_set_null_member (object, key);
}

static JsonObject *
add_object (JsonObject *parent, const char *key)
{
  JsonObject *member = json_object_new ();

  json_object_set_object_member (parent, key, member);
  return member;
}

/* @remark goes at the end of the line. */
static void
say_torque (MtCall *call, const MtJoint *joint, double torque, const char *remark)
{
  const double tidy = fabs (torque) < NOISE ? 0 : torque;
  const double share = joint->effort > 0 ? fabs (torque) / joint->effort : NAN;
  g_autofree char *against = isnan (share)
                               ? g_strdup ("")
                               : g_strdup_printf (share > 1 ? _ (", %s%% of its effort: too much")
                                                            : _ (", %s%% of its effort"),
                                                  mt_number_rounded (100 * share, 0).text);
  g_autofree char *amount = mt_joint_describe_torque (joint, tidy);

  mt_call_say (call, "%s: %s%s%s", joint->name, amount, against, remark);
  set_number (json_object_get_object_member (call->json, "torques"), joint->name, tidy);
  set_number (json_object_get_object_member (call->json, "shares"), joint->name, share);
  if (share > 1)
    json_array_add_string_element (json_object_get_array_member (call->json, "overloaded"),
                                   joint->name);
}

/* Returns the JSON of the balance, or NULL if the robot stands on nothing. */
static JsonObject *
say_margin (MtCall *call, double margin, const char *remark)
{
  if (isnan (margin)) {
    json_object_set_null_member (call->json, "balance");
    return NULL;
  }

  JsonObject *balance = add_object (call->json, "balance");
  g_autofree char *verdict = mt_footprint_describe_margin (margin, remark);

  mt_call_say (call, "%s", verdict);
  json_object_set_double_member (balance, "margin", margin);
  json_object_set_boolean_member (balance, "tips", margin < 0);
  return balance;
}

static gboolean
judge_pose (MtCall *call, const MtKinematicTree *tree, MtPayload payload)
{
  g_autoptr (MtInverseDynamics) dynamics = mt_inverse_dynamics_new (tree, payload);
  g_autofree double *torques = g_new0 (double, tree->n_variables + 1);
  const MtGroundLoad load = mt_inverse_dynamics_solve (dynamics, call->scene, NULL, NULL, torques);
  g_auto (MtFootprint) footprint =
    mt_footprint_find (call->scene, mt_inverse_dynamics_get_root (dynamics));
  const double margin = mt_footprint_measure_margin (&footprint, &load);
  const double slope = mt_degrees (atan2 (margin, load.centre.z - footprint.ground));

  for (guint k = 0; k < tree->n_variables; k++)
    say_torque (call, mt_kinematic_tree_get_joint (tree, k), torques[k], "");

  mt_call_say (call, _ ("Centre of mass: %s, %s, %s mm, of %s kg"),
               mt_number_rounded (load.centre.x, 1).text, mt_number_rounded (load.centre.y, 1).text,
               mt_number_rounded (load.centre.z, 1).text,
               mt_number_significant (load.mass, 4).text);
  json_object_set_array_member (call->json, "centre", mt_json_vec3 (load.centre));
  json_object_set_double_member (call->json, "mass", load.mass);

  JsonObject *balance = say_margin (call, margin, "");
  JsonArray *corners = balance ? json_array_new () : NULL;

  if (!balance)
    return TRUE;

  if (margin > 0)
    mt_call_say (call, _ ("It would tip on a slope of %s°."), mt_number_rounded (slope, 1).text);
  for (guint i = 0; i < footprint.corners->len; i++)
    json_array_add_array_element (corners,
                                  mt_json_vec3 (g_array_index (footprint.corners, MtVec3, i)));

  json_object_set_double_member (balance, "slope", slope);
  json_object_set_array_member (balance, "footprint", corners);
  return TRUE;
}

static char *
remark_time (double time)
{
  return g_strdup_printf (_ (", at %s s"), mt_number_rounded (time, 2).text);
}

static void
say_course_of_balance (MtCall *call, const MtMotionLoads *loads)
{
  const double *margins = (const double *) loads->margins->data;
  double tipping = NAN;
  guint least = 0;

  for (guint row = loads->margins->len; row-- > 0;) {
    least = margins[row] <= margins[least] ? row : least;
    tipping = margins[row] < 0 ? mt_timeline_get_time (loads->torques, row) : tipping;
  }

  g_autofree char *remark = remark_time (mt_timeline_get_time (loads->torques, least));
  JsonObject *balance = say_margin (call, margins[least], remark);

  if (balance)
    set_number (balance, "tips_at", tipping);
  if (balance && !isnan (tipping))
    mt_call_say (call, _ ("It first tips at %s s."), mt_number_rounded (tipping, 2).text);
}

static gboolean
judge_motion (MtCall *call, const MtKinematicTree *tree, MtPayload payload, GError **error)
{
  g_autoptr (MtTimeline) timeline = mt_call_get_timeline (call, error);
  g_autoptr (MtMotionLoads) loads =
    timeline ? mt_motion_loads_new (call->scene, timeline, payload, &call->progress, error) : NULL;
  JsonObject *times = add_object (call->json, "times");

  if (!loads)
    return FALSE;

  for (guint k = 0; k < tree->n_variables; k++) {
    const MtJoint *joint = mt_kinematic_tree_get_joint (tree, k);
    guint peak = 0;

    for (guint row = 0; row < loads->torques->times->len; row++)
      if (fabs (mt_timeline_get_value (loads->torques, row, k)) >
          fabs (mt_timeline_get_value (loads->torques, peak, k)) + NOISE)
        peak = row;

    g_autofree char *remark = remark_time (mt_timeline_get_time (loads->torques, peak));

    say_torque (call, joint, mt_timeline_get_value (loads->torques, peak, k), remark);
    json_object_set_double_member (times, joint->name, mt_timeline_get_time (loads->torques, peak));
  }

  say_course_of_balance (call, loads);
  return TRUE;
}

/* The joints that differ from the saved pose, on a line of their own. */
static void
say_settings (MtCall *call, const MtKinematicTree *tree, const MtScene *posed, JsonObject *object)
{
  g_autoptr (GString) line = g_string_new (NULL);

  for (guint k = 0; k < tree->n_variables; k++) {
    const MtPart *part = tree->links[tree->driven[k]].part;
    const double value = mt_describe_value (posed, part->id);

    if (mt_scene_get_value (posed, part->id) != tree->saved[k])
      g_string_append_printf (line, " %s=%s", part->joint.name, mt_number_rounded (value, 1).text);
    json_object_set_double_member (object, part->joint.name, value);
  }

  if (line->len > 0)
    mt_call_say (call, " %s", line->str);
}

static gboolean
judge_worst (MtCall *call, const MtKinematicTree *tree, MtPayload payload, GError **error)
{
  g_autoptr (GArray) found = mt_scene_check_solids (call->scene, error)
                               ? mt_worst_poses_find (tree, payload, &call->progress)
                               : NULL;

  if (!found || !mt_call_go_on (call, 1, error))
    return FALSE;

  const MtWorstPose *worst = (const MtWorstPose *) found->data;
  JsonObject *poses = add_object (call->json, "poses");

  if (!worst->posed)
    return mt_refuse (error, _ ("No pose without a collision was found."));

  for (guint k = 0; k < tree->n_variables; k++) {
    say_torque (call, mt_kinematic_tree_get_joint (tree, k), worst[k].value, "");
    say_settings (call, tree, worst[k].posed,
                  add_object (poses, mt_kinematic_tree_get_joint (tree, k)->name));
  }

  JsonObject *balance = say_margin (call, worst[tree->n_variables].value, "");

  if (balance)
    say_settings (call, tree, worst[tree->n_variables].posed, add_object (balance, "pose"));
  return TRUE;
}

static gboolean
run_torque (MtCall *call, GError **error)
{
  MtPayload payload;

  if (mt_call_count_given (call, "poses motion worst") > 1)
    return mt_refuse (error, _ ("Give only one of --poses, --motion and --worst."));
  if (!mt_call_get_payload (call, &payload, error) || !mt_call_apply_pose (call, error))
    return FALSE;

  g_autoptr (MtKinematicTree) tree = mt_kinematic_tree_new (call->scene);

  if (tree->n_links == 0)
    return mt_refuse (error, _ ("The assembly has no parts."));
  if (mt_call_has (call, "payload") && !mt_call_has (call, "on"))
    mt_call_say (call, _ ("The tip is “%s”."), mt_scene_get_part (call->scene, payload.part)->name);

  add_object (call->json, "torques");
  add_object (call->json, "shares");
  json_object_set_array_member (call->json, "overloaded", json_array_new ());

  if (mt_call_has (call, "worst"))
    return judge_worst (call, tree, payload, error);

  return mt_call_count_given (call, "poses motion") > 0 ? judge_motion (call, tree, payload, error)
                                                        : judge_pose (call, tree, payload);
}

const MtOperation mt_torque_operations[] = {
  {
    .name = "torque",
    .summary = N_ ("Find what each joint must exert, and whether the robot tips"),
    .example = "arm.xml elbow=30 --payload 2 --on hand",
    .keys =
      "`torques` in N·m or N, and their `shares` of the effort, by joint; `overloaded`; `balance`: `margin`, `tips`, or null. For a pose also `centre`, `mass`, and `slope` and `footprint` in `balance`; for a motion `times`, and `tips_at`; with `--worst`, `poses`, and `pose`",
    MT_PARAMETERS (
      MT_POSE_ARGUMENTS, MT_PAYLOAD_OPTIONS,
      MT_OPTION ("poses", INPUT, N_ ("The greatest along this table of poses"), .form = "CSV"),
      MT_OPTION ("motion", SWITCH, N_ ("The greatest along the assembly's timeline")),
      MT_OPTION ("worst", SWITCH, N_ ("The greatest in any free pose, at rest")), ),
    .run = run_torque,
    .robot = MT_ROBOT_READ,
    .is_slow = TRUE,
  },
  { 0 },
};
