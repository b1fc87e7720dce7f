/* The operation that gives parts light collision shapes. */
#include "base/number.h"
#include "geometry/convex-decomposition.h"
#include "model/proxies.h"
#include "ops/call.h"
#include "ops/common.h"
#include "ops/groups.h"
#include "simplify/simplify.h"

static guint
count_colliding (const MtPart *part)
{
  guint count = 0;

  for (guint i = 0; i < mt_part_get_built (part)->len; i++)
    count +=
      (guint) mt_part_collides_by (part, &g_array_index (mt_part_get_built (part), MtShape, i));

  return count;
}

static JsonObject *
say_part (MtCall *call, const MtSimplifiedPart *result)
{
  const MtPart *part = mt_scene_get_part (call->scene, result->part);
  const char *kind = mt_fit_kind_names[mt_fit_classify (part)];
  const MtNumberText excess = mt_number_rounded (result->excess.distance, 2);
  JsonObject *object = json_object_new ();

  if (mt_part_is_simplified (part))
    mt_call_say (call, _ ("%s: %s; shapes: %u, triangles: %u, excess: %s mm"), part->name, kind,
                 count_colliding (part), mt_fit_count_triangles (part), excess.text);
  else
    mt_call_say (call, _ ("%s: its own shapes; triangles: %u"), part->name,
                 mt_fit_count_triangles (part));

  if (mt_call_has (call, "within") && result->excess.distance > mt_call_number (call, "within", 0))
    mt_warn_at (call->warnings, NULL, 0,
                _ ("“%s” stands out by %s mm, which is more than was asked."), part->name,
                excess.text);

  json_object_set_string_member (object, "name", part->name);
  json_object_set_string_member (object, "as", kind);
  json_object_set_int_member (object, "shapes", count_colliding (part));
  json_object_set_int_member (object, "triangles", mt_fit_count_triangles (part));
  json_object_set_double_member (object, "excess", result->excess.distance);
  json_object_set_double_member (object, "within", result->within);
  json_object_set_boolean_member (object, "simplified", mt_part_is_simplified (part));
  return object;
}

static gboolean
simplify_solids (MtCall *call, MtSimplifyOptions options, GError **error)
{
  g_autoptr (GArray) report = g_array_new (FALSE, FALSE, sizeof (MtSimplifiedPart));

  if (!mt_call_edit (call,
                     mt_simplify (call->scene, options, call->is_quiet ? NULL : report, error)))
    return FALSE;

  JsonArray *list = json_array_new ();

  for (guint i = 0; i < report->len; i++)
    json_array_add_object_element (list,
                                   say_part (call, &g_array_index (report, MtSimplifiedPart, i)));

  json_object_set_array_member (call->json, "parts", list);
  return TRUE;
}

static gboolean
simplify_looks (MtCall *call, MtSimplifyOptions options, GError **error)
{
  if (options.kind != MT_FIT_AUTO && options.kind != MT_FIT_MESH && options.kind != MT_FIT_EXACT)
    return mt_refuse (error, _ ("Looks can only be a mesh, or exact."));

  const double within = options.kind == MT_FIT_EXACT ? 0 : mt_call_number (call, "within", NAN);

  return mt_call_edit (call, mt_simplify_looks (call->scene, options.parts, within, error));
}

static gboolean
run_simplify (MtCall *call, GError **error)
{
  g_autoptr (GArray) parts = mt_call_parts (call, "PART");
  const MtSimplifyOptions options = { parts, (MtFitKind) mt_call_choice (call, "as", MT_FIT_AUTO),
                                      mt_call_number (call, "within", 0),
                                      (guint) mt_call_number (call, "most", 0), &call->progress };
  const MtShapeUse use = mt_call_has (call, "looks") ? MT_SHAPE_FOR_LOOKS : MT_SHAPE_FOR_COLLISION;
  const guint before = mt_simplify_count_triangles (call->scene, use);
  const gboolean has_many = use == MT_SHAPE_FOR_COLLISION &&
                            (options.kind == MT_FIT_AUTO || options.kind == MT_FIT_SPHERES ||
                             options.kind == MT_FIT_PIECES);

  if ((!has_many &&
       !mt_call_check_absent (call, "most", _ ("Only spheres and pieces are counted."), error)) ||
      !(use == MT_SHAPE_FOR_LOOKS ? simplify_looks : simplify_solids) (call, options, error))
    return FALSE;

  mt_call_say (call,
               use == MT_SHAPE_FOR_LOOKS ? _ ("Triangles that are seen: %u, from %u")
                                         : _ ("Triangles that collide: %u, from %u"),
               mt_simplify_count_triangles (call->scene, use), before);
  json_object_set_int_member (call->json, "triangles",
                              mt_simplify_count_triangles (call->scene, use));
  json_object_set_int_member (call->json, "before", before);
  return TRUE;
}

const MtOperation mt_simplify_operations[] = {
  {
    .name = "simplify",
    .summary = N_ ("Give parts, by default all, light collision shapes that enclose them"),
    .label = N_ ("Simplify"),
    .example = "arm.xml --within 2",
    .keys =
      "`parts`: a list of `name`, `as`, `shapes`, `triangles`, `excess`, `within`, `simplified`; the robot's `triangles`, and those `before`",
    MT_PARAMETERS (
      MT_ARGUMENT ("PART", PART, MT_REPEATED),
      MT_OPTION (
        "as", CHOICE,
        N_ ("By default the lightest that is close enough; exact brings the part's own back"),
        MT_CHOICES (mt_fit_kind_names)),
      MT_OPTION ("within", LENGTH, N_ ("How far it may stand out; by default it suits each part"),
                 .range = { MT_ABOVE_ZERO, MT_MAX_MAGNITUDE }),
      MT_OPTION ("most", COUNT, N_ ("The most spheres or pieces to a part; by default 32 or 64"),
                 .range = { 1, MT_MAX_PIECES }),
      MT_OPTION ("looks", SWITCH, N_ ("Decimate what is seen, and leave what collides")), ),
    .run = run_simplify,
    .robot = MT_ROBOT_EDITED,
    .is_slow = TRUE,
  },
  { 0 },
};
