/* The operations about what is in the way of a motion, and the room that it takes. */
#include "base/number.h"
#include "formats/export/surface-file.h"
#include "motion/body-trajectory.h"
#include "motion/contact-limits.h"
#include "ops/call.h"
#include "ops/common.h"
#include "ops/describe.h"
#include "ops/groups.h"
#include "render/voxel-view.h"

static const char *
name_blocker (const MtScene *scene, MtPartId id)
{
  return id != MT_NO_PART ? mt_scene_get_part (scene, id)->name : "floor";
}

static gboolean
run_limits (MtCall *call, GError **error)
{
  const MtPart *part = mt_scene_get_part (call->scene, mt_call_part (call, "JOINT"));
  g_auto (MtContactLimits) stops = { 0 };

  if (!mt_contact_limits_find (call->scene, part->id, &stops, &call->progress, error) ||
      !mt_call_go_on (call, 1, error))
    return FALSE;

  g_autofree char *text = mt_contact_limits_describe (&stops, call->scene, part->id);
  JsonObject *blockers = json_object_new ();

  for (int i = 0; i < 2; i++) {
    const MtContactLimit *stop = i == 0 ? &stops.lower : &stops.upper;
    const char *side = i == 0 ? "lower" : "upper";

    json_object_set_double_member (call->json, side,
                                   mt_describe_in_user_units (&part->joint, stop->value));
    json_object_set_string_member (
      blockers, side, stop->is_blocked ? name_blocker (call->scene, stop->blocker) : NULL);
  }

  mt_call_say (call, "%s", text);
  json_object_set_object_member (call->json, "blocked_by", blockers);
  json_object_set_array_member (call->json, "skipped", mt_json_pairs (call->scene, stops.skipped));

  return !mt_call_has (call, "save") ||
         mt_call_edit (call, mt_edit_limit_by_contact (call->scene, part->id, &stops, error));
}

static gboolean
run_swept (MtCall *call, GError **error)
{
  g_autoptr (MtTimeline) timeline = mt_call_get_timeline (call, error);
  g_autoptr (GArray) trajectories =
    timeline ? mt_body_trajectories_follow (call->scene, timeline, NULL, error) : NULL;

  return trajectories && mt_call_say_swept (call, trajectories, error);
}

const MtOperation mt_motion_operations[] = {
  {
    .name = "limits",
    .summary = N_ ("Move a joint each way until it meets something"),
    .label = N_ ("Change Joint"),
    .example = "arm.xml elbow --save",
    .keys =
      "`lower`, `upper`, `blocked_by`: `lower` and `upper`, each a part, `floor` or null; `skipped`",
    MT_PARAMETERS (MT_ARGUMENT ("JOINT", JOINT, MT_REQUIRED),
                   MT_OPTION ("save", SWITCH, N_ ("Make that range the joint's limits")), ),
    .run = run_limits,
    .robot = MT_ROBOT_EDITED,
    .tests_collisions = TRUE,
    .is_slow = TRUE,
  },
  {
    .name = "swept",
    .summary = N_ ("Measure the space that the moving parts pass through"),
    .example = "arm.xml --poses motion.csv -o swept.stl",
    .keys = "`volume`, `uncertainty`, `cell`",
    MT_PARAMETERS (
      MT_MOTION_OPTION, MT_CELL_OPTION,
      MT_OPTION ("o", OUTPUT, N_ ("The mesh to write: .stl, .obj, .glb, .gltf or .wrl")), ),
    .run = run_swept,
    .robot = MT_ROBOT_READ,
    .tests_collisions = TRUE,
    .is_slow = TRUE,
  },
  { 0 },
};
