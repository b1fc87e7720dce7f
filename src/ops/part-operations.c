/* The operations that start an assembly, and add, place and remove its parts. */
#include "base/number.h"
#include "edit/dimensions.h"
#include "edit/layout.h"
#include "edit/merge.h"
#include "edit/part.h"
#include "edit/split.h"
#include "formats/import.h"
#include "model/measures.h"
#include "ops/call.h"
#include "ops/common.h"
#include "ops/describe.h"
#include "ops/groups.h"

static gboolean
split (MtCall *call, MtPartId id, gboolean must, GError **error)
{
  const guint first = mt_scene_count_parts (call->scene);

  if ((must || mt_part_count_bodies (mt_scene_get_part (call->scene, id)) > 1) &&
      !mt_call_edit (call, mt_edit_split (call->scene, id, error)))
    return FALSE;

  mt_call_say (call, "%s", _ ("Each body is a part of its own:"));
  mt_call_say_parts (call, id, first);
  json_object_set_string_member (call->json, "part", mt_scene_get_part (call->scene, id)->name);
  return TRUE;
}

static gboolean
import_shape (MtCall *call, MtShape *shape, GError **error)
{
  const char *path = mt_call_text (call, "FILE");
  MtImportOptions options = { .has_up = mt_call_has (call, "up"),
                              .up = (MtAxis) mt_call_choice (call, "up", MT_AXIS_Z),
                              .body = mt_call_text (call, "body"),
                              .progress = &call->progress };
  g_autofree char *guess = NULL;

  if (!mt_call_get_unit (call, &options.unit, error) ||
      !mt_call_get_fineness (call, path, &options.fineness, error) ||
      !mt_import_shape (call->scene, path, options, shape, &guess, call->warnings, error))
    return FALSE;

  if (guess)
    mt_warn_at (call->warnings, NULL, 0,
                call->is_typed ? _ ("%s Use --unit to set another.") : "%s", guess);
  json_object_set_boolean_member (call->json, "guessed", guess != NULL);
  return TRUE;
}

static gboolean
run_add (MtCall *call, GError **error)
{
  g_autofree char *suggested = mt_import_suggest_name (call->scene, mt_call_text (call, "FILE"));
  const char *name = mt_call_has (call, "name") ? mt_call_text (call, "name") : suggested;
  g_auto (MtShape) shape = { 0 };

  if (!import_shape (call, &shape, error) ||
      !mt_call_edit (call, mt_edit_add (call->scene, name, &shape, error)))
    return FALSE;

  const MtPart *part = mt_scene_find_part (call->scene, name, NULL);
  const MtPartId id = part->id;
  const MtVec3 size = mt_box_size (part->looks->bounds);

  mt_call_say (call, _ ("Added “%s”: %s × %s × %s mm."), name, mt_number (size.x).text,
               mt_number (size.y).text, mt_number (size.z).text);
  json_object_set_string_member (call->json, "part", name);
  json_object_set_double_member (call->json, "unit", shape.unit);
  json_object_set_string_member (call->json, "up", mt_axis_names[shape.up]);
  json_object_set_array_member (call->json, "size", mt_json_vec3 (size));

  return (!mt_call_has (call, "aside") ||
          mt_call_edit (call, mt_layout_set_aside (call->scene, id, error))) &&
         (!mt_call_has (call, "bodies") || split (call, id, FALSE, error));
}

static gboolean
run_frame (MtCall *call, GError **error)
{
  const MtPlacement offset = mt_call_placement (call, (MtPlacement){ MT_VEC3_ZERO, MT_VEC3_ZERO });
  const MtPlacement placement = mt_call_has (call, "on")
                                  ? mt_placement_from_frame (mt_transform_compose (
                                      mt_scene_get_frame (call->scene, mt_call_part (call, "on")),
                                      mt_placement_to_frame (offset)))
                                  : offset;
  const guint index = mt_scene_count_parts (call->scene);

  if (!mt_call_edit (call, mt_edit_add (call->scene, mt_call_text (call, "NAME"), NULL, error)))
    return FALSE;

  const MtPartId id = mt_scene_part_at (call->scene, index)->id;

  if (!mt_call_edit (call, mt_edit_set_origin (call->scene, id, placement, error)))
    return FALSE;

  mt_call_say_place (call, id);
  return TRUE;
}

static gboolean
run_split (MtCall *call, GError **error)
{
  return split (call, mt_call_part (call, "PART"), TRUE, error);
}

static gboolean
run_merge (MtCall *call, GError **error)
{
  g_autoptr (GArray) ids = mt_call_parts (call, "PART");
  const char *name = mt_call_text (call, "name");

  if (!mt_call_edit (call,
                     mt_edit_merge (call->scene, ids, name, mt_call_has (call, "last"), error)))
    return FALSE;

  const MtPart *link = mt_scene_find_part (call->scene, name, NULL);
  JsonArray *fasteners = json_array_new ();

  for (guint number = 1; number <= mt_part_count_members (link); number++)
    if (mt_part_get_member (link, number)->is_fastener)
      json_array_add_string_element (fasteners, mt_part_get_member (link, number)->name);

  mt_call_say (call, _ ("“%s” is one link. Bodies: %u, of which fasteners: %u."), name,
               MAX (mt_part_count_members (link), 1), json_array_get_length (fasteners));
  json_object_set_string_member (call->json, "part", name);
  json_object_set_array_member (call->json, "fasteners", fasteners);
  return TRUE;
}

static gboolean
type_origin (MtCall *call, MtPartId id, const char *option, guint first, GError **error)
{
  g_auto (GStrv) texts = mt_call_formulas (call, option);

  return !texts || mt_call_edit (call, mt_edit_type_origin (call->scene, id, first,
                                                            (const char *const *) texts, error));
}

static gboolean
has_formula (const MtCall *call, const char *option)
{
  double numbers[MT_MOST_NUMBERS];

  return mt_call_has (call, option) &&
         mt_parameter_read_numbers (mt_call_text (call, option), numbers) == 0;
}

static gboolean
run_place (MtCall *call, GError **error)
{
  const MtPartId id = mt_call_part (call, "PART");
  const MtPlacement placement = mt_call_placement (call, mt_scene_get_placement (call->scene, id));
  const MtVec3 scale =
    mt_call_vec3 (call, "scale", mt_vec3_scale (MT_VEC3_ONE, mt_call_number (call, "scale", 1)));

  if (mt_call_has (call, "scale") &&
      !mt_call_edit (call, mt_edit_scale (call->scene, id, scale, error)))
    return FALSE;

  if (mt_call_has (call, "in-parent")) {
    if (!type_origin (call, id, "at", MT_MEASURE_AT, error) ||
        !type_origin (call, id, "rotate", MT_MEASURE_ROTATE, error))
      return FALSE;
  } else if (has_formula (call, "at") || has_formula (call, "rotate")) {
    return mt_refuse (error,
                      _ ("A formula is kept only in the origin of a joint. Add --in-parent."));
  } else if (mt_call_count_given (call, "at rotate") > 0 &&
             !mt_call_edit (call, mt_edit_place (call->scene, id, placement, error))) {
    return FALSE;
  }

  mt_call_say_place (call, id);
  return TRUE;
}

static gboolean
run_shift (MtCall *call, GError **error)
{
  g_autoptr (GArray) ids = mt_call_parts (call, "PART");
  const MtVec3 axis = mt_call_vec3 (call, "axis", mt_vec3 (0, 0, 1));
  const MtVec3 pivot = mt_call_vec3 (
    call, "pivot", mt_scene_get_frame (call->scene, mt_call_part (call, "PART")).origin);

  if (mt_call_count_given (call, "angle by axis pivot") == 0)
    return mt_refuse (error, _ ("Give --by or --angle."));
  if (!mt_call_has (call, "angle") &&
      !mt_call_check_absent (call, "axis pivot", _ ("It goes with --angle."), error))
    return FALSE;
  if (mt_vec3_length (axis) == 0)
    return mt_refuse (error, _ ("--%s is zero, and so has no direction."), "axis");

  const MtTransform motion = mt_transform_compose (
    mt_transform_translation (mt_call_vec3 (call, "by", MT_VEC3_ZERO)),
    mt_transform_rotation_about (pivot, mt_vec3_normalize (axis),
                                 mt_radians (mt_call_number (call, "angle", 0))));

  if (!mt_call_edit (call, mt_edit_move_all (call->scene, ids, motion, error)))
    return FALSE;

  for (guint i = 0; i < ids->len; i++)
    mt_call_say_place (call, g_array_index (ids, MtPartId, i));
  return TRUE;
}

static gboolean
run_rename (MtCall *call, GError **error)
{
  const char *name = mt_call_text (call, "NAME");

  mt_call_say (call, _ ("Renamed “%s” to “%s”."), mt_call_text (call, "PART"), name);
  json_object_set_string_member (call->json, "part", name);
  return mt_call_edit (call,
                       mt_edit_rename (call->scene, mt_call_part (call, "PART"), name, error));
}

static gboolean
run_remove (MtCall *call, GError **error)
{
  g_autoptr (GArray) ids = mt_call_parts (call, "PART");

  for (guint i = 0; i < ids->len; i++) {
    const MtPartId id = g_array_index (ids, MtPartId, i);

    mt_call_say (call, _ ("Removed “%s”."), mt_scene_get_part (call->scene, id)->name);
    json_object_set_string_member (call->json, "part", mt_scene_get_part (call->scene, id)->name);
    if (!mt_call_edit (call, mt_edit_remove (call->scene, id, error)))
      return FALSE;
  }

  return TRUE;
}

const MtOperation mt_part_operations[] = {
  {
    .name = "add",
    .summary = N_ ("Add a loose part at the origin"),
    .label = N_ ("Add Part"),
    .example = "arm.xml j4.wrl --name j4 --unit mm",
    .keys = "`part`, `unit`, `guessed`, `up`, `size`; with `--bodies`, `parts`",
    MT_PARAMETERS (
      MT_ARGUMENT ("FILE", INPUT, MT_REQUIRED),
      MT_OPTION ("name", TEXT, N_ ("The part's name; by default that of the file"), .form = "PART"),
      MT_OPTION ("unit", TEXT, N_ ("The file's unit; by default what it declares, or a guess"),
                 .form = "mm|cm|m|in|MM_PER_UNIT"),
      MT_OPTION ("up", CHOICE, N_ ("The file's up axis; by default what it declares, or z"),
                 MT_CHOICES (mt_axis_names)),
      MT_OPTION ("bodies", SWITCH, N_ ("Make a part of each body in the file, where it stands")),
      MT_OPTION ("body", TEXT, N_ ("Take only this body; “info --bodies” lists them")),
      MT_FINENESS_OPTION,
      MT_OPTION ("aside", SWITCH,
                 N_ ("Put it beside the other parts, rather than at the origin")), ),
    .run = run_add,
    .robot = MT_ROBOT_EDITED,
    .is_slow = TRUE,
  },
  {
    .name = "frame",
    .summary = N_ ("Add a loose part with no shape, such as a tool frame"),
    .label = N_ ("Add Part"),
    .example = "arm.xml tool --on hand",
    .keys = "`part`, `frame`",
    MT_PARAMETERS (
      MT_ARGUMENT ("NAME", TEXT, MT_REQUIRED),
      MT_OPTION ("on", PART,
                 N_ ("The part in whose frame --at and --rotate are; it is not attached to it")),
      MT_OPTION ("at", POINT, N_ ("Where the part's origin is")),
      MT_OPTION (
        "rotate", ROTATION,
        N_ ("Roll, pitch and yaw: turns about the fixed x, y and z axes, in that order")), ),
    .run = run_frame,
    .robot = MT_ROBOT_EDITED,
  },
  {
    .name = "merge",
    .summary = N_ ("Make one link of several parts, each of which keeps its colour and mass"),
    .label = N_ ("Make One Link"),
    .example = "arm.xml bracket servo screw --name forearm",
    .keys = "`part`, `fasteners`",
    MT_PARAMETERS (
      MT_PARTS_ARGUMENT,
      MT_OPTION ("name", TEXT, N_ ("The link's name"), .form = "LINK", .flags = MT_REQUIRED),
      MT_OPTION ("last", SWITCH, N_ ("List a loose link after all other parts")), ),
    .run = run_merge,
    .robot = MT_ROBOT_EDITED,
  },
  {
    .name = "split",
    .summary = N_ ("Make a part of each body in a part's file, or in a link that was merged"),
    .label = N_ ("Split"),
    .example = "arm.xml gearbox",
    .keys = "`part`, `parts`",
    MT_PARAMETERS (MT_PART_ARGUMENT, ),
    .run = run_split,
    .robot = MT_ROBOT_EDITED,
    .is_slow = TRUE,
  },
  {
    .name = "place",
    .summary = N_ ("Set a part's position, rotation or scale; its children follow"),
    .label = N_ ("Move"),
    .example = "arm.xml j4 --at -10,0,0 --rotate -90,0,0",
    .keys = "`part`, `frame`",
    MT_PARAMETERS (
      MT_PART_ARGUMENT,
      MT_OPTION ("at", POINT, N_ ("Where the part's origin is"), .flags = MT_FORMULAS),
      MT_OPTION ("rotate", ROTATION,
                 N_ ("Roll, pitch and yaw: turns about the fixed x, y and z axes, in that order"),
                 .flags = MT_FORMULAS),
      MT_OPTION ("scale", NUMBER, N_ ("Factors for the part's own shapes; a negative one mirrors"),
                 .form = "S|SX,SY,SZ"),
      MT_OPTION (
        "in-parent", SWITCH,
        N_ (
          "Take these in the parent's frame, with the joint at zero; they may then be formulas")), ),
    .run = run_place,
    .robot = MT_ROBOT_EDITED,
    .practice = MT_PRACTICE_MOVE,
  },
  {
    .name = "shift",
    .summary = N_ ("Turn and move parts together, ignoring collisions"),
    .label = N_ ("Move"),
    .example = "arm.xml j3 j4 --angle 90 --by 0,0,20",
    .keys = "Of the last part: `part`, `frame`",
    MT_PARAMETERS (
      MT_PARTS_ARGUMENT, MT_OPTION ("angle", ANGLE, N_ ("How far to turn it about the axis")),
      MT_OPTION ("axis", DIRECTION, N_ ("The direction of the axis; by default z")),
      MT_OPTION ("pivot", POINT, N_ ("A point on the axis; by default the part's origin")),
      MT_OPTION ("by", POINT, N_ ("How far it is to go")), ),
    .run = run_shift,
    .robot = MT_ROBOT_EDITED,
    .practice = MT_PRACTICE_MOVE,
  },
  {
    .name = "rename",
    .summary = N_ ("Rename a part"),
    .label = N_ ("Rename"),
    .example = "arm.xml j4 forearm",
    .keys = "`part`",
    MT_PARAMETERS (MT_PART_ARGUMENT, MT_ARGUMENT ("NAME", TEXT, MT_REQUIRED), ),
    .run = run_rename,
    .robot = MT_ROBOT_EDITED,
  },
  {
    .name = "remove",
    .summary = N_ ("Delete parts, and free their children where they stand"),
    .label = N_ ("Delete"),
    .example = "arm.xml j4",
    .keys = "Of the last part: `part`",
    MT_PARAMETERS (MT_PARTS_ARGUMENT, ),
    .run = run_remove,
    .robot = MT_ROBOT_EDITED,
  },
  { 0 },
};
