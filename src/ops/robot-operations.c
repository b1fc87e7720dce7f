/* The operations about a whole assembly. */
#include "base/number.h"
#include "document/bundle.h"
#include "edit/part.h"
#include "formats/robot-file.h"
#include "formats/xml/assembly.h"
#include "model/compound.h"
#include "ops/call.h"
#include "ops/common.h"
#include "ops/describe.h"
#include "ops/groups.h"

static JsonObject *
say_tree_row (MtCall *call, MtOutlineRow row, gboolean is_shown)
{
  const MtPart *part = row.part;
  const gboolean missing = mt_part_get_problem (part) != NULL;
  g_autofree char *tie = mt_part_is_root (part)
                           ? g_strdup_printf ("(%s)", mt_role_names[part->role])
                           : mt_describe_joint (call->scene, part->id);
  JsonObject *object = json_object_new ();

  if (is_shown)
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

static gboolean
run_tree (MtCall *call, GError **error)
{
  g_autoptr (GArray) outline = mt_scene_outline (call->scene);
  g_autoptr (GHashTable) frames = mt_scene_list_compound_frames (call->scene);
  g_autofree guint *depths = g_new0 (guint, outline->len + 1);
  JsonArray *parts = json_array_new ();

  for (guint i = 0; i < outline->len; i++) {
    const MtOutlineRow row = g_array_index (outline, MtOutlineRow, i);
    const gboolean is_shown = !g_hash_table_contains (frames, row.part);

    depths[row.depth + 1] = depths[row.depth] + (is_shown ? 1 : 0);
    json_array_add_object_element (
      parts, say_tree_row (call, (MtOutlineRow){ row.part, depths[row.depth] }, is_shown));
  }

  if (outline->len == 0)
    mt_call_say (call, "%s", _ ("The assembly has no parts."));
  json_object_set_array_member (call->json, "parts", parts);

  return TRUE;
}

static gboolean
run_settings (MtCall *call, GError **error)
{
  const char *name = mt_call_text (call, "name");

  if (!mt_call_set_properties (call, (MtOwner){ .kind = MT_OWNER_ASSEMBLY }, error) ||
      (name && !mt_call_edit (call, mt_edit_name_robot (call->scene, *name ? name : NULL, error))))
    return FALSE;

  const MtSettings settings = mt_scene_get_settings (call->scene);

  if (mt_scene_get_name (call->scene)) {
    mt_call_say (call, _ ("Name: %s"), mt_scene_get_name (call->scene));
    json_object_set_string_member (call->json, "name", mt_scene_get_name (call->scene));
  }

  mt_call_say (call, _ ("Threshold: %s mm"), mt_number (settings.threshold).text);
  json_object_set_double_member (call->json, "threshold", settings.threshold);
  if (settings.has_floor) {
    mt_call_say (call, _ ("Floor: at z = %s mm"), mt_number (settings.floor).text);
  } else {
    mt_call_say (call, "%s", _ ("Floor: none"));
    json_object_set_null_member (call->json, "floor");
  }

  mt_json_add_properties (call->json, MT_OWNER_ASSEMBLY, &settings);
  return TRUE;
}

/* A robot in memory is judged as it would be saved. */
static gboolean
find_problems (const MtCall *call, MtWarnings *problems, GError **error)
{
  g_autoptr (GError) invalid = NULL;

  if (!call->scene)
    return mt_robot_validate (call->path, mt_call_get_open_options (call), problems, call->warnings,
                              error);

  g_autoptr (GBytes) bytes = mt_assembly_serialise (call->scene, "robot.xml", &invalid);

  if (!bytes)
    g_ptr_array_add (problems, g_strdup (invalid->message));

  for (guint i = 0; i < mt_scene_count_parts (call->scene); i++) {
    const MtPart *part = mt_scene_part_at (call->scene, i);

    if (mt_part_get_problem (part))
      mt_warn_at (problems, NULL, 0, _ ("The mesh of “%s” is missing. %s"), part->name,
                  mt_part_get_problem (part));
    if (part->failure)
      mt_warn_at (problems, NULL, 0, "%s", part->failure);
  }

  return TRUE;
}

static gboolean
run_validate (MtCall *call, GError **error)
{
  g_autoptr (MtWarnings) problems = mt_warnings_new ();

  if (!find_problems (call, problems, error))
    return FALSE;

  for (guint i = 0; i < problems->len; i++)
    mt_call_say (call, "%s", (const char *) g_ptr_array_index (problems, i));

  mt_call_say (call, problems->len == 0 ? _ ("%s is valid.") : _ ("%s is not valid."),
               call->path ? call->path : _ ("robot"));
  json_object_set_boolean_member (call->json, "valid", problems->len == 0);
  json_object_set_array_member (call->json, "problems", mt_json_texts (problems));
  return problems->len == 0 || mt_call_answer_no (call);
}

static gboolean
run_pack (MtCall *call, GError **error)
{
  g_autofree char *path =
    mt_bundle_save (call->scene, mt_call_text (call, "FOLDER"), &call->progress, error);

  if (path)
    mt_call_say_written (call, path);
  return path != NULL;
}

const MtOperation mt_robot_operations[] = {
  {
    .name = "tree",
    .summary = N_ ("Print the chain of parts and joints"),
    .example = "arm.xml",
    .keys = "`parts`: a list of `name`, `missing`, and `role` or `joint`",
    .run = run_tree,
    .robot = MT_ROBOT_READ,
    .takes_failures = TRUE,
  },
  {
    .name = "settings",
    .summary = N_ ("Show or change the assembly's own settings"),
    .label = N_ ("Change Settings"),
    .example = "arm.xml --threshold 0.2",
    .keys = "`threshold`, `floor`; `name` if it has one",
    MT_PARAMETERS (
      MT_OPTION ("name", TEXT,
                 N_ ("What exports call the robot; if it is empty, the name of their file")), ),
    .run = run_settings,
    .robot = MT_ROBOT_EDITED,
    .properties = MT_OWNER_ASSEMBLY,
  },
  {
    .name = "validate",
    .summary = N_ ("Check an assembly's schema, references and mesh files"),
    .example = "arm.xml",
    .keys = "`valid`, `problems`",
    .run = run_validate,
    .robot = MT_ROBOT_JUDGED,
    .is_slow = TRUE,
  },
  {
    .name = "pack",
    .summary = N_ ("Save an assembly with copies of its part files, in a new folder"),
    .example = "arm.xml to-send/arm",
    .keys = "`file`",
    MT_PARAMETERS (MT_ARGUMENT ("FOLDER", OUTPUT, MT_REQUIRED), ),
    .run = run_pack,
    .robot = MT_ROBOT_READ,
    .takes_failures = TRUE,
    .is_slow = TRUE,
  },
  { 0 },
};
