/* The commands about what is in the way of a motion, and the room that it takes. */
#include "base/number.h"
#include "cli/call.h"
#include "cli/describe.h"
#include "formats/export/surface-file.h"
#include "motion/body-trajectory.h"
#include "motion/contact-limits.h"
#include "motion/swept-volume.h"
#include "render/voxel-view.h"

static const char *
name_blocker (const MtScene *scene, MtPartId id)
{
  return id != MT_NO_PART ? mt_scene_get_part (scene, id)->name : "floor";
}

static MtExit
run_limits (MtCall *call, GError **error)
{
  const MtPart *part = mt_scene_find_joint (call->scene, mt_call_argument (call, 1), error);
  g_auto (MtContactLimits) stops = { 0 };

  if (!part || !mt_contact_limits_find (call->scene, part->id, &stops, &call->progress, error))
    return MT_EXIT_BAD;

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

  return !mt_call_option (call, "save") ||
             mt_call_edit (call, mt_edit_limit_by_contact (call->scene, part->id, &stops, error))
           ? MT_EXIT_DONE
           : MT_EXIT_BAD;
}

gboolean
mt_call_say_swept (MtCall *call, const GArray *trajectories, GError **error)
{
  const char *path = mt_call_option (call, "o");
  double cell = 0;
  double doubt;

  if (!mt_call_get_size (call, "cell", "MM", &cell, error) ||
      (path &&
       (!mt_call_check_output (call, path, error) || !mt_surface_file_check_name (path, error))))
    return FALSE;

  g_autoptr (MtVoxelGrid) region = mt_swept_find (trajectories, cell, &call->progress, error);

  if (!region)
    return FALSE;

  const double volume = mt_voxel_grid_measure (region, &doubt);
  g_autofree char *text = mt_voxel_grid_describe_measure (region, volume, doubt);
  g_autoptr (MtMesh) surface = path ? mt_surface_of_swept (region) : NULL;

  mt_call_say (call, _ ("Volume: %s"), text);
  json_object_set_double_member (call->json, "volume", volume);
  json_object_set_double_member (call->json, "uncertainty", doubt);
  json_object_set_double_member (call->json, "cell", region->lattice.cell);

  return !path || mt_surface_file_save (surface, "swept", path, error);
}

static MtExit
run_swept (MtCall *call, GError **error)
{
  g_autoptr (MtTimeline) timeline = mt_call_get_timeline (call, error);
  g_autoptr (GArray) trajectories =
    timeline ? mt_body_trajectories_follow (call->scene, timeline, NULL, error) : NULL;

  return trajectories && mt_call_say_swept (call, trajectories, error) ? MT_EXIT_DONE : MT_EXIT_BAD;
}

static const MtOption limits_options[] = {
  { "save", NULL, N_ ("Make that range the joint's limits"), MT_OPTION_ONCE },
  { 0 },
};

static const MtOption swept_options[] = {
  { "poses", "CSV", N_ ("A table with a pose in each row; by default the assembly's timeline"),
    MT_OPTION_ONCE },
  { "cell", "MM", N_ ("The side of a cell; by default it suits the robot"), MT_OPTION_ONCE },
  { "o", "FILE", N_ ("The mesh to write: .stl, .obj, .glb, .gltf or .wrl"), MT_OPTION_ONCE },
  { 0 },
};

const MtCommand mt_motion_commands[] = {
  {
    .name = "limits",
    .arguments = "ROBOT JOINT",
    .summary = N_ ("Move a joint each way until it meets something"),
    .example = "arm.xml elbow --save",
    .robot = MT_ROBOT_EDITED,
    .tests_collisions = TRUE,
    .options = limits_options,
    .run = run_limits,
  },
  {
    .name = "swept",
    .arguments = "ROBOT",
    .summary = N_ ("Measure the space that the moving parts pass through"),
    .example = "arm.xml --poses motion.csv -o swept.stl",
    .robot = MT_ROBOT_READ,
    .tests_collisions = TRUE,
    .options = swept_options,
    .run = run_swept,
  },
  { 0 },
};
