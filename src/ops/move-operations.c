/* The operations that move solid parts: once, or along a path that is kept. */
#include "base/limits.h"
#include "base/number.h"
#include "contact/collision-world.h"
#include "edit/part.h"
#include "edit/path.h"
#include "model/ids.h"
#include "motion/assembly-sequence.h"
#include "motion/collide-and-slide.h"
#include "ops/call.h"
#include "ops/common.h"
#include "ops/describe.h"
#include "ops/groups.h"
#include "planning/way-out.h"

static MtGuidedMove
guide (const MtScene *scene, MtPartId id, MtVec3 shift)
{
  g_autoptr (GArray) ids = mt_ids_new ();

  return mt_guided_move (scene, g_array_append_val (ids, id), mt_transform_translation (shift),
                         mt_scene_get_frame (scene, id).origin);
}

static gboolean
run_move (MtCall *call, GError **error)
{
  const MtPartId id = mt_call_part (call, "PART");

  if (!mt_scene_check_solids (call->scene, error))
    return FALSE;

  g_auto (MtGuidedMove) guided = guide (call->scene, id, mt_call_vec3 (call, "by", MT_VEC3_ZERO));
  const MtVec3 moved = guided.motion.origin;
  JsonArray *names = json_array_new ();

  json_object_set_array_member (call->json, "moved", mt_json_vec3 (moved));
  json_object_set_array_member (call->json, "blocked_by", names);

  if (!mt_call_edit (call, mt_edit_move (call->scene, id, guided.motion, error)))
    return FALSE;

  mt_call_say (call, _ ("Moved by %s, %s, %s mm."), mt_number_rounded (moved.x, 3).text,
               mt_number_rounded (moved.y, 3).text, mt_number_rounded (moved.z, 3).text);

  for (guint i = 0; i < guided.met->len; i++) {
    const MtPart *other = mt_scene_get_part (call->scene, g_array_index (guided.met, MtPartId, i));

    if (other)
      mt_call_say (call, _ ("It ran into “%s”."), other->name);
    else
      mt_call_say (call, "%s", _ ("It ran into the floor."));

    json_array_add_string_element (names, other ? other->name : "floor");
  }

  mt_call_say_place (call, id);
  return TRUE;
}

/* The part is taken out by guided moves, and stays where it was. */
static gboolean
record (MtCall *call, MtPartId id, GError **error)
{
  g_autoptr (MtScene) scene = mt_scene_ref (call->scene);
  g_autoptr (GArray) frames = g_array_new (FALSE, FALSE, sizeof (MtTransform));
  double numbers[MT_MOST_NUMBERS];

  g_array_append_vals (frames, (const MtTransform[]){ mt_scene_get_frame (scene, id) }, 1);

  for (guint i = 0; mt_call_numbers (call, "through", i, numbers) > 0; i++) {
    const MtTransform frame = mt_transform_from_angles (
      mt_vec3 (numbers[0], numbers[1], numbers[2]),
      mt_vec3_scale (mt_vec3 (numbers[3], numbers[4], numbers[5]), mt_radians (1)));

    g_array_append_val (frames, frame);
  }

  for (guint i = 0; mt_call_numbers (call, "by", i, numbers) > 0; i++) {
    g_auto (MtGuidedMove) guided = guide (scene, id, mt_vec3 (numbers[0], numbers[1], numbers[2]));

    mt_guided_record (&guided, frames);
    if (!mt_scene_advance (&scene, mt_edit_move (scene, id, guided.motion, error)))
      return FALSE;
  }

  return mt_call_edit (
    call, mt_edit_set_path (call->scene, id, frames, mt_call_has (call, "last"), error));
}

static gboolean
plan_way_out (MtCall *call, MtPartId id, GError **error)
{
  const double limit = mt_call_number (call, "time-limit", MT_DEFAULT_TIME_LIMIT);
  const MtDeadline deadline = mt_deadline_after (limit, &call->progress);
  g_autoptr (GArray) frames =
    mt_way_out_find (call->scene, id, (guint) mt_call_number (call, "seed", 0), &deadline);

  json_object_set_boolean_member (call->json, "found", frames != NULL);
  if (frames)
    return mt_call_edit (
      call, mt_edit_set_path (call->scene, id, frames, mt_call_has (call, "last"), error));

  mt_call_say (call, _ ("No way out was found for “%s” within the time limit of %s s."),
               mt_scene_get_part (call->scene, id)->name, mt_number (limit).text);
  return mt_call_go_on (call, 1, error) && mt_call_answer_no (call);
}

static JsonObject *
say_step (MtCall *call, const GArray *sequence, guint index)
{
  const MtAssemblyStep *step = &g_array_index (sequence, MtAssemblyStep, index);
  const MtTightest tightest = mt_assembly_sequence_find_tightest (sequence, call->scene, index);
  const MtTransform start = g_array_index (step->motions, MtTransform, step->motions->len - 1);
  g_autofree char *text = mt_assembly_sequence_describe_tightest (step, call->scene, tightest);
  JsonObject *object = json_object_new ();

  mt_call_say (call, "%u. %s: %s", index + 1, mt_scene_get_part (call->scene, step->id)->name,
               text);
  json_object_set_string_member (object, "part", mt_scene_get_part (call->scene, step->id)->name);
  json_object_set_array_member (
    object, "start",
    mt_json_frame (mt_transform_compose (start, mt_scene_get_frame (call->scene, step->id))));
  json_object_set_boolean_member (object, "recorded", step->is_recorded);
  json_object_set_boolean_member (object, "free", step->is_free);
  if (step->is_recorded && !step->is_free)
    json_object_set_string_member (
      object, "blocked_by",
      step->blocker != MT_NO_PART ? mt_scene_get_part (call->scene, step->blocker)->name : "floor");
  json_object_set_string_member (
    object, "nearest",
    isfinite (tightest.distance) ? mt_scene_get_part (call->scene, tightest.other)->name : NULL);

  if (isfinite (tightest.distance))
    json_object_set_double_member (object, "gap", tightest.distance);
  else
    json_object_set_null_member (object, "gap");

  return object;
}

static gboolean
save_swept (MtCall *call, const MtAssemblyStep *step, GError **error)
{
  g_autoptr (GArray) trajectories = mt_assembly_step_get_trajectories (step, call->scene);

  return mt_call_say_swept (call, trajectories, error);
}

static gboolean
edit_path (MtCall *call, MtPartId id, GError **error)
{
  const gboolean records = mt_call_count_given (call, "by through") > 0;

  if (id == MT_NO_PART && mt_call_count_given (call, "by through plan forget o") > 0)
    return mt_refuse (error, _ ("Name the part whose path it is."));
  if (mt_call_count_given (call, "by through plan forget") > 1)
    return mt_refuse (error, _ ("Give only one of --by, --through, --plan and --forget."));
  if (mt_call_has (call, "plan"))
    return plan_way_out (call, id, error);
  if (!mt_call_check_absent (call, "seed time-limit", _ ("It needs --plan."), error))
    return FALSE;
  if (records)
    return record (call, id, error);

  return mt_call_check_absent (call, "last", _ ("It needs --by, --through or --plan."), error) &&
         (!mt_call_has (call, "forget") ||
          mt_call_edit (call, mt_edit_set_path (call->scene, id, NULL, FALSE, error)));
}

static gboolean
run_path (MtCall *call, GError **error)
{
  const MtPartId id = mt_call_part (call, "PART");

  if (!mt_scene_check_solids (call->scene, error) || !edit_path (call, id, error))
    return FALSE;
  if (call->is_quiet || call->is_no)
    return TRUE;

  g_autoptr (GArray) sequence = mt_assembly_sequence_find (call->scene, &call->progress);
  JsonArray *steps = json_array_new ();

  json_object_set_array_member (call->json, "steps", steps);
  if (!sequence)
    return mt_refuse (error, _ ("It was cancelled."));

  for (guint i = 0; i < sequence->len; i++) {
    const MtAssemblyStep *step = &g_array_index (sequence, MtAssemblyStep, i);

    if (id != MT_NO_PART && !mt_ids_contain (step->parts, id))
      continue;

    json_array_add_object_element (steps, say_step (call, sequence, i));
    if (mt_call_has (call, "o") && !save_swept (call, step, error))
      return FALSE;
  }

  if (json_array_get_length (steps) == 0 && mt_call_has (call, "o"))
    return mt_refuse (error, "%s", _ ("There is nothing to put in."));

  if (json_array_get_length (steps) == 0)
    mt_call_say (call, "%s", _ ("There is nothing to put in."));

  return TRUE;
}

const MtOperation mt_move_operations[] = {
  {
    .name = "move",
    .summary = N_ ("Move a part; it stops at what it meets, and slides along it"),
    .label = N_ ("Move"),
    .example = "arm.xml pin --by 0,0,-40",
    .keys = "`moved`, `blocked_by`",
    MT_PARAMETERS (MT_PART_ARGUMENT,
                   MT_OPTION ("by", POINT, N_ ("How far it is to go"), .flags = MT_REQUIRED), ),
    .run = run_move,
    .robot = MT_ROBOT_EDITED,
    .practice = MT_PRACTICE_MOVE,
    .tests_collisions = TRUE,
  },
  {
    .name = "path",
    .summary = N_ ("List the order and the ways in which parts go in, or record or plan one"),
    .label = N_ ("Change Path"),
    .example = "arm.xml pin --by 0,0,40 --by 60,0,0 -o pin.stl",
    .keys =
      "`steps`, each with `part`, `start`, `recorded`, `free`, `gap`, `nearest` and `blocked_by`; with `--plan`, `found`; with `-o`, the keys of `swept`",
    MT_PARAMETERS (
      MT_ARGUMENT ("PART", PART, 0),
      MT_OPTION ("by", POINT, N_ ("One guided move on the part's way out; the path is kept"),
                 .flags = MT_REPEATED),
      MT_OPTION (
        "through", NUMBER,
        N_ ("A place that it passes on its way out, ignoring collisions; the path is kept"),
        .form = "X,Y,Z,RX,RY,RZ", .flags = MT_REPEATED),
      MT_OPTION ("plan", SWITCH, N_ ("Search for a free way out; the path is kept")),
      MT_TIME_LIMIT_OPTION, MT_SEED_OPTION,
      MT_OPTION ("last", SWITCH, N_ ("It goes in after the other parts with paths, not before")),
      MT_OPTION ("forget", SWITCH, N_ ("Take the part's path away")),
      MT_OPTION ("o", OUTPUT, N_ ("The mesh to write: .stl, .obj, .glb, .gltf or .wrl")), ),
    .run = run_path,
    .is_slow = TRUE,
    .robot = MT_ROBOT_EDITED,
    .tests_collisions = TRUE,
  },
  { 0 },
};
