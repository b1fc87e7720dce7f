/* The operation that finds a motion that collides nowhere. */
#include "base/file.h"
#include "base/number.h"
#include "edit/joint.h"
#include "edit/pose.h"
#include "edit/timeline.h"
#include "formats/csv/timeline.h"
#include "model/ids.h"
#include "model/poses.h"
#include "model/scene-timeline.h"
#include "ops/call.h"
#include "ops/common.h"
#include "ops/groups.h"
#include "ops/joint-group-options.h"
#include "planning/planner.h"

static gboolean
check_options (const MtCall *call, GError **error)
{
  const guint n_goals =
    mt_call_count_given (call, "poses at") + (mt_call_count_given (call, "SETTING to") > 0);

  if (n_goals > 1 || (n_goals == 0 && !mt_call_has (call, "append")))
    return mt_refuse (error, _ ("Say where to go in one way: with --poses, with --at, or with --to "
                                "and JOINT=VALUE."));

  if (mt_call_count_given (call, "append carry") == 2 &&
      mt_scene_get_timeline (call->scene)->times->len > 1)
    return mt_refuse (error,
                      _ ("A timeline cannot pick a part up on the way. Plan the carrying as a "
                         "motion of its own, without --append."));

  return (mt_call_has (call, "at") ||
          mt_call_check_absent (call, "rotate straight", _ ("It needs --at."), error)) &&
         (mt_call_count_given (call, "at carry") > 0 ||
          mt_call_check_absent (call, "tip", _ ("It needs --at or --carry."), error)) &&
         (!mt_call_has (call, "append") ||
          mt_call_check_absent (call, "poses save", _ ("--append goes on from the timeline."),
                                error)) &&
         (!mt_call_has (call, "o") || mt_call_check_output (call, mt_call_text (call, "o"), error));
}

/* MT_NO_PART if no joint moves. */
static MtPartId
get_tip (const MtCall *call, GError **error)
{
  const MtPartId tip =
    mt_call_has (call, "tip") ? mt_call_part (call, "tip") : mt_joint_group_guess_tip (call->scene);

  if (tip == MT_NO_PART)
    mt_refuse (error, _ ("No joint moves yet."));
  return tip;
}

/* The scene in the first of @poses, which may be none, with the carried parts in the hand. */
static MtScene *
find_start (const MtCall *call, const MtTimeline *poses, guint row, GError **error)
{
  g_autoptr (GArray) carried = mt_call_parts (call, "carry");
  g_autoptr (MtScene) start = poses->times->len > 0
                                ? mt_timeline_pose_between (poses, call->scene, row, 1, error)
                                : mt_scene_ref (call->scene);

  if (!start || carried->len == 0)
    return g_steal_pointer (&start);

  const MtPartId tip = get_tip (call, error);

  return tip != MT_NO_PART ? mt_edit_reparent (start, carried, tip, error) : NULL;
}

/* Two rows: @start, and the call's pose as --to and the settings change it. */
static MtTimeline *
list_ends (const MtCall *call, const MtScene *start, GError **error)
{
  const char *name = mt_call_text (call, "to");
  g_autoptr (GArray) values = mt_call_pose (call);
  g_autoptr (MtTimeline) none = mt_timeline_new ();
  g_autoptr (MtTimeline) first = mt_timeline_put (none, start, 0);
  g_autoptr (MtScene) goal = name ? mt_edit_take_pose (call->scene, name, error)
                                  : mt_scene_ref (values->len > 0 ? start : call->scene);

  for (guint i = 0; goal && i < values->len; i++)
    if (!mt_scene_advance (&goal,
                           mt_edit_drive (goal, g_array_index (values, MtPoseValue, i).part,
                                          g_array_index (values, MtPoseValue, i).value, error)))
      return NULL;

  return goal ? mt_timeline_put (first, goal, 1) : NULL;
}

static gboolean
make_plan (const MtCall *call, const MtScene *start, const MtTimeline *table, MtPlan *plan,
           GError **error)
{
  g_autoptr (GArray) locked = mt_call_parts (call, "lock");
  const MtPlanOptions options = { .seed = (guint) mt_call_number (call, "seed", 0),
                                  .threads = (guint) mt_call_number (call, "threads", 0),
                                  .time_limit = mt_call_number (call, "time-limit", 0),
                                  .clearance = mt_call_number (call, "clearance", 0),
                                  .speed_share = mt_call_number (call, "pace", 1),
                                  .locked = locked,
                                  .progress = &call->progress };

  if (mt_call_has (call, "at")) {
    const MtGoal goal = mt_call_get_goal (call);
    const MtPartId tip = get_tip (call, error);

    return tip != MT_NO_PART &&
           mt_plan_to (start, tip, &goal, mt_call_has (call, "straight"), options, plan, error);
  }

  g_autoptr (MtTimeline) poses =
    mt_call_has (call, "poses") ? mt_timeline_ref (table) : list_ends (call, start, error);

  return poses && mt_plan_through (start, poses, options, plan, error);
}

static void
say_plan (MtCall *call, const MtPlan *plan)
{
  const double duration = mt_timeline_get_span (plan->motion).to;
  const double length = mt_plan_measure (plan, call->scene);

  mt_call_say (call, _ ("A free motion of %s s."), mt_number_rounded (duration, 2).text);
  mt_call_say (call, _ ("Its length in joint space, in degrees and millimetres, is %s."),
               mt_number_rounded (length, 1).text);
  if (mt_call_has (call, "at") && !mt_call_has (call, "tip"))
    mt_call_say (call, _ ("The tip is “%s”."),
                 mt_scene_get_part (call->scene, get_tip (call, NULL))->name);

  json_object_set_double_member (call->json, "seconds", plan->seconds);
  json_object_set_double_member (call->json, "length", length);
  json_object_set_double_member (call->json, "duration", duration);
  json_object_set_int_member (call->json, "poses", plan->motion->times->len);
}

static gboolean
keep_plan (MtCall *call, const MtScene *start, const MtPlan *plan, GError **error)
{
  const char *path = mt_call_text (call, "o");
  g_autoptr (GBytes) table = path ? mt_timeline_to_csv (plan->motion, start) : NULL;

  if (table && !mt_file_write (path, table, error))
    return FALSE;
  if (table)
    mt_call_say_written (call, path);
  if (mt_call_count_given (call, "save append") == 0)
    return TRUE;

  g_autoptr (MtTimeline) timeline =
    mt_call_has (call, "append")
      ? mt_timeline_append (mt_scene_get_timeline (start), start, plan->motion)
      : mt_timeline_ref (plan->motion);

  if (!mt_call_has (call, "carry"))
    return mt_call_edit (call, mt_edit_set_timeline (call->scene, timeline, error));

  mt_call_say (call, _ ("What is carried now hangs on “%s”."),
               mt_scene_get_part (start, get_tip (call, NULL))->name);
  return mt_call_edit (call, mt_edit_set_timeline (start, timeline, error));
}

static gboolean
run_plan (MtCall *call, GError **error)
{
  const gboolean appends = mt_call_has (call, "append");
  g_auto (MtPlan) plan = { 0 };

  if (!check_options (call, error))
    return FALSE;

  g_autoptr (MtTimeline) table = mt_call_has (call, "poses") ? mt_call_get_timeline (call, error)
                                 : appends ? mt_timeline_ref (mt_scene_get_timeline (call->scene))
                                           : mt_timeline_new ();
  g_autoptr (MtScene) start =
    table ? find_start (call, table, appends ? table->times->len - 1 : 0, error) : NULL;

  if (!start || !make_plan (call, start, table, &plan, error) || !mt_call_go_on (call, 1, error))
    return FALSE;

  json_object_set_boolean_member (call->json, "found", plan.verdict == MT_PLAN_FOUND);

  if (plan.verdict == MT_PLAN_FOUND) {
    say_plan (call, &plan);
    return keep_plan (call, start, &plan, error);
  }

  mt_call_say (call, "%s", plan.reason);
  json_object_set_string_member (call->json, "reason", plan.reason);
  json_object_set_string_member (call->json, "fault", mt_plan_verdict_names[plan.verdict]);
  return mt_call_answer_no (call);
}

const MtOperation mt_plan_operations[] = {
  {
    .name = "plan",
    .summary = N_ ("Find a short, smooth motion that collides nowhere"),
    .label = N_ ("Plan Motion"),
    .example = "arm.xml elbow=60 -o planned.csv",
    .keys =
      "`found`; `seconds` to a first path, `length`, `duration`, `poses`, `file`; or else `reason`, and `fault`: `start`, `goal`, `time` or `line`",
    MT_PARAMETERS (
      MT_POSE_ARGUMENTS, MT_OPTION ("to", TEXT, N_ ("Go to this named pose"), .form = "POSE"),
      MT_OPTION ("poses", INPUT, N_ ("Go through the rows of this table, in order"), .form = "CSV"),
      MT_OPTION ("at", POINT, N_ ("Where the tip's origin is to go")),
      MT_OPTION ("rotate", ROTATION, N_ ("How it is to be turned there; by default any way")),
      MT_OPTION ("straight", SWITCH, N_ ("The tip goes there along a straight line")),
      MT_OPTION ("tip", PART, N_ ("The part that reaches or carries; by default it is guessed")),
      MT_OPTION ("carry", PART, N_ ("A loose part that the tip holds from the start"),
                 .flags = MT_REPEATED),
      MT_LOCK_OPTION,
      MT_OPTION ("clearance", LENGTH,
                 N_ ("The gap to keep, or less where an end has less; by default the threshold"),
                 .range = { 0.01, MT_MAX_MAGNITUDE }),
      MT_OPTION ("pace", NUMBER, N_ ("The share of their speeds that the joints use; by default 1"),
                 .range = { 0.001, 1 }),
      MT_TIME_LIMIT_OPTION, MT_SEED_OPTION, MT_THREADS_OPTION,
      MT_OPTION ("save", SWITCH, N_ ("Make the motion the assembly's timeline")),
      MT_OPTION ("append", SWITCH,
                 N_ ("Start at the end of the timeline, and add the motion to it")),
      MT_OPTION ("o", OUTPUT, N_ ("Write the motion as a table"), .form = "CSV"), ),
    .run = run_plan,
    .robot = MT_ROBOT_EDITED,
    .tests_collisions = TRUE,
    .is_slow = TRUE,
  },
  { 0 },
};
