/* The commands about a whole assembly. */
#include "base/number.h"
#include "cli/call.h"
#include "cli/describe.h"
#include "edit/part.h"
#include "edit/pose.h"
#include "formats/robot-file.h"
#include "model/poses.h"

static JsonObject *
say_tree_row (MtCall *call, MtOutlineRow row)
{
  const MtPart *part = row.part;
  const gboolean missing = mt_part_get_problem (part) != NULL;
  g_autofree char *tie = mt_part_is_root (part)
                           ? g_strdup_printf ("(%s)", mt_role_names[part->role])
                           : mt_describe_joint (call->scene, part->id);
  JsonObject *object = json_object_new ();

  mt_call_say (call, "%*s%s  %s%s", 2 * (int) row.depth, "", part->name, tie,
               missing ? _ ("  [mesh missing]") : "");

  json_object_set_string_member (object, "name", part->name);
  json_object_set_boolean_member (object, "missing", missing);
  if (mt_part_is_root (part))
    json_object_set_string_member (object, "role", mt_role_names[part->role]);
  else
    json_object_set_object_member (object, "joint", mt_json_joint (call->scene, part->id));

  return object;
}

static MtExit
run_tree (MtCall *call, GError **error)
{
  g_autoptr (GArray) outline = mt_scene_outline (call->scene);
  JsonArray *parts = json_array_new ();

  for (guint i = 0; i < outline->len; i++)
    json_array_add_object_element (parts,
                                   say_tree_row (call, g_array_index (outline, MtOutlineRow, i)));

  if (outline->len == 0)
    mt_call_say (call, "%s", _ ("The assembly has no parts."));
  json_object_set_array_member (call->json, "parts", parts);

  return MT_EXIT_DONE;
}

static MtExit
run_variables (MtCall *call, GError **error)
{
  MtSettings settings = mt_scene_get_settings (call->scene);
  const char *floor = mt_call_option (call, "floor");

  if (floor)
    settings.has_floor = !g_str_equal (floor, "none");

  if (!mt_call_get_numbers (call, "threshold", "MM", &settings.threshold, error) ||
      (settings.has_floor && !mt_call_get_numbers (call, "floor", "Z", &settings.floor, error)))
    return MT_EXIT_BAD;
  if ((floor || mt_call_option (call, "threshold")) &&
      !mt_call_edit (call, mt_edit_settings (call->scene, settings, error)))
    return MT_EXIT_BAD;

  mt_call_say (call, _ ("Threshold: %s mm"), mt_number (settings.threshold).text);
  json_object_set_double_member (call->json, "threshold", settings.threshold);

  if (settings.has_floor) {
    mt_call_say (call, _ ("Floor: at z = %s mm"), mt_number (settings.floor).text);
    json_object_set_double_member (call->json, "floor", settings.floor);
  } else {
    mt_call_say (call, "%s", _ ("Floor: none"));
    json_object_set_null_member (call->json, "floor");
  }

  return MT_EXIT_DONE;
}

static MtExit
run_pose (MtCall *call, GError **error)
{
  g_autoptr (MtScene) loaded = mt_scene_ref (call->scene);

  const char *from = mt_call_option (call, "from");
  const char *name = mt_call_option (call, "save-as");

  if ((from && !mt_call_edit (call, mt_edit_take_pose (call->scene, from, error))) ||
      !mt_call_apply_pose (call, 1, error))
    return MT_EXIT_BAD;

  if (from)
    mt_scene_warn_of_pose (call->scene, from, call->warnings);
  mt_call_say_pose (call, call->scene);

  g_autoptr (MtScene) posed = mt_scene_ref (call->scene);

  if (!mt_call_option (call, "save"))
    mt_call_edit (call, g_steal_pointer (&loaded));

  return !name || mt_call_edit (call, mt_edit_name_pose (call->scene, name, posed, error))
           ? MT_EXIT_DONE
           : MT_EXIT_BAD;
}

static MtExit
run_validate (MtCall *call, GError **error)
{
  const char *path = mt_call_argument (call, 0);
  g_autoptr (MtWarnings) problems = mt_warnings_new ();

  if (!mt_robot_validate (path, problems, call->warnings, error))
    return MT_EXIT_BAD;

  JsonArray *list = json_array_new ();

  for (guint i = 0; i < problems->len; i++) {
    mt_call_say (call, "%s", (const char *) g_ptr_array_index (problems, i));
    json_array_add_string_element (list, g_ptr_array_index (problems, i));
  }

  mt_call_say (call, problems->len == 0 ? _ ("%s is valid.") : _ ("%s is not valid."), path);
  json_object_set_boolean_member (call->json, "valid", problems->len == 0);
  json_object_set_array_member (call->json, "problems", list);

  return problems->len == 0 ? MT_EXIT_DONE : MT_EXIT_NO;
}

static const MtOption settings_options[] = {
  { "threshold", "MM", N_ ("Parts with a smaller gap are near"), MT_OPTION_ONCE },
  { "floor", "Z|none", N_ ("The height of the floor"), MT_OPTION_ONCE },
  { 0 },
};

static const MtOption pose_options[] = {
  { "from", "POSE", N_ ("Start from this named pose"), MT_OPTION_ONCE },
  { "save-as", "POSE", N_ ("Keep this pose in the file under a name"), MT_OPTION_ONCE },
  { "save", NULL, N_ ("Leave the assembly standing in this pose"), MT_OPTION_ONCE },
  { 0 },
};

const MtCommand mt_robot_commands[] = {
  {
    .name = "tree",
    .arguments = "ROBOT",
    .summary = N_ ("Print the chain of parts and joints"),
    .example = "arm.xml",
    .robot = MT_ROBOT_READ,
    .run = run_tree,
  },
  {
    .name = "pose",
    .arguments = "ROBOT [JOINT=VALUE...]",
    .summary = N_ ("Set joints, and print every part's frame"),
    .example = "arm.xml elbow=30 --save",
    .robot = MT_ROBOT_EDITED,
    .options = pose_options,
    .run = run_pose,
  },
  {
    .name = "settings",
    .arguments = "ROBOT",
    .summary = N_ ("Show or change the assembly's own settings"),
    .example = "arm.xml --threshold 0.2",
    .robot = MT_ROBOT_EDITED,
    .options = settings_options,
    .run = run_variables,
  },
  {
    .name = "validate",
    .arguments = "ROBOT",
    .summary = N_ ("Check an assembly's schema, references and mesh files"),
    .example = "arm.xml",
    .run = run_validate,
  },
  { 0 },
};
