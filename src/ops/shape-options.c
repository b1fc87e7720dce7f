#include "ops/shape-options.h"

#include "base/text.h"
#include "model/measures.h"
#include "model/rules.h"
#include "model/screws.h"
#include "ops/describe.h"

static gboolean
check_apply (const MtCall *call, const MtShape *shape, GError **error)
{
  const MtShapeKind kind = shape->kind;
  const MtEffect effect = mt_shape_kinds[kind].effect;
  const struct {
    const char *options;
    gboolean apply;
  } rules[] = {
    { "size", mt_shape_kind_count_sizes (kind) > 0 },
    { "void", effect != MT_EFFECT_BLENDS },
    { "solid", effect == MT_EFFECT_ADDS },
    { "outline", mt_shape_kind_has_outline (kind) },
    { "screw", mt_shape_kind_is_hole (kind) },
    { "depth", mt_shape_kind_find_size (kind, "depth") >= 0 },
    { "tolerance", mt_shape_kind_has_diameter (kind) },
    { "edges", effect == MT_EFFECT_BLENDS },
    { "for decimate colour",
      (mt_shape_is_solid (shape) || mt_call_has (call, "solid")) && !mt_call_has (call, "void") },
  };
  g_autofree char *reason =
    g_strdup_printf (_ ("It is not for this feature (%s)."), mt_shape_kind_names[kind]);

  for (gsize i = 0; i < G_N_ELEMENTS (rules); i++)
    if (!rules[i].apply && !mt_call_check_absent (call, rules[i].options, reason, error))
      return FALSE;

  if (mt_call_count_given (call, "void solid") > 1 || mt_call_count_given (call, "off on") > 1)
    return mt_refuse (error, _ ("Give only one of --void and --solid, and of --off and --on."));
  return shape->path || mt_call_check_absent (call, "up", _ ("Only a file has an up axis."), error);
}

static gboolean
type_measures (const MtCall *call, const char *option, MtShape *shape, guint first, GError **error)
{
  g_auto (GStrv) texts = mt_call_formulas (call, option);

  return !texts || mt_shape_type_measures (shape, first, (const char *const *) texts,
                                           mt_scene_get_dimensions (call->scene), error);
}

static guint
count_required (MtShapeKind kind)
{
  guint count = 0;

  for (int i = 0; i < mt_shape_kind_count_sizes (kind); i++)
    count += !mt_shape_kinds[kind].sizes[i].is_optional;
  return count;
}

/* A screw gives its name to a hole only while that has its diameter. */
static gboolean
get_sizes (const MtCall *call, MtShape *shape, gboolean is_new, GError **error)
{
  g_auto (GStrv) texts = mt_call_formulas (call, "size");
  const guint count = texts ? g_strv_length (texts) : 0;
  const gboolean has_screw =
    mt_call_has (call, "screw") && !g_str_equal (mt_call_text (call, "screw"), "none");
  g_autofree char *form = mt_shape_kind_spell_sizes (shape->kind);

  if ((texts || (is_new && !has_screw)) && (count < count_required (shape->kind) ||
                                            (int) count > mt_shape_kind_count_sizes (shape->kind)))
    return mt_refuse (error, _ ("--size takes %s for this feature (%s)."), form,
                      mt_shape_kind_names[shape->kind]);
  if (has_screw && (!mt_call_check_absent (call, "size", _ ("The screw gives the sizes."), error) ||
                    !mt_shape_set_screw (shape, mt_call_text (call, "screw"), error)))
    return FALSE;
  if (!type_measures (call, "size", shape, MT_MEASURE_SIZE, error) ||
      !type_measures (call, "depth", shape,
                      MT_MEASURE_SIZE + mt_shape_kind_find_size (shape->kind, "depth"), error))
    return FALSE;

  g_auto (MtShape) standard = mt_shape_get_standard (shape);

  if (!has_screw && (mt_call_has (call, "screw") || standard.sizes[0] != shape->sizes[0]))
    g_clear_pointer (&shape->screw, g_ref_string_release);
  return TRUE;
}

static gboolean
get_copies (const MtCall *call, const char *option, MtShape *shape, guint first, guint end,
            GError **error)
{
  for (guint i = first; mt_call_has (call, option) && i < end; i++)
    mt_shape_put_measure (shape, i, 0);

  return g_strcmp0 (mt_call_text (call, option), "none") == 0 ||
         type_measures (call, option, shape, first, error);
}

static gboolean
get_name (const MtCall *call, MtShape *shape, GError **error)
{
  const char *name = mt_call_text (call, "name");

  if (!name)
    return TRUE;

  g_clear_pointer (&shape->name, g_ref_string_release);
  shape->name = *name ? g_ref_string_new (name) : NULL;
  return !*name || mt_rules_check_name (name, error);
}

gboolean
mt_call_get_shape (const MtCall *call, MtShape *shape, gboolean is_new, GError **error)
{
  const char *outline = mt_call_text (call, "outline");
  const char *tolerance = mt_call_text (call, "tolerance");

  if (!check_apply (call, shape, error))
    return FALSE;

  if (mt_call_has (call, "up")) {
    shape->up = (MtAxis) mt_call_choice (call, "up", MT_AXIS_Z);
    shape->up_from_file = FALSE;
  }

  shape->is_void = mt_call_has (call, "void") || (shape->is_void && !mt_call_has (call, "solid"));
  shape->is_off = mt_call_has (call, "off") || (shape->is_off && !mt_call_has (call, "on"));
  shape->edges = (MtCadEdges) mt_call_choice (call, "edges", (int) shape->edges);

  return get_sizes (call, shape, is_new, error) && get_name (call, shape, error) &&
         type_measures (call, "at", shape, MT_MEASURE_AT, error) &&
         type_measures (call, "rotate", shape, MT_MEASURE_ROTATE, error) &&
         get_copies (call, "row", shape, MT_MEASURE_ROW, MT_MEASURE_CIRCLE, error) &&
         get_copies (call, "circle", shape, MT_MEASURE_CIRCLE, MT_MEASURE_OUTLINE, error) &&
         (!outline ||
          mt_shape_type_outline (shape, outline, mt_scene_get_dimensions (call->scene), error)) &&
         (!tolerance ||
          mt_size_tolerance_parse (tolerance, shape->is_void, mt_shape_get_diameter (shape),
                                   &shape->tolerance, error));
}

static void
add_measures (JsonObject *object, const char *key, const MtShape *shape, guint first, guint count)
{
  g_autofree double *numbers = g_new (double, count);

  for (guint i = 0; i < count; i++)
    numbers[i] = mt_shape_get_measure (shape, first + i);
  if (count > 0)
    json_object_set_array_member (object, key, mt_json_numbers (numbers, count));
}

static JsonObject *
json_shape (const MtShape *shape)
{
  JsonObject *object = json_object_new ();

  json_object_set_string_member (object, "type", mt_shape_kind_names[shape->kind]);
  json_object_set_string_member (object, "for", mt_shape_use_names[shape->use]);
  json_object_set_array_member (object, "frame",
                                mt_json_frame (mt_placement_to_frame (shape->placement)));
  json_object_set_boolean_member (object, "void", shape->is_void);
  json_object_set_boolean_member (object, "off", shape->is_off);

  add_measures (object, "size", shape, MT_MEASURE_SIZE,
                (guint) mt_shape_kind_count_sizes (shape->kind));
  add_measures (object, "row", shape, MT_MEASURE_ROW,
                2 * (shape->row[0] > 0) + 2 * (shape->row[2] > 0));
  add_measures (object, "circle", shape, MT_MEASURE_CIRCLE, 2 * (shape->circle[0] > 0));
  add_measures (object, "outline", shape, MT_MEASURE_OUTLINE,
                shape->outline ? shape->outline->len : 0);
  mt_json_add_tolerance (object, &shape->tolerance, mt_shape_get_diameter (shape));

  if (shape->path)
    json_object_set_string_member (object, "file", shape->path);
  if (shape->name)
    json_object_set_string_member (object, "name", shape->name);
  if (shape->screw)
    json_object_set_string_member (object, "screw", shape->screw);
  if (mt_shape_kinds[shape->kind].effect == MT_EFFECT_BLENDS)
    json_object_set_string_member (object, "edges", mt_edges_names[shape->edges]);
  if (shape->is_proxy)
    json_object_set_boolean_member (object, "proxy", TRUE);
  mt_json_add_properties (object, MT_OWNER_SHAPE, shape);
  return object;
}

/* As the options that would give them. */
static void
append_measures (GString *line, const char *option, const MtShape *shape, guint first, guint count)
{
  g_autofree char *text = mt_shape_spell_measures (shape, first, count, ",");
  g_autofree char *usual = mt_shape_spell_measures (&(MtShape){ 0 }, first, count, ",");

  if (!g_str_equal (text, usual))
    g_string_append_printf (line, " --%s %s", option, text);
}

static void
append_option (GString *line, const char *option, const char *value)
{
  g_autofree char *word = value ? mt_text_quote (value) : NULL;

  if (word)
    g_string_append_printf (line, " --%s %s", option, word);
}

static void
say_shape (MtCall *call, const MtShape *shape, guint number)
{
  g_autoptr (GString) line = g_string_new (NULL);
  g_autofree char *file = shape->path ? g_filename_display_name (shape->path) : NULL;
  g_autofree char *outline = mt_shape_spell_outline (shape);
  g_autofree char *tolerance = mt_size_tolerance_spell (&shape->tolerance);

  append_option (line, "name", shape->name);
  append_option (line, "screw", shape->screw);
  append_option (line, "outline", outline);
  append_measures (line, "size", shape, MT_MEASURE_SIZE,
                   (guint) mt_shape_kind_count_sizes (shape->kind));
  append_option (line, "tolerance", tolerance);
  append_option (line, "edges",
                 shape->edges != MT_CAD_EDGES_NEAREST ? mt_edges_names[shape->edges] : NULL);
  append_measures (line, "at", shape, MT_MEASURE_AT, 3);
  append_measures (line, "rotate", shape, MT_MEASURE_ROTATE, 3);
  append_measures (line, "row", shape, MT_MEASURE_ROW, shape->row[2] > 0 ? 4 : 2);
  append_measures (line, "circle", shape, MT_MEASURE_CIRCLE, 2);
  append_option (line, "for",
                 shape->use != MT_SHAPE_FOR_BOTH ? mt_shape_use_names[shape->use] : NULL);

  mt_call_say (
    call, "%u: %s%s%s%s", number, file ? file : mt_shape_kind_names[shape->kind], line->str,
    shape->is_void && mt_shape_kinds[shape->kind].effect == MT_EFFECT_ADDS ? " --void" : "",
    shape->is_off ? " --off" : "");
}

void
mt_call_say_shapes (MtCall *call, const MtPart *part)
{
  JsonArray *list = json_array_new ();

  for (guint i = 0; i < part->shapes->len; i++) {
    say_shape (call, &g_array_index (part->shapes, MtShape, i), i + 1);
    json_array_add_object_element (list, json_shape (&g_array_index (part->shapes, MtShape, i)));
  }

  if (part->failure)
    mt_call_say (call, "%s", part->failure);
  json_object_set_string_member (call->json, "part", part->name);
  json_object_set_array_member (call->json, "shapes", list);
  json_object_set_string_member (call->json, "failure", part->failure);
}
