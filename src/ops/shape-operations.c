/* The operations on what a part is made of: primitives and files. */
#include "base/number.h"
#include "document/replace.h"
#include "edit/layout.h"
#include "edit/part.h"
#include "formats/format.h"
#include "ops/call.h"
#include "ops/common.h"
#include "ops/describe.h"
#include "ops/groups.h"

/* Those of MtShapeKind, but for a mesh and a hull. */
static const char *const primitive_names[] = { "box",     "cylinder",  "sphere",
                                               "capsule", "ellipsoid", NULL };

static JsonObject *
say_shape (MtCall *call, const MtShape *shape, guint number)
{
  const MtVec3 sizes = mt_shape_size_to_numbers (shape->kind, shape->size);
  const MtVec3 extent = shape->surface ? mt_box_size (shape->surface->bounds) : shape->size;
  g_autofree char *what =
    shape->path ? g_filename_display_name (shape->path)
                : g_strdup_printf (_ ("%s, %s × %s × %s mm"), mt_shape_kind_names[shape->kind],
                                   mt_number (extent.x).text, mt_number (extent.y).text,
                                   mt_number (extent.z).text);
  g_autofree char *place = mt_placement_describe (what, shape->placement);
  JsonObject *object = json_object_new ();

  mt_call_say (call, "%u: %s (%s)", number, place, mt_shape_use_names[shape->use]);
  json_object_set_string_member (object, "type", mt_shape_kind_names[shape->kind]);
  json_object_set_string_member (object, "for", mt_shape_use_names[shape->use]);
  json_object_set_array_member (object, "frame",
                                mt_json_frame (mt_placement_to_frame (shape->placement)));

  if (shape->path)
    json_object_set_string_member (object, "file", shape->path);
  else if (!shape->surface)
    json_object_set_array_member (
      object, "size",
      mt_json_numbers ((const double[]){ sizes.x, sizes.y, sizes.z },
                       (guint) mt_shape_kind_count_sizes (shape->kind)));

  if (shape->is_proxy)
    json_object_set_boolean_member (object, "proxy", TRUE);
  mt_json_add_properties (object, MT_OWNER_SHAPE, shape);
  return object;
}

static gboolean
get_size (const MtCall *call, MtShape *shape, GError **error)
{
  double sizes[MT_MOST_NUMBERS] = { 0 };
  const guint count = mt_call_numbers (call, "size", 0, sizes);

  if (mt_shape_kind_is_primitive (shape->kind) &&
      (int) count == mt_shape_kind_count_sizes (shape->kind))
    shape->size = mt_shape_size_from_numbers (shape->kind, mt_vec3 (sizes[0], sizes[1], sizes[2]));
  else if (count > 0 || (mt_call_has (call, "add") && mt_vec3_equal (shape->size, MT_VEC3_ZERO)))
    return mt_refuse (
      error,
      _ (
        "--size takes X,Y,Z for a box or an ellipsoid, RADIUS,LENGTH for a cylinder or a capsule, and RADIUS for a sphere."));

  return TRUE;
}

/* Makes the part if it is not there, and with no --size also its shape. */
static gboolean
start_part (MtCall *call, MtShapeKind kind, GError **error)
{
  const char *name = mt_call_text (call, "PART");

  return mt_call_edit (call, mt_call_has (call, "size")
                               ? mt_edit_add (call->scene, name, NULL, error)
                               : mt_layout_add_primitive (call->scene, kind, name, error));
}

static gboolean
edit_shape (MtCall *call, const MtPart *part, MtShapeKind kind, guint index, GError **error)
{
  const MtPartId id = part->id;
  MtShape shape = index < part->shapes->len ? g_array_index (part->shapes, MtShape, index)
                                            : mt_shape_default (kind);

  if (index == part->shapes->len)
    shape.size = MT_VEC3_ZERO;
  if (mt_call_has (call, "up")) {
    shape.up = (MtAxis) mt_call_choice (call, "up", MT_AXIS_Z);
    shape.up_from_file = FALSE;
  }

  shape.placement = mt_call_placement (call, shape.placement);
  return (shape.path ||
          mt_call_check_absent (call, "up", _ ("Only a file has an up axis."), error)) &&
         get_size (call, &shape, error) &&
         (mt_call_count_given (call, "size at rotate up") == 0 ||
          mt_call_edit (call, mt_edit_replace_shape (call->scene, id, index, &shape, error))) &&
         mt_call_set_properties (call, (MtOwner){ MT_OWNER_SHAPE, id, index }, error);
}

static gboolean
edit_shapes (MtCall *call, GError **error)
{
  const char *name = mt_call_text (call, "PART");
  const gboolean adds = mt_call_has (call, "add");
  const gboolean is_new = adds && !mt_scene_find_part (call->scene, name, NULL);
  const MtShapeKind kind = (MtShapeKind) (MT_SHAPE_BOX + mt_call_choice (call, "add", 0));

  if (mt_call_count_given (call, "add edit remove") > 1)
    return mt_refuse (error, _ ("Give only one of --add, --edit and --remove."));
  if (is_new && !start_part (call, kind, error))
    return FALSE;

  const MtPart *part = mt_scene_find_part (call->scene, name, error);

  if (!part)
    return FALSE;
  if (adds)
    return edit_shape (call, part, kind, is_new ? 0 : part->shapes->len, error);
  if (g_hash_table_size (call->values) == mt_call_count_given (call, "PART json dry-run"))
    return TRUE;

  const guint number = (guint) mt_call_number (
    call, mt_call_has (call, "remove") ? "remove" : "edit", mt_part_main_shape (part) + 1);

  if (number > part->shapes->len)
    return mt_refuse (error, _ ("“%s” has no shape %u."), name, number);
  if (!mt_call_has (call, "remove"))
    return edit_shape (call, part, kind, number - 1, error);

  return mt_call_check_absent (call, "size at rotate up for decimate colour",
                               _ ("The shape is removed."), error) &&
         mt_call_edit (call,
                       mt_edit_replace_shape (call->scene, part->id, number - 1, NULL, error));
}

static gboolean
run_shape (MtCall *call, GError **error)
{
  if (!edit_shapes (call, error))
    return FALSE;

  const MtPart *part = mt_scene_find_part (call->scene, mt_call_text (call, "PART"), NULL);
  JsonArray *list = json_array_new ();

  for (guint i = 0; i < part->shapes->len; i++)
    json_array_add_object_element (
      list, say_shape (call, &g_array_index (part->shapes, MtShape, i), i + 1));

  json_object_set_string_member (call->json, "part", part->name);
  json_object_set_array_member (call->json, "shapes", list);
  return TRUE;
}

/* With @is_cad, only STEP and IGES files count. */
static gboolean
have_files (const MtScene *scene, const GArray *ids, gboolean is_cad)
{
  for (guint i = 0; i < ids->len; i++) {
    const GArray *shapes = mt_scene_get_part (scene, g_array_index (ids, MtPartId, i))->shapes;

    for (guint k = 0; k < shapes->len; k++) {
      const char *path = g_array_index (shapes, MtShape, k).path;

      if (path && (!is_cad || mt_format_is_cad (mt_format_from_path (path))))
        return TRUE;
    }
  }

  return FALSE;
}

static gboolean
run_unit (MtCall *call, GError **error)
{
  g_autoptr (GArray) ids = mt_call_parts (call, "PART");
  double unit = 1;

  if (!mt_call_get_unit (call, &unit, error))
    return FALSE;
  if (!have_files (call->scene, ids, FALSE))
    return mt_refuse (error, _ ("None of these parts has a file."));

  mt_call_say (call, _ ("One unit of the files is %s mm."), mt_number (unit).text);
  json_object_set_double_member (call->json, "unit", unit);
  return mt_call_edit (call, mt_edit_set_unit (call->scene, ids, unit, error));
}

static gboolean
run_replace (MtCall *call, GError **error)
{
  const MtPartId id = mt_call_part (call, "PART");

  if (!mt_call_edit (call, mt_replace_file (call->scene, id, mt_call_text (call, "FILE"),
                                            call->warnings, error)))
    return FALSE;

  mt_call_say_place (call, id);
  return TRUE;
}

static gboolean
run_refine (MtCall *call, GError **error)
{
  g_autoptr (GArray) ids = mt_call_parts (call, "PART");
  const MtPartReading reading = { (MtFineness) mt_call_choice (call, "fineness", 0),
                                  &call->progress, call->warnings, TRUE };

  if (!have_files (call->scene, ids, TRUE))
    return mt_refuse (error, _ ("Only STEP and IGES files are cut into triangles."));
  if (!mt_call_edit (call, mt_refine_parts (call->scene, ids, reading, error)))
    return FALSE;

  for (guint i = 0; i < ids->len; i++) {
    const MtPart *part = mt_scene_get_part (call->scene, g_array_index (ids, MtPartId, i));
    const MtMesh *mesh = mt_part_get_shown_mesh (part);

    g_string_append_printf (call->text, "%s: ", part->name);
    mt_call_say (call, _ ("Triangles: %u"), mesh ? mesh->n_faces : 0);
  }

  json_object_set_string_member (call->json, "fineness", mt_fineness_names[reading.fineness]);
  return TRUE;
}

const MtOperation mt_shape_operations[] = {
  {
    .name = "shape",
    .summary = N_ ("List a part's shapes, or add, change or remove one"),
    .label = N_ ("Change Shape"),
    .example = "arm.xml base --add cylinder --size 60,20",
    .keys =
      "`part`; `shapes`: a list of `type`, `for`, `frame`, `file` or `size`, and `colour`, `decimate` and `proxy` where they are set",
    MT_PARAMETERS (
      MT_ARGUMENT ("PART", TEXT, MT_REQUIRED),
      MT_OPTION ("add", CHOICE, N_ ("Add a primitive, and the part too if it is not there"),
                 MT_CHOICES (primitive_names)),
      MT_OPTION ("edit", COUNT, N_ ("Change the shape with this number; by default the first")),
      MT_OPTION ("remove", COUNT, N_ ("Remove the shape with this number")),
      MT_OPTION ("size", LENGTH,
                 N_ ("Of a primitive; for a new part, by default it suits the scene"),
                 .form = "X,Y,Z|RADIUS,LENGTH|RADIUS"),
      MT_OPTION ("at", POINT, N_ ("Its middle, in the part's frame")),
      MT_OPTION ("rotate", ROTATION,
                 N_ ("Roll, pitch and yaw: turns about the fixed x, y and z axes, in that order")),
      MT_OPTION ("up", CHOICE, N_ ("The up axis of its file"), MT_CHOICES (mt_axis_names)), ),
    .run = run_shape,
    .robot = MT_ROBOT_EDITED,
    .properties = MT_OWNER_SHAPE,
  },
  {
    .name = "unit",
    .summary = N_ ("Set the unit of the parts' files"),
    .label = N_ ("Change Unit"),
    .example = "arm.xml j3 j4 --unit cm",
    .keys = "`unit`",
    MT_PARAMETERS (MT_PARTS_ARGUMENT,
                   MT_OPTION ("unit", TEXT, N_ ("The files' unit"),
                              .form = "mm|cm|m|in|MM_PER_UNIT", .flags = MT_REQUIRED), ),
    .run = run_unit,
    .robot = MT_ROBOT_EDITED,
  },
  {
    .name = "replace",
    .summary = N_ ("Give a part another file, or find one that is missing"),
    .label = N_ ("Replace File"),
    .example = "arm.xml j4 new/j4.step",
    .keys = "`part`, `frame`",
    MT_PARAMETERS (MT_PART_ARGUMENT, MT_ARGUMENT ("FILE", INPUT, MT_REQUIRED), ),
    .run = run_replace,
    .robot = MT_ROBOT_EDITED,
    .is_slow = TRUE,
  },
  {
    .name = "refine",
    .summary = N_ ("Cut the parts' STEP and IGES files into triangles anew"),
    .label = N_ ("Change Fineness"),
    .example = "arm.xml housing --fineness fine",
    .keys = "`fineness`",
    MT_PARAMETERS (MT_PARTS_ARGUMENT,
                   MT_OPTION ("fineness", CHOICE,
                              N_ ("How closely triangles follow a STEP or IGES file"),
                              MT_CHOICES (mt_fineness_names), .flags = MT_REQUIRED), ),
    .run = run_refine,
    .robot = MT_ROBOT_EDITED,
    .is_slow = TRUE,
  },
  { 0 },
};
