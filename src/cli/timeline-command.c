/* The command about the poses in time that an assembly keeps. */
#include "base/file.h"
#include "base/number.h"
#include "cli/call.h"
#include "contact/collision-world.h"
#include "edit/timeline.h"
#include "formats/csv/timeline.h"
#include "model/scene-timeline.h"
#include "motion/timeline-check.h"

static gboolean
replace_timeline (MtCall *call, GError **error)
{
  const gboolean forgets = mt_call_option (call, "forget") != NULL;

  if (!forgets && !mt_call_option (call, "poses"))
    return TRUE;
  if (forgets && !mt_call_check_absent (call, (const char *[]){ "poses", "check", "o", NULL },
                                        _ ("--forget leaves no timeline."), error))
    return FALSE;

  g_autoptr (MtTimeline) timeline =
    forgets ? mt_timeline_new () : mt_call_get_timeline (call, error);

  return timeline && mt_call_edit (call, mt_edit_set_timeline (call->scene, timeline, error));
}

static gboolean
save_table (const MtCall *call, const char *path, GError **error)
{
  const MtTimeline *timeline = mt_scene_get_timeline (call->scene);
  g_autoptr (GBytes) table = mt_timeline_to_csv (timeline, call->scene);

  if (timeline->times->len == 0)
    return mt_refuse (error, _ ("The assembly has no timeline. Give a table with --poses."));

  return mt_call_check_output (call, path, error) && mt_file_write (path, table, error);
}

static MtExit
check_motion (MtCall *call, const MtTimeline *timeline, GError **error)
{
  g_autoptr (GArray) trace =
    mt_scene_check_solids (call->scene, error)
      ? mt_timeline_check (call->scene, timeline, MT_NO_PART, &call->progress, error)
      : NULL;

  if (!trace)
    return MT_EXIT_BAD;

  g_autofree char *verdict = mt_timeline_check_describe (trace);

  mt_call_say (call, "%s", verdict);
  for (guint i = 0; i < trace->len; i++) {
    if (g_array_index (trace, MtTimelineSample, i).collides) {
      json_object_set_double_member (call->json, "collides_at",
                                     g_array_index (trace, MtTimelineSample, i).time);
      if (mt_call_option (call, "poses"))
        mt_call_say (call, "%s", _ ("Nothing was saved. Leave out --check to keep it anyway."));
      return MT_EXIT_NO;
    }
  }

  json_object_set_null_member (call->json, "collides_at");
  return MT_EXIT_DONE;
}

static MtExit
run_timeline (MtCall *call, GError **error)
{
  if (!replace_timeline (call, error) ||
      (mt_call_option (call, "o") && !save_table (call, mt_call_option (call, "o"), error)))
    return MT_EXIT_BAD;

  const MtTimeline *timeline = mt_scene_get_timeline (call->scene);
  const MtSpan span = mt_timeline_get_span (timeline);
  JsonArray *joints = json_array_new ();

  mt_scene_warn_of_timeline (call->scene, call->warnings);
  mt_call_say (call, _ ("Poses in the timeline: %u, over %s s"), timeline->times->len,
               mt_number (span.to - span.from).text);

  for (guint i = 0; i < timeline->joints->len; i++) {
    const MtPart *part =
      mt_scene_get_part (call->scene, g_array_index (timeline->joints, MtPartId, i));

    mt_call_say (call, "  %s", part->joint.name);
    json_array_add_string_element (joints, part->joint.name);
  }

  json_object_set_int_member (call->json, "poses", timeline->times->len);
  json_object_set_double_member (call->json, "duration", span.to - span.from);
  json_object_set_array_member (call->json, "joints", joints);
  return mt_call_option (call, "check") ? check_motion (call, timeline, error) : MT_EXIT_DONE;
}

static const MtOption timeline_options[] = {
  { "poses", "CSV", N_ ("Make this table the timeline"), MT_OPTION_ONCE },
  { "forget", NULL, N_ ("Take the timeline away"), MT_OPTION_ONCE },
  { "check", NULL, N_ ("Look for collisions all along the motion"), MT_OPTION_ONCE },
  { "o", "CSV", N_ ("Write the timeline as a table"), MT_OPTION_ONCE },
  { 0 },
};

const MtCommand mt_timeline_commands[] = {
  {
    .name = "timeline",
    .arguments = "ROBOT",
    .summary = N_ ("Show, replace or write out the assembly's poses in time"),
    .example = "arm.xml --poses motion.csv",
    .robot = MT_ROBOT_EDITED,
    .tests_collisions = TRUE,
    .options = timeline_options,
    .run = run_timeline,
  },
  { 0 },
};
