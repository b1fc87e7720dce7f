/* The operation on a part's list of shapes. */
#include "base/text.h"
#include "base/tolerance.h"
#include "edit/feature-drag.h"
#include "edit/layout.h"
#include "edit/part.h"
#include "edit/shapes.h"
#include "model/mass-properties.h"
#include "ops/common.h"
#include "ops/groups.h"
#include "ops/shape-options.h"

/* Those of MtShapeKind, but for what is imported. */
static const char *const addable_names[] = {
  "box",   "cylinder",  "sphere",     "capsule", "ellipsoid",   "cone",        "torus",
  "wedge", "extrusion", "revolution", "hole",    "counterbore", "countersink", "pocket",
  "step",  "open-slot", "blind-slot", "chamfer", "fillet",      NULL,
};

/* Takes @shape. */
static gboolean
put_shape (MtCall *call, MtPartId id, guint index, MtShape shape, GError **error)
{
  g_auto (MtShape) own = shape;
  const gboolean is_new = index == mt_scene_get_part (call->scene, id)->shapes->len;

  return mt_call_get_shape (call, &own, is_new, error) &&
         ((!is_new && mt_call_count_given (call, MT_SHAPE_OPTIONS) == 0) ||
          mt_call_edit (call, mt_edit_replace_shape (call->scene, id, index, &own, error))) &&
         mt_call_set_properties (call, (MtOwner){ MT_OWNER_SHAPE, id, index }, error);
}

static void
warn_if_idle (MtCall *call, const MtPart *before)
{
  const MtPart *part = mt_scene_get_part (call->scene, before->id);
  const MtShape *last = &g_array_index (part->shapes, MtShape, part->shapes->len - 1);

  if (!last->is_void || last->is_off || part->failure ||
      fabs (mt_part_get_volume (part).body.mass - mt_part_get_volume (before).body.mass) >
        MT_EPSILON * mt_part_get_volume (before).body.mass)
    return;

  g_autofree char *name = mt_part_name_feature (part, part->shapes->len - 1);

  mt_warn_at (call->warnings, NULL, 0, _ ("%s takes nothing away."), name);
}

/* A new part's first primitive may do without --size, and is then set aside. */
static gboolean
add_shape (MtCall *call, const char *name, GError **error)
{
  const MtShapeKind kind = (MtShapeKind) mt_text_index (
    mt_shape_kind_names, addable_names[mt_call_choice (call, "add", 0)]);
  const gboolean is_new = !mt_scene_find_part (call->scene, name, NULL);
  const gboolean suits_scene =
    is_new && !mt_call_has (call, "size") && mt_shape_kind_is_primitive (kind);

  if (is_new &&
      !mt_call_edit (call, suits_scene ? mt_layout_add_primitive (call->scene, kind, name, error)
                                       : mt_edit_add (call->scene, name, NULL, error)))
    return FALSE;

  g_autoptr (MtPart) part = mt_part_ref (mt_scene_find_part (call->scene, name, NULL));
  MtShape shape = suits_scene ? mt_shape_copy (&g_array_index (part->shapes, MtShape, 0))
                              : mt_shape_default (kind);

  if (mt_shape_kinds[kind].effect != MT_EFFECT_ADDS && !mt_call_has (call, "at"))
    shape.placement.at = mt_call_choice (call, "edges", 0) > MT_CAD_EDGES_FACE
                           ? MT_VEC3_ZERO
                           : mt_part_find_top (part);
  if (!put_shape (call, part->id, suits_scene ? 0 : part->shapes->len, shape, error))
    return FALSE;

  warn_if_idle (call, part);
  return TRUE;
}

static gboolean
check_number (const MtPart *part, guint number, GError **error)
{
  return number <= part->shapes->len ||
         mt_refuse (error, _ ("“%s” has no shape %u."), part->name, number);
}

static gboolean
change_shape (MtCall *call, const MtPart *part, GError **error)
{
  const MtPartId id = part->id;
  const guint number = (guint) mt_call_number (
    call, mt_call_has (call, "remove") ? "remove" : "edit", mt_part_main_shape (part) + 1);

  if (!check_number (part, number, error) ||
      !check_number (part, (guint) mt_call_number (call, "move-to", 1), error))
    return FALSE;
  if (mt_call_has (call, "remove"))
    return mt_call_check_absent (call, MT_SHAPE_OPTIONS " move-to for decimate colour",
                                 _ ("The shape is removed."), error) &&
           mt_call_edit (call, mt_edit_replace_shape (call->scene, id, number - 1, NULL, error));
  if (mt_call_has (call, "move-to"))
    return mt_call_check_absent (call, MT_SHAPE_OPTIONS " for decimate colour",
                                 _ ("The shape is only moved."), error) &&
           mt_call_edit (call, mt_edit_move_shape (call->scene, id, number - 1,
                                                   (guint) mt_call_number (call, "move-to", 1) - 1,
                                                   error));

  return put_shape (call, id, number - 1,
                    mt_shape_copy (&g_array_index (part->shapes, MtShape, number - 1)), error);
}

static gboolean
edit_shapes (MtCall *call, const char *name, GError **error)
{
  if (mt_call_count_given (call, "add edit remove") > 1)
    return mt_refuse (error, _ ("Give only one of --add, --edit and --remove."));
  if (mt_call_has (call, "add"))
    return mt_call_check_absent (call, "move-to", _ ("It goes with --edit."), error) &&
           add_shape (call, name, error);

  const MtPart *part = mt_scene_find_part (call->scene, name, error);

  return part &&
         (g_hash_table_size (call->values) == mt_call_count_given (call, "PART json dry-run") ||
          change_shape (call, part, error));
}

static gboolean
run_shape (MtCall *call, GError **error)
{
  const char *name = mt_call_text (call, "PART");

  if (!edit_shapes (call, name, error))
    return FALSE;

  if (!call->is_quiet)
    mt_call_say_shapes (call, mt_scene_find_part (call->scene, name, NULL));
  return TRUE;
}

const MtOperation mt_shape_operations[] = {
  {
    .name = "shape",
    .summary = N_ ("List a part's shapes and features, or add, change or remove one"),
    .label = N_ ("Change Shape"),
    .example = "arm.xml base --add counterbore --screw M5 --at 0,0,10 --circle 6,80",
    .keys =
      "`part`; `failure`: why a feature cannot be built, or null; `shapes`: a list of `type`, `for`, `frame`, `void`, `off`, `file` or `size`, and `name`, `row`, `circle`, `outline`, `screw`, `tolerance`, `limits`, `edges`, `colour`, `decimate` and `proxy` where they are set",
    MT_PARAMETERS (
      MT_ARGUMENT ("PART", TEXT, MT_REQUIRED),
      MT_OPTION ("add", CHOICE, N_ ("Add a feature, and the part too if it is not there"),
                 MT_CHOICES (addable_names)),
      MT_OPTION ("edit", COUNT, N_ ("Change the shape with this number; by default the first")),
      MT_OPTION ("remove", COUNT, N_ ("Remove the shape with this number")),
      MT_OPTION ("move-to", COUNT, N_ ("Give it this place in the list")),
      MT_OPTION (
        "size", LENGTH,
        N_ (
          "X,Y,Z of a box; RADIUS,LENGTH of a cylinder; DIAMETER and any DEPTH of a hole; and so on. For a new part, by default it suits the scene"),
        .form = "A|A,B|A,B,C|A,B,C,D", .flags = MT_FORMULAS),
      MT_OPTION (
        "at", POINT,
        N_ (
          "In the part's frame: the middle of a solid, or the mouth of a cut, which by default is on top"),
        .flags = MT_FORMULAS),
      MT_OPTION ("rotate", ROTATION,
                 N_ ("Roll, pitch and yaw: turns about the fixed x, y and z axes, in that order"),
                 .flags = MT_FORMULAS),
      MT_OPTION ("void", SWITCH, N_ ("Take it out of the shapes before it")),
      MT_OPTION ("solid", SWITCH, N_ ("Let it add matter again")),
      MT_OPTION ("off", SWITCH, N_ ("Leave it out, but keep it in the list")),
      MT_OPTION ("on", SWITCH, N_ ("Take it in again")),
      MT_OPTION ("screw", TEXT, N_ ("The screw that gives a hole its sizes"),
                 .form = "M5|M5-close|M5-loose|M5-tap|none"),
      MT_OPTION ("depth", LENGTH, N_ ("Of a cut; 0 for a hole that goes through"),
                 .flags = MT_FORMULAS),
      MT_TOLERANCE_OPTION,
      MT_OPTION ("outline", TEXT,
                 N_ ("The corners of an extrusion, or the radii and heights of a revolution"),
                 .form = "X,Y,X,Y..."),
      MT_OPTION (
        "edges", CHOICE,
        N_ (
          "What a chamfer or a fillet takes: the edge or the face nearest to --at, or the edges along an axis"),
        MT_CHOICES (mt_edges_names)),
      MT_OPTION ("row", LENGTH, N_ ("Repeat it along its own x, and then along its y"),
                 .form = "N,SPACING|N,SPACING,N,SPACING", .also = "none", .flags = MT_FORMULAS),
      MT_OPTION ("circle", LENGTH, N_ ("Repeat it on a circle about its own z"),
                 .form = "N,DIAMETER", .also = "none", .flags = MT_FORMULAS),
      MT_OPTION ("name", TEXT, N_ ("What to call it")),
      MT_OPTION ("up", CHOICE, N_ ("The up axis of its file"), MT_CHOICES (mt_axis_names)), ),
    .run = run_shape,
    .robot = MT_ROBOT_EDITED,
    .properties = MT_OWNER_SHAPE,
  },
  { 0 },
};
