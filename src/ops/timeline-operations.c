/* The operation about the poses in time that an assembly keeps. */
#include "base/file.h"
#include "base/number.h"
#include "contact/collision-world.h"
#include "edit/timeline.h"
#include "formats/csv/timeline.h"
#include "model/scene-timeline.h"
#include "motion/timeline-check.h"
#include "ops/call.h"
#include "ops/common.h"
#include "ops/groups.h"

static MtTimeline *
make_timeline (const MtCall *call, GError **error)
{
  const MtTimeline *own = mt_scene_get_timeline (call->scene);
  const guint row = (guint) mt_call_number (call, "remove", 0);

  if (mt_call_has (call, "forget"))
    return mt_call_check_absent (call, "poses put remove check o",
                                 _ ("--forget leaves no timeline."), error)
             ? mt_timeline_new ()
             : NULL;

  if (mt_call_count_given (call, "poses put remove") > 1)
    mt_refuse (error, _ ("Give only one of --poses, --put and --remove."));
  else if (row > own->times->len)
    mt_refuse (error, _ ("--%s takes a whole number from %.0f to %.0f, not “%s”."), "remove", 1.0,
               (double) own->times->len, mt_call_text (call, "remove"));
  else if (row > 0)
    return mt_timeline_remove (own, row - 1);
  else if (mt_call_has (call, "put"))
    return mt_timeline_put (own, call->scene, mt_call_number (call, "put", 0));
  else
    return mt_call_get_timeline (call, error);

  return NULL;
}

static gboolean
replace_timeline (MtCall *call, GError **error)
{
  if (mt_call_count_given (call, "forget poses put remove") == 0)
    return TRUE;

  g_autoptr (MtTimeline) timeline = make_timeline (call, error);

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

static gboolean
check_motion (MtCall *call, const MtTimeline *timeline, GError **error)
{
  g_autoptr (GArray) trace =
    mt_scene_check_solids (call->scene, error)
      ? mt_timeline_check (call->scene, timeline, MT_NO_PART, MT_NO_PART, &call->progress, error)
      : NULL;

  if (!trace)
    return FALSE;

  g_autofree char *verdict = mt_timeline_check_describe (trace);

  mt_call_say (call, "%s", verdict);
  for (guint i = 0; i < trace->len; i++) {
    if (g_array_index (trace, MtTimelineSample, i).collides) {
      json_object_set_double_member (call->json, "collides_at",
                                     g_array_index (trace, MtTimelineSample, i).time);
      if (mt_call_has (call, "poses"))
        mt_call_say (call, "%s", _ ("Nothing was saved. Leave out --check to keep it anyway."));
      return mt_call_answer_no (call);
    }
  }

  json_object_set_null_member (call->json, "collides_at");
  return TRUE;
}

static gboolean
run_timeline (MtCall *call, GError **error)
{
  if (!replace_timeline (call, error) ||
      (mt_call_has (call, "o") && !save_table (call, mt_call_text (call, "o"), error)))
    return FALSE;

  const MtTimeline *timeline = mt_scene_get_timeline (call->scene);
  const MtSpan span = mt_timeline_get_span (timeline);
  JsonArray *joints = json_array_new ();

  if (!call->is_quiet)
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
  return mt_call_has (call, "check") ? check_motion (call, timeline, error) : TRUE;
}

const MtOperation mt_timeline_operations[] = {
  {
    .name = "timeline",
    .summary = N_ ("Show, replace or write out the assembly's poses in time"),
    .label = N_ ("Change Timeline"),
    .example = "arm.xml --poses motion.csv",
    .keys = "`poses`, `duration`, `joints`; with `--check`, `collides_at`",
    MT_PARAMETERS (MT_OPTION ("poses", INPUT, N_ ("Make this table the timeline"), .form = "CSV"),
                   MT_OPTION ("put", NUMBER, N_ ("Put the present pose in at this time"),
                              .form = "S", .unit = "s"),
                   MT_OPTION ("remove", COUNT, N_ ("Take out the pose with this number")),
                   MT_OPTION ("forget", SWITCH, N_ ("Take the timeline away")),
                   MT_OPTION ("check", SWITCH, N_ ("Look for collisions all along the motion")),
                   MT_OPTION ("o", OUTPUT, N_ ("Write the timeline as a table"), .form = "CSV"), ),
    .run = run_timeline,
    .is_slow = TRUE,
    .robot = MT_ROBOT_EDITED,
    .tests_collisions = TRUE,
  },
  { 0 },
};
