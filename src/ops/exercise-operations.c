/* The operations that set an exercise, judge it, and report on it. */
#include "base/file.h"
#include "exercise/judge.h"
#include "exercise/record.h"
#include "exercise/setting.h"
#include "formats/robot-file.h"
#include "formats/xml/assembly.h"
#include "ops/call.h"
#include "ops/common.h"
#include "ops/groups.h"

static gboolean
run_exercise (MtCall *call, GError **error)
{
  const char *path = mt_call_text (call, "OUT");
  const MtExerciseOptions options = { mt_call_text (call, "task"),
                                      mt_call_number (call, "within", MT_DEFAULT_GOAL_TOLERANCE),
                                      mt_call_texts (call, "kind"),
                                      (guint) mt_call_number (call, "decoys", 0), call->warnings };

  if (!mt_call_check_other_file (call, path, error) ||
      !mt_scene_check_not_a_source (call->scene, path, error))
    return FALSE;
  if (!mt_call_has (call, "force") && g_file_test (path, G_FILE_TEST_EXISTS))
    return mt_fail_at (error, path, 0, _ ("The file already exists. Add --force to replace it."));
  if (mt_groups_count (path) > 0)
    return mt_fail_at (error, path, 0,
                       _ ("Groups have worked on an exercise of that name. Choose another name."));

  g_autoptr (MtScene) exercise = mt_exercise_set (call->scene, options, error);

  if (!exercise || !mt_assembly_save (exercise, path, error))
    return FALSE;

  const MtExerciseGoal *goal = mt_scene_get_goal (exercise);
  guint n_spare = 0;

  for (guint i = 0; i < mt_scene_count_parts (exercise); i++)
    n_spare += mt_part_get_shown_mesh (mt_scene_part_at (exercise, i)) != NULL;
  n_spare -= goal->places->len;

  mt_call_say (call, _ ("Joins to make: %u. Parts that are not needed: %u."), goal->joins->len,
               n_spare);
  mt_call_say_written (call, path);
  json_object_set_int_member (call->json, "joins", goal->joins->len);
  json_object_set_int_member (call->json, "decoys", n_spare);
  return TRUE;
}

static gboolean
check_is_exercise (const MtCall *call, GError **error)
{
  return mt_scene_get_goal (call->scene) ||
         mt_refuse (error, _ ("This assembly is no exercise. “exercise” makes one of it."));
}

static gboolean
run_submit (MtCall *call, GError **error)
{
  if (!check_is_exercise (call, error))
    return FALSE;

  g_auto (MtScore) score = mt_exercise_judge (call->scene);

  json_object_set_boolean_member (call->json, "solved", !score.reason);
  json_object_set_int_member (call->json, "made", score.n_made);
  json_object_set_int_member (call->json, "joins", score.n_joins);
  if (!score.reason) {
    mt_call_say (call, "%s", _ ("That is right: the exercise is solved."));
    return TRUE;
  }

  mt_call_say (call, _ ("Not yet. %s"), score.reason);
  json_object_set_string_member (call->json, "reason", score.reason);
  return mt_call_answer_no (call);
}

static GArray *
list_records (MtCall *call, GError **error)
{
  const guint n_groups = call->path ? mt_groups_count (call->path) : 0;
  g_autoptr (GArray) records = mt_records_new ();

  if (n_groups == 0 || mt_scene_get_attempts (call->scene)->len > 0)
    mt_records_add (records, 0, call->scene);

  for (guint group = 1; group <= n_groups; group++) {
    g_autofree char *path = mt_group_get_path (call->path, group);
    g_autoptr (MtScene) scene =
      mt_robot_load (path, (MtRobotReading){ .warnings = call->warnings }, error);

    if (!scene)
      return NULL;
    mt_records_add (records, group, scene);
  }

  return g_steal_pointer (&records);
}

static JsonObject *
describe_record (const MtGroupRecord *record)
{
  const GPtrArray *attempts = mt_scene_get_attempts (record->scene);
  JsonObject *object = json_object_new ();
  JsonArray *list = json_array_new ();

  for (guint i = 0; i < attempts->len; i++) {
    const MtAttempt *attempt = attempts->pdata[i];
    JsonObject *row = json_object_new ();

    json_object_set_string_member (row, "when", attempt->when);
    json_object_set_string_member (row, "who", attempt->who);
    json_object_set_string_member (row, "command", attempt->command);
    json_object_set_string_member (row, "reason", attempt->reason);
    json_array_add_object_element (list, row);
  }

  json_object_set_int_member (object, "group", record->group);
  json_object_set_int_member (object, "made", record->n_made);
  json_object_set_int_member (object, "joins", record->n_joins);
  json_object_set_string_member (object, "solved", record->solved ? record->solved->when : NULL);
  json_object_set_array_member (object, "attempts", list);
  return object;
}

static gboolean
run_attempts (MtCall *call, GError **error)
{
  const char *path = mt_call_text (call, "o");
  g_autoptr (GArray) records = check_is_exercise (call, error) ? list_records (call, error) : NULL;

  if (!records)
    return FALSE;

  g_autofree char *table = mt_records_to_text (records);
  g_autoptr (GBytes) csv = path ? mt_records_to_csv (records) : NULL;
  JsonArray *groups = json_array_new ();

  for (guint i = 0; i < records->len; i++)
    json_array_add_object_element (groups,
                                   describe_record (&g_array_index (records, MtGroupRecord, i)));
  json_object_set_array_member (call->json, "groups", groups);
  json_object_set_string_member (call->json, "task", mt_scene_get_goal (call->scene)->task);

  if (mt_scene_get_goal (call->scene)->task)
    mt_call_say (call, "%s\n", mt_scene_get_goal (call->scene)->task);
  g_string_append (call->text, table);
  if (path && (!mt_call_check_output (call, path, error) || !mt_file_write (path, csv, error)))
    return FALSE;

  if (path)
    mt_call_say_written (call, path);
  return TRUE;
}

const MtOperation mt_exercise_operations[] = {
  {
    .name = "exercise",
    .summary = N_ ("Save an assembly as an exercise, with its parts loose and itself as the goal"),
    .example = "train.xml exercise.xml --kind sun --task \"Build the train.\"",
    .keys = "`file`, `joins`, `decoys`: how many of each",
    MT_PARAMETERS (
      MT_ARGUMENT ("OUT", OUTPUT, MT_REQUIRED),
      MT_OPTION ("task", TEXT, N_ ("What the students are told")),
      MT_OPTION ("decoys", COUNT,
                 N_ ("Add so many parts in wrong sizes; loose parts are decoys too"),
                 .range = { 0, MT_MAX_EXERCISE_PARTS }),
      MT_OPTION ("kind", TEXT, N_ ("Parts whose names begin so may take each other’s place"),
                 .form = "NAME", .flags = MT_REPEATED),
      MT_OPTION ("within", LENGTH, N_ ("How far a part may be from its place; by default 1 mm"),
                 .range = { 0.01, MT_MAX_MAGNITUDE }),
      MT_OPTION ("force", SWITCH, N_ ("Replace the file if it exists")), ),
    .run = run_exercise,
    .robot = MT_ROBOT_READ,
  },
  {
    .name = MT_SUBMIT,
    .summary = N_ ("Have an exercise checked against its goal, as one attempt"),
    .example = "exercise.xml",
    .keys = "`solved`, `made` of `joins`; and if it is not solved, `reason`",
    .run = run_submit,
    .robot = MT_ROBOT_EDITED,
    .practice = MT_PRACTICE_ATTEMPT,
  },
  {
    .name = "attempts",
    .summary = N_ ("Show an exercise’s task, and how far each group has got"),
    .example = "exercise.xml -o attempts.csv",
    .keys =
      "`task`; `groups`: a list of `group`, `made`, `joins`, `solved`: when, or null; and `attempts`: a list of `when`, `who`, `command`, `reason`",
    MT_PARAMETERS (MT_OPTION ("o", OUTPUT, N_ ("Write a row for each attempt"), .form = "CSV"), ),
    .run = run_attempts,
    .robot = MT_ROBOT_READ,
  },
  { 0 },
};
