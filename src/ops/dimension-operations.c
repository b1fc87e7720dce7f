/* The operation on named dimensions. */
#include "base/error.h"
#include "base/number.h"
#include "edit/dimensions.h"
#include "model/dimensions.h"
#include "ops/call.h"
#include "ops/groups.h"

static gboolean
define (GArray *dimensions, const char *text, GError **error)
{
  g_auto (GStrv) halves = g_strsplit (text, "=", 2);

  if (g_strv_length (halves) < 2)
    return mt_refuse (error, _ ("“%s” is not NAME=VALUE."), text);
  return mt_dimensions_put (dimensions, g_strstrip (halves[0]), halves[1], error);
}

static gboolean
take_out (const MtScene *scene, GArray *dimensions, const char *name, GError **error)
{
  const MtDimension *dimension = mt_dimensions_find (dimensions, name, error);
  g_autofree char *follower = mt_scene_name_follower (scene, name);

  if (follower)
    return mt_refuse (error, _ ("%s follows “%s”, which therefore stays."), follower, name);
  if (dimension)
    g_array_remove_index (dimensions,
                          (guint) (dimension - &g_array_index (dimensions, MtDimension, 0)));
  return dimension != NULL;
}

static gboolean
edit_dimensions (MtCall *call, GError **error)
{
  g_autoptr (GArray) dimensions = mt_dimensions_copy (mt_scene_get_dimensions (call->scene));

  for (guint i = 0; i < mt_call_count (call, "DEFINITION"); i++)
    if (!define (dimensions, mt_call_text_at (call, "DEFINITION", i), error))
      return FALSE;

  for (guint i = 0; i < mt_call_count (call, "remove"); i++)
    if (!take_out (call->scene, dimensions, mt_call_text_at (call, "remove", i), error))
      return FALSE;

  return mt_call_edit (call, mt_edit_set_dimensions (call->scene, dimensions, error));
}

static gboolean
run_dimension (MtCall *call, GError **error)
{
  if (mt_call_count_given (call, "DEFINITION remove") > 0 && !edit_dimensions (call, error))
    return FALSE;

  const GArray *dimensions = mt_scene_get_dimensions (call->scene);
  JsonObject *values = json_object_new ();
  JsonObject *formulas = json_object_new ();

  for (guint i = 0; i < mt_dimensions_count (dimensions); i++) {
    const MtDimension *dimension = &g_array_index (dimensions, MtDimension, i);
    double number;

    json_object_set_double_member (values, dimension->name, dimension->value);
    if (mt_number_parse (dimension->formula, &number)) {
      mt_call_say (call, "%s = %s", dimension->name, dimension->formula);
    } else {
      mt_call_say (call, "%s = %s = %s", dimension->name, dimension->formula,
                   mt_number (dimension->value).text);
      json_object_set_string_member (formulas, dimension->name, dimension->formula);
    }
  }

  if (!dimensions)
    mt_call_say (call, "%s", _ ("There are no dimensions."));
  json_object_set_object_member (call->json, "dimensions", values);
  json_object_set_object_member (call->json, "formulas", formulas);
  return TRUE;
}

const MtOperation mt_dimension_operations[] = {
  {
    .name = "dimension",
    .summary = N_ ("List named dimensions, or set them; features and joints follow"),
    .label = N_ ("Change Dimension"),
    .example = "arm.xml upper_arm=350 forearm=upper_arm*0.8",
    .keys =
      "`dimensions`: {name: value}; `formulas`: {name: formula}, of those that are no plain number",
    MT_PARAMETERS (MT_ARGUMENT ("DEFINITION", TEXT, MT_REPEATED, .form = "NAME=VALUE"),
                   MT_OPTION ("remove", TEXT, N_ ("Remove a dimension that nothing follows"),
                              .flags = MT_REPEATED), ),
    .run = run_dimension,
    .robot = MT_ROBOT_EDITED,
  },
  { 0 },
};
