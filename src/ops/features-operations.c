/* The operation that lists a part file's holes, shafts and flat faces. */
#include "base/number.h"
#include "features/features.h"
#include "formats/part-file.h"
#include "ops/call.h"
#include "ops/common.h"
#include "ops/describe.h"
#include "ops/groups.h"

#define DIGITS 6

/* The text names only the largest faces, since a part may have thousands. */
#define MOST_FACES_SAID 12

/* Raw coordinates may be metres, so digits are kept, down to a millionth of @size. */
static char *
spell_vector (MtVec3 v, double size)
{
  const double step = pow (10, floor (log10 (size)) - DIGITS + 1);

  return g_strjoin (", ", mt_number_significant (step * round (v.x / step) + 0.0, DIGITS + 1).text,
                    mt_number_significant (step * round (v.y / step) + 0.0, DIGITS + 1).text,
                    mt_number_significant (step * round (v.z / step) + 0.0, DIGITS + 1).text, NULL);
}

static void
say_feature (MtCall *call, const MtFeature *feature, const MtMesh *mesh)
{
  g_autofree char *centre = spell_vector (feature->centre, mt_box_diagonal (mesh->bounds));
  g_autofree char *axis = spell_vector (feature->axis, 10);

  if (feature->type == MT_FEATURE_FACE) {
    mt_call_say (call, _ ("Face: area %s, centre %s, normal %s"),
                 mt_number_significant (feature->area, DIGITS).text, centre, axis);
    return;
  }

  mt_call_say (call,
               feature->type == MT_FEATURE_HOLE
                 ? _ ("Hole: diameter %s, length %s, centre %s, axis %s, %s° round")
                 : _ ("Shaft: diameter %s, length %s, centre %s, axis %s, %s° round"),
               mt_number_significant (feature->diameter, DIGITS - 1).text,
               mt_number_significant (feature->length, DIGITS - 1).text, centre, axis,
               mt_number_significant (mt_degrees (feature->sweep), 3).text);
}

static JsonObject *
describe_feature (const MtFeature *feature)
{
  JsonObject *object = json_object_new ();

  json_object_set_string_member (object, "type", mt_feature_type_names[feature->type]);
  json_object_set_array_member (object, "centre", mt_json_vec3 (feature->centre));
  json_object_set_array_member (object, "axis", mt_json_vec3 (feature->axis));
  json_object_set_double_member (object, "diameter", feature->diameter);
  json_object_set_double_member (object, "length", feature->length);
  json_object_set_double_member (object, "sweep", mt_degrees (feature->sweep));
  json_object_set_double_member (object, "area", feature->area);

  return object;
}

static gboolean
run_features (MtCall *call, GError **error)
{

  g_auto (MtPartFile) file = { 0 };

  if (!mt_call_read_file (call, &file, error))
    return FALSE;

  const GArray *features = mt_mesh_get_features (file.mesh)->features;
  JsonArray *list = json_array_new ();
  guint counts[MT_FEATURE_FACE + 1] = { 0 };

  for (guint i = 0; i < features->len; i++) {
    const MtFeature *feature = &g_array_index (features, MtFeature, i);

    counts[feature->type]++;
    if (counts[MT_FEATURE_FACE] <= MOST_FACES_SAID)
      say_feature (call, feature, file.mesh);
    json_array_add_object_element (list, describe_feature (feature));
  }

  mt_call_say (call, _ ("Holes: %u. Shafts: %u. Faces: %u."), counts[MT_FEATURE_HOLE],
               counts[MT_FEATURE_SHAFT], counts[MT_FEATURE_FACE]);
  json_object_set_array_member (call->json, "features", list);

  return TRUE;
}

const MtOperation mt_features_operations[] = {
  {
    .name = "features",
    .summary = N_ ("List a part file's holes, shafts and flat faces, in its raw coordinates"),
    .example = "bracket.stl --json",
    .keys = "`features`: a list of `type`, `centre`, `axis`, `diameter`, `length`, `sweep`, `area`",
    MT_PARAMETERS (MT_ARGUMENT ("FILE", INPUT, MT_REQUIRED), MT_FINENESS_OPTION, ),
    .run = run_features,
    .is_slow = TRUE,
  },
  { 0 },
};
