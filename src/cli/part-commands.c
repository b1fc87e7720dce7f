/* The commands that start an assembly, and add, place and remove its parts. */
#include "base/number.h"
#include "cli/call.h"
#include "cli/describe.h"
#include "edit/part.h"
#include "edit/split.h"
#include "formats/import.h"

static MtExit
run_new (MtCall *call, GError **error)
{
  const char *path = mt_call_argument (call, 0);

  if (!mt_call_option (call, "force") && g_file_test (path, G_FILE_TEST_EXISTS)) {
    mt_fail_at (error, path, 0, _ ("The file already exists. Add --force to replace it."));
    return MT_EXIT_BAD;
  }

  call->scene = mt_scene_new ();
  mt_call_say (call, _ ("%s: an empty assembly"), path);
  return MT_EXIT_DONE;
}

static gboolean
get_import_options (const MtCall *call, MtImportOptions *options, GError **error)
{
  const char *unit = mt_call_option (call, "unit");
  int up = MT_AXIS_Z;

  if (unit && !mt_unit_parse (unit, &options->unit))
    return mt_refuse (
      error, _ ("The unit “%s” is not mm, cm, m, in or a positive number of millimetres."), unit);
  if (!mt_call_get_word (call, "up", mt_axis_names, &up, error) ||
      !mt_call_get_fineness (call, &options->fineness, error))
    return FALSE;

  options->body = mt_call_option (call, "body");
  options->has_up = mt_call_option (call, "up") != NULL;
  options->up = (MtAxis) up;
  return TRUE;
}

/* They are the part @id, and those from the index @first on. */
static void
say_bodies (MtCall *call, MtPartId id, guint first)
{
  JsonArray *names = json_array_new ();

  json_object_set_array_member (call->json, "parts", names);
  mt_call_say (call, "%s", _ ("Each body is a part of its own:"));
  for (guint i = 0; i < mt_scene_count_parts (call->scene); i++) {
    const MtPart *part = mt_scene_part_at (call->scene, i);

    if (i >= first || part->id == id) {
      mt_call_say (call, "  %s", part->name);
      json_array_add_string_element (names, part->name);
    }
  }

  json_object_set_string_member (call->json, "part", mt_scene_get_part (call->scene, id)->name);
}

static gboolean
split (MtCall *call, MtPartId id, GError **error)
{
  const guint first = mt_scene_count_parts (call->scene);

  if (!mt_call_edit (call, mt_edit_split (call->scene, id, error)))
    return FALSE;

  say_bodies (call, id, first);
  return TRUE;
}

static MtExit
run_split (MtCall *call, GError **error)
{
  MtPartId id;

  return mt_call_find_part (call, 1, &id, error) && split (call, id, error) ? MT_EXIT_DONE
                                                                            : MT_EXIT_BAD;
}

static MtExit
run_add (MtCall *call, GError **error)
{
  const char *path = mt_call_argument (call, 1);
  g_autofree char *suggested = mt_import_suggest_name (call->scene, path);
  const char *name = mt_call_option (call, "name") ? mt_call_option (call, "name") : suggested;
  g_auto (MtShape) shape = { 0 };
  g_autofree char *guess = NULL;
  MtImportOptions options = { 0 };

  if (!get_import_options (call, &options, error) ||
      !mt_import_shape (call->scene, path, options, &shape, &guess, call->warnings, error) ||
      !mt_call_edit (call, mt_edit_add (call->scene, name, &shape, error)))
    return MT_EXIT_BAD;

  const MtPart *part = mt_scene_find_part (call->scene, name, NULL);
  const MtVec3 size = mt_box_size (part->looks->bounds);

  if (guess)
    mt_warn_at (call->warnings, NULL, 0, _ ("%s Use --unit to set another."), guess);

  mt_call_say (call, _ ("Added “%s”: %s × %s × %s mm."), name, mt_number (size.x).text,
               mt_number (size.y).text, mt_number (size.z).text);
  json_object_set_string_member (call->json, "part", name);
  json_object_set_double_member (call->json, "unit", shape.unit);
  json_object_set_boolean_member (call->json, "guessed", guess != NULL);
  json_object_set_string_member (call->json, "up", mt_axis_names[shape.up]);
  json_object_set_array_member (call->json, "size", mt_json_vec3 (size));

  if (!mt_call_option (call, "bodies"))
    return MT_EXIT_DONE;
  if (mt_part_count_bodies (part) > 1)
    return split (call, part->id, error) ? MT_EXIT_DONE : MT_EXIT_BAD;

  say_bodies (call, part->id, mt_scene_count_parts (call->scene));
  return MT_EXIT_DONE;
}

static gboolean
apply_scale (MtCall *call, MtPartId id, GError **error)
{
  const char *text = mt_call_option (call, "scale");
  double factors[3] = { 0 };

  if (!text)
    return TRUE;

  const gboolean uniform = !strchr (text, ',');

  return mt_call_get_numbers (call, "scale", uniform ? "S" : "SX,SY,SZ", factors, error) &&
         mt_call_edit (call, mt_edit_scale (call->scene, id,
                                            mt_vec3 (factors[0], factors[uniform ? 0 : 1],
                                                     factors[uniform ? 0 : 2]),
                                            error));
}

static MtExit
run_place (MtCall *call, GError **error)
{
  MtPartId id;
  MtVec3 degrees = MT_VEC3_ZERO;

  if (!mt_call_find_part (call, 1, &id, error))
    return MT_EXIT_BAD;

  MtPlacement placement = mt_scene_get_placement (call->scene, id);

  if (!mt_call_get_vec3 (call, "at", &placement.at, error) ||
      !mt_call_get_vec3 (call, "rotate", &degrees, error) || !apply_scale (call, id, error))
    return MT_EXIT_BAD;

  if (mt_call_option (call, "rotate"))
    placement.rotate = mt_vec3_scale (degrees, mt_radians (1));
  if ((mt_call_option (call, "at") || mt_call_option (call, "rotate")) &&
      !mt_call_edit (call, mt_edit_place (call->scene, id, placement, error)))
    return MT_EXIT_BAD;

  mt_call_say_place (call, id);
  return MT_EXIT_DONE;
}

static MtExit
run_rename (MtCall *call, GError **error)
{
  MtPartId id;

  if (!mt_call_find_part (call, 1, &id, error) ||
      !mt_call_edit (call, mt_edit_rename (call->scene, id, mt_call_argument (call, 2), error)))
    return MT_EXIT_BAD;

  mt_call_say (call, _ ("Renamed “%s” to “%s”."), mt_call_argument (call, 1),
               mt_call_argument (call, 2));
  json_object_set_string_member (call->json, "part", mt_call_argument (call, 2));
  return MT_EXIT_DONE;
}

static MtExit
run_remove (MtCall *call, GError **error)
{
  MtPartId id;

  if (!mt_call_find_part (call, 1, &id, error) ||
      !mt_call_edit (call, mt_edit_remove (call->scene, id, error)))
    return MT_EXIT_BAD;

  mt_call_say (call, _ ("Removed “%s”."), mt_call_argument (call, 1));
  json_object_set_string_member (call->json, "part", mt_call_argument (call, 1));
  return MT_EXIT_DONE;
}

static const MtOption new_options[] = {
  { "force", NULL, N_ ("Replace the file if it exists"), MT_OPTION_ONCE },
  { 0 },
};

static const MtOption add_options[] = {
  { "name", "PART", N_ ("The part's name; by default that of the file"), MT_OPTION_ONCE },
  { "unit", "mm|cm|m|in|MM_PER_UNIT",
    N_ ("The file's unit; by default what it declares, or a guess"), MT_OPTION_ONCE },
  { "up", "y|z", N_ ("The file's up axis; by default what it declares, or z"), MT_OPTION_ONCE },
  { "bodies", NULL, N_ ("Make a part of each body in the file, where it stands"), MT_OPTION_ONCE },
  { "body", "NAME", N_ ("Take only this body; “info --bodies” lists them"), MT_OPTION_ONCE },
  MT_FINENESS_OPTION,
  { 0 },
};

static const MtOption place_options[] = {
  { "at", "X,Y,Z", N_ ("Where the part's origin is"), MT_OPTION_ONCE },
  { "rotate", "RX,RY,RZ", N_ ("Turns about the fixed x, y and z axes, in that order"),
    MT_OPTION_ONCE },
  { "scale", "S|SX,SY,SZ", N_ ("Factors for the part's own shapes; a negative one mirrors"),
    MT_OPTION_ONCE },
  { 0 },
};

const MtCommand mt_part_commands[] = {
  {
    .name = "new",
    .arguments = "ROBOT",
    .summary = N_ ("Make an empty assembly"),
    .example = "arm.xml",
    .robot = MT_ROBOT_CREATED,
    .options = new_options,
    .run = run_new,
  },
  {
    .name = "add",
    .arguments = "ROBOT FILE",
    .summary = N_ ("Add a loose part at the origin"),
    .example = "arm.xml j4.wrl --name j4 --unit mm",
    .robot = MT_ROBOT_EDITED,
    .options = add_options,
    .run = run_add,
  },
  {
    .name = "split",
    .arguments = "ROBOT PART",
    .summary = N_ ("Make a part of each body in a part's file"),
    .example = "arm.xml gearbox",
    .robot = MT_ROBOT_EDITED,
    .run = run_split,
  },
  {
    .name = "place",
    .arguments = "ROBOT PART",
    .summary = N_ ("Set a part's position, rotation or scale; its children follow"),
    .example = "arm.xml j4 --at -10,0,0 --rotate -90,0,0",
    .robot = MT_ROBOT_EDITED,
    .options = place_options,
    .run = run_place,
  },
  {
    .name = "rename",
    .arguments = "ROBOT PART NAME",
    .summary = N_ ("Rename a part"),
    .example = "arm.xml j4 forearm",
    .robot = MT_ROBOT_EDITED,
    .run = run_rename,
  },
  {
    .name = "remove",
    .arguments = "ROBOT PART",
    .summary = N_ ("Delete a part, and free its children where they stand"),
    .example = "arm.xml j4",
    .robot = MT_ROBOT_EDITED,
    .run = run_remove,
  },
  { 0 },
};
