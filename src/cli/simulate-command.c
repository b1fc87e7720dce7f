/* The command that lets parts fall, slide and swing. */
#include "base/file.h"
#include "base/number.h"
#include "cli/call.h"
#include "cli/describe.h"
#include "dynamics/log.h"
#include "geometry/convex-decomposition.h"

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
get_time (const MtCall *call, double *time, GError **error)
{
  return mt_call_get_numbers (call, "time", "S", time, error) &&
         ((*time >= 0 && *time <= MT_LONGEST_SIMULATION) ||
          mt_refuse (error, _ ("--time takes from 0 to %d seconds."), MT_LONGEST_SIMULATION));
}

static MtExit
run_simulate (MtCall *call, GError **error)
{
  const char *path = mt_call_option (call, "o");
  const gboolean follows = mt_call_option (call, "poses") || mt_call_option (call, "timeline");
  MtSimulationOptions options = { .holds = mt_call_option (call, "hold") != NULL };
  double time = 0;

  if (!get_time (call, &time, error) ||
      !mt_call_get_count (call, "pieces", MT_MAX_PIECES, &options.pieces, error) ||
      (mt_call_option (call, "poses") &&
       !mt_call_check_absent (call, (const char *[]){ "timeline", NULL },
                              _ ("The joints follow the table of --poses."), error)) ||
      (path && !mt_call_check_output (call, path, error)))
    return MT_EXIT_BAD;

  g_autoptr (MtTimeline) timeline = follows ? mt_call_get_timeline (call, error) : NULL;

  options.timeline = timeline;

  g_autoptr (MtSimulation) simulation =
    timeline || !follows ? mt_simulation_new (call->scene, options, &call->progress, error) : NULL;
  g_autoptr (MtLog) log = path ? mt_log_new (call->scene) : NULL;

  if (!simulation || !mt_log_run (log, simulation, time, error))
    return MT_EXIT_BAD;

  g_auto (MtInstant) instant = mt_simulation_look (simulation);
  g_autoptr (GBytes) bytes = log ? mt_log_to_csv (log) : NULL;
  g_autofree char *changes = mt_simulation_describe_changes (simulation);

  if (changes)
    mt_call_say (call, "%s", changes);
  say_instant (call, &instant);

  return (!bytes || mt_file_write (path, bytes, error)) &&
             (!mt_call_option (call, "save") ||
              mt_call_edit (call, mt_edit_take_instant (call->scene, &instant, error)))
           ? MT_EXIT_DONE
           : MT_EXIT_BAD;
}

static const MtOption simulate_options[] = {
  { "time", "S", N_ ("For how many seconds"), MT_OPTION_REQUIRED },
  { "poses", "CSV", N_ ("The joints that it names follow this table over its column “time”"),
    MT_OPTION_ONCE },
  { "timeline", NULL, N_ ("The same, with the assembly's own timeline"), MT_OPTION_ONCE },
  { "hold", NULL, N_ ("Hold the other joints as they are saved; by default they swing freely"),
    MT_OPTION_ONCE },
  { "pieces", "N", N_ ("The most convex pieces to a mesh; by default 32"), MT_OPTION_ONCE },
  { "o", "CSV", N_ ("A table of positions and joint forces over time"), MT_OPTION_ONCE },
  { "save", NULL, N_ ("Leave the assembly standing in this pose"), MT_OPTION_ONCE },
  { 0 },
};

const MtCommand mt_simulate_commands[] = {
  {
    .name = "simulate",
    .arguments = "ROBOT",
    .summary = N_ ("Simulate gravity, friction and contact"),
    .example = "conveyor.xml --time 2 --poses belt.csv -o run.csv",
    .robot = MT_ROBOT_EDITED,
    .tests_collisions = TRUE,
    .options = simulate_options,
    .run = run_simulate,
  },
  { 0 },
};
