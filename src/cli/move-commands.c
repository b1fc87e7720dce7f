/* The commands that move solid parts: once, or along a path that is kept. */
#include "base/limits.h"
#include "base/number.h"
#include "cli/call.h"
#include "cli/describe.h"
#include "contact/collision-world.h"
#include "edit/part.h"
#include "edit/path.h"
#include "model/ids.h"
#include "motion/assembly-sequence.h"
#include "motion/collide-and-slide.h"

static gboolean
get_shift (const MtCall *call, guint index, MtVec3 *shift, GError **error)
{
  const char *text = mt_call_option_at (call, "by", index);
  double values[3] = { 0 };

  if (!mt_call_parse_numbers ("by", text, "X,Y,Z", values, error))
    return FALSE;

  *shift = mt_vec3 (values[0], values[1], values[2]);
  return mt_vec3_is_within (*shift, MT_MAX_MAGNITUDE) ||
         mt_refuse (error, _ ("A number for “%s” is beyond the limit of %.0f."),
                    mt_call_argument (call, 1), MT_MAX_MAGNITUDE);
}

static MtGuidedMove
guide (const MtScene *scene, MtPartId id, MtVec3 shift)
{
  g_autoptr (GArray) ids = mt_ids_new ();

  return mt_guided_move (scene, g_array_append_val (ids, id), mt_transform_translation (shift),
                         mt_scene_get_frame (scene, id).origin);
}

static MtExit
run_move (MtCall *call, GError **error)
{
  MtVec3 shift;
  MtPartId id;

  if (!mt_call_find_part (call, 1, &id, error) || !get_shift (call, 0, &shift, error) ||
      !mt_scene_check_solids (call->scene, error))
    return MT_EXIT_BAD;

  g_auto (MtGuidedMove) guided = guide (call->scene, id, shift);
  const MtVec3 moved = guided.motion.origin;
  JsonArray *names = json_array_new ();

  json_object_set_array_member (call->json, "moved", mt_json_vec3 (moved));
  json_object_set_array_member (call->json, "blocked_by", names);

  if (!mt_call_edit (call, mt_edit_move (call->scene, id, guided.motion, error)))
    return MT_EXIT_BAD;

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
  return MT_EXIT_DONE;
}

/* The part is taken out by guided moves, and stays where it was. */
static gboolean
record (MtCall *call, MtPartId id, GError **error)
{
  g_autoptr (MtScene) scene = mt_scene_ref (call->scene);
  g_autoptr (GArray) frames = g_array_new (FALSE, FALSE, sizeof (MtTransform));
  MtVec3 shift;

  g_array_append_vals (frames, (const MtTransform[]){ mt_scene_get_frame (scene, id) }, 1);

  for (guint i = 0; mt_call_option_at (call, "by", i); i++) {
    if (!get_shift (call, i, &shift, error))
      return FALSE;

    g_auto (MtGuidedMove) guided = guide (scene, id, shift);

    mt_guided_record (&guided, frames);
    if (!mt_scene_advance (&scene, mt_edit_move (scene, id, guided.motion, error)))
      return FALSE;
  }

  return mt_call_edit (call, mt_edit_set_path (call->scene, id, frames, FALSE, error));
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
edit_path (MtCall *call, MtPartId *id, GError **error)
{
  const gboolean records = mt_call_option (call, "by") != NULL;
  const gboolean forgets = mt_call_option (call, "forget") != NULL;

  if (call->arguments->len == 1)
    return !(records || forgets || mt_call_option (call, "o")) ||
           mt_refuse (error, _ ("Name the part whose path it is."));
  if (records && forgets)
    return mt_refuse (error, _ ("Give only one of --by and --forget."));

  return mt_call_find_part (call, 1, id, error) && (!records || record (call, *id, error)) &&
         (!forgets || mt_call_edit (call, mt_edit_set_path (call->scene, *id, NULL, FALSE, error)));
}

static MtExit
run_path (MtCall *call, GError **error)
{
  MtPartId id = MT_NO_PART;

  if (!mt_scene_check_solids (call->scene, error) || !edit_path (call, &id, error))
    return MT_EXIT_BAD;

  g_autoptr (GArray) sequence = mt_assembly_sequence_find (call->scene, &call->progress);
  JsonArray *steps = json_array_new ();

  json_object_set_array_member (call->json, "steps", steps);

  for (guint i = 0; i < sequence->len; i++) {
    const MtAssemblyStep *step = &g_array_index (sequence, MtAssemblyStep, i);

    if (id != MT_NO_PART && !mt_ids_contain (step->parts, id))
      continue;

    json_array_add_object_element (steps, say_step (call, sequence, i));
    if (mt_call_option (call, "o") && !save_swept (call, step, error))
      return MT_EXIT_BAD;
  }

  if (json_array_get_length (steps) == 0 && mt_call_option (call, "o")) {
    mt_refuse (error, "%s", _ ("There is nothing to put in."));
    return MT_EXIT_BAD;
  }

  if (json_array_get_length (steps) == 0)
    mt_call_say (call, "%s", _ ("There is nothing to put in."));

  return MT_EXIT_DONE;
}

static const MtOption move_options[] = {
  { "by", "X,Y,Z", N_ ("How far it is to go"), MT_OPTION_REQUIRED },
  { 0 },
};

static const MtOption path_options[] = {
  { "by", "X,Y,Z", N_ ("One guided move on the part's way out; the path is kept"),
    MT_OPTION_REPEATED },
  { "forget", NULL, N_ ("Take the part's path away"), MT_OPTION_ONCE },
  { "o", "FILE", N_ ("The mesh to write: .stl, .obj, .glb, .gltf or .wrl"), MT_OPTION_ONCE },
  { 0 },
};

const MtCommand mt_move_commands[] = {
  {
    .name = "move",
    .arguments = "ROBOT PART",
    .summary = N_ ("Move a part; it stops at what it meets, and slides along it"),
    .example = "arm.xml pin --by 0,0,-40",
    .robot = MT_ROBOT_EDITED,
    .tests_collisions = TRUE,
    .options = move_options,
    .run = run_move,
  },
  {
    .name = "path",
    .arguments = "ROBOT [PART]",
    .summary = N_ ("List the order and the ways in which parts go in, or record one"),
    .example = "arm.xml pin --by 0,0,40 --by 60,0,0 -o pin.stl",
    .robot = MT_ROBOT_EDITED,
    .tests_collisions = TRUE,
    .options = path_options,
    .run = run_path,
  },
  { 0 },
};
