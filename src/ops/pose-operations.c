/* The operation that sets joints, and keeps poses under names. */
#include "edit/pose.h"
#include "model/poses.h"
#include "ops/call.h"
#include "ops/common.h"
#include "ops/describe.h"
#include "ops/groups.h"

static void
say_pose (MtCall *call, const MtScene *posed)
{
  g_autoptr (GArray) outline = mt_scene_outline (posed);
  JsonObject *frames = json_object_new ();

  mt_call_say_joints (call, posed);

  for (guint i = 0; i < outline->len; i++) {
    const MtPart *part = g_array_index (outline, MtOutlineRow, i).part;
    g_autofree char *place = mt_describe_place (posed, part->id);

    mt_call_say (call, "%s", place);
    json_object_set_array_member (frames, part->name,
                                  mt_json_frame (mt_scene_get_frame (posed, part->id)));
  }

  json_object_set_object_member (call->json, "frames", frames);
}

static gboolean
take_pose (MtCall *call, GError **error)
{
  const char *from = mt_call_text (call, "from");
  g_autoptr (GArray) values = mt_call_pose (call);

  if (mt_call_count_given (call, "from reset") > 1 ||
      mt_call_count_given (call, "at-once towards") > 1)
    return mt_refuse (
      error, _ ("Give only one of --from and --reset, and one of --at-once and --towards."));

  if ((from && !mt_call_edit (call, mt_edit_take_pose (call->scene, from, error))) ||
      (mt_call_has (call, "reset") &&
       !mt_call_edit (call, mt_edit_reset_pose (call->scene, error))))
    return FALSE;
  if (from)
    mt_scene_warn_of_pose (call->scene, from, call->warnings);

  return mt_call_has (call, "at-once")
           ? mt_call_edit (call, mt_edit_set_values (call->scene, values, error))
           : mt_call_apply_pose (call, error);
}

static gboolean
run_pose (MtCall *call, GError **error)
{
  g_autoptr (MtScene) start = mt_scene_ref (call->scene);
  const char *name = mt_call_text (call, "save-as");
  const char *forgotten = mt_call_text (call, "forget");

  if (!take_pose (call, error))
    return FALSE;

  g_autoptr (MtScene) posed = mt_scene_ref (call->scene);

  if (!call->is_quiet)
    say_pose (call, posed);
  if (!mt_call_has (call, "save"))
    mt_call_edit (call, g_steal_pointer (&start));

  return (!forgotten || mt_call_edit (call, mt_edit_forget_pose (call->scene, forgotten, error))) &&
         (!name || mt_call_edit (call, mt_edit_name_pose (call->scene, name, posed, error)));
}

const MtOperation mt_pose_operations[] = {
  {
    .name = "pose",
    .summary = N_ ("Forward kinematics: print every part's frame in a pose; --save keeps it"),
    .label = N_ ("Change Pose"),
    .example = "arm.xml elbow=30 --save",
    .keys = "`joints`, `frames`",
    MT_PARAMETERS (
      MT_POSE_ARGUMENTS,
      MT_OPTION ("from", TEXT, N_ ("Start from this named pose"), .form = "POSE"),
      MT_OPTION ("reset", SWITCH, N_ ("Start with every joint at zero")),
      MT_OPTION (
        "at-once", SWITCH,
        N_ ("Move the joints together; passive ones may be given too, to choose a branch")),
      MT_OPTION ("towards", SWITCH, N_ ("A linkage that cannot get there goes as far as it can")),
      MT_OPTION ("save-as", TEXT, N_ ("Keep this pose in the file under a name"), .form = "POSE"),
      MT_OPTION ("forget", TEXT, N_ ("Take this named pose away"), .form = "POSE"),
      MT_SAVE_POSE_OPTION, ),
    .run = run_pose,
    .robot = MT_ROBOT_EDITED,
    .practice = MT_PRACTICE_MOVE,
  },
  { 0 },
};
