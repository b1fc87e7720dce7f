/* The operation that lets parts fall, slide and swing. */
#include "base/file.h"
#include "base/number.h"
#include "dynamics/log.h"
#include "geometry/convex-decomposition.h"
#include "ops/call.h"
#include "ops/common.h"
#include "ops/describe.h"
#include "ops/groups.h"
#include "render/motion-figure.h"

/* These are MuJoCo's own frames, in which a loop is not closed exactly. */
static void
say_instant (MtCall *call, const MtInstant *instant)
{
  JsonObject *joints = json_object_new ();
  JsonObject *frames = json_object_new ();

  mt_call_say (call, _ ("After %s s:"), mt_number (instant->time).text);

  for (guint i = 0; i < instant->frames->len; i++) {
    const MtPart *part = mt_scene_part_at (call->scene, i);
    const MtTransform frame = g_array_index (instant->frames, MtTransform, i);
    const double value = g_array_index (instant->values, double, i);
    g_autofree char *text = mt_part_is_root (part)
                              ? mt_placement_describe (part->name, mt_placement_from_frame (frame))
                              : mt_joint_type_format (part->joint.type, value);

    if (mt_part_is_driven (part)) {
      mt_call_say (call, "%s = %s", part->joint.name, text);
      json_object_set_double_member (joints, part->joint.name,
                                     mt_describe_in_user_units (&part->joint, value));
    } else if (mt_part_is_root (part) && part->role == MT_ROLE_FLOATING) {
      mt_call_say (call, "%s", text);
    }

    json_object_set_array_member (frames, part->name, mt_json_frame (frame));
  }

  json_object_set_object_member (call->json, "joints", joints);
  json_object_set_object_member (call->json, "frames", frames);
}

static gboolean
save_log (MtCall *call, const MtLog *log, const char *path, GError **error)
{
  if (!mt_path_has_extension (path, ".png") && !mt_path_has_extension (path, ".svg")) {
    g_autoptr (GBytes) table = mt_log_to_csv (log);

    return mt_file_write (path, table, error);
  }

  g_autoptr (GPtrArray) diagrams = mt_diagrams_new ();

  mt_diagrams_add_log (diagrams, log, MT_NO_PART, G_MAXUINT);

  g_autoptr (MtFigure) figure = mt_motion_figure_new (diagrams, _ ("Simulation"), error);

  return figure && mt_call_save_figure (call, figure, error);
}

static gboolean
run_simulate (MtCall *call, GError **error)
{
  const char *path = mt_call_text (call, "o");
  const gboolean follows = mt_call_has (call, "poses") || mt_call_text (call, "timeline");
  MtSimulationOptions options = { .holds = mt_call_has (call, "hold"),
                                  .pieces = (guint) mt_call_number (call, "pieces", 0) };
  const double time = mt_call_number (call, "time", 0);

  if ((mt_call_has (call, "poses") &&
       !mt_call_check_absent (call, "timeline", _ ("The joints follow the table of --poses."),
                              error)) ||
      (path && !mt_call_check_output (call, path, error)))
    return FALSE;

  g_autoptr (MtTimeline) timeline = follows ? mt_call_get_timeline (call, error) : NULL;

  options.timeline = timeline;

  g_autoptr (MtSimulation) simulation =
    timeline || !follows ? mt_simulation_new (call->scene, options, &call->progress, error) : NULL;
  g_autoptr (MtLog) log = path ? mt_log_new (call->scene) : NULL;

  if (!simulation)
    return FALSE;

  /* A second at a time, so that it can be cancelled. */
  for (int second = 1; second < time; second++)
    if (!mt_call_go_on (call, second / time, error) || !mt_log_run (log, simulation, second, error))
      return FALSE;
  if (!mt_log_run (log, simulation, time, error))
    return FALSE;

  g_auto (MtInstant) instant = mt_simulation_look (simulation);
  g_autofree char *changes = mt_simulation_describe_changes (simulation);

  if (changes)
    mt_call_say (call, "%s", changes);
  say_instant (call, &instant);

  return (!log || save_log (call, log, path, error)) &&
         (!mt_call_has (call, "save") ||
          mt_call_edit (call, mt_edit_take_instant (call->scene, &instant, error)));
}

const MtOperation mt_simulate_operations[] = {
  {
    .name = "simulate",
    .summary = N_ ("Simulate gravity, friction and contact"),
    .label = N_ ("Change Pose"),
    .example = "conveyor.xml --time 2 --poses belt.csv -o run.csv",
    .keys = "`joints`, `frames`",
    MT_PARAMETERS (
      MT_OPTION ("time", NUMBER, N_ ("For how many seconds"), .form = "S", .unit = "s",
                 .range = { 0, MT_LONGEST_SIMULATION }, .flags = MT_REQUIRED),
      MT_OPTION ("poses", INPUT,
                 N_ ("The joints that it names follow this table over its column “time”"),
                 .form = "CSV"),
      MT_OPTION ("timeline", SWITCH, N_ ("The same, with the assembly's own timeline")),
      MT_OPTION ("hold", SWITCH,
                 N_ ("Hold the other joints as they are saved; by default they swing freely")),
      MT_OPTION ("pieces", COUNT, N_ ("The most convex pieces to a mesh; by default 32"),
                 .range = { 1, MT_MAX_PIECES }),
      MT_OPTION ("o", OUTPUT,
                 N_ ("Positions and torques over time: a table, or a figure (.png or .svg)")),
      MT_SAVE_POSE_OPTION, ),
    .run = run_simulate,
    .robot = MT_ROBOT_EDITED,
    .tests_collisions = TRUE,
    .is_slow = TRUE,
  },
  { 0 },
};
