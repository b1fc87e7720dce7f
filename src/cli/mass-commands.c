/* The commands about what parts are made of. */
#include "base/number.h"
#include "cli/call.h"
#include "cli/describe.h"
#include "edit/mass.h"
#include "edit/slot.h"
#include "model/mass-properties.h"

#define DIGITS 6

static gboolean
get_material (const MtCall *call, double *density, GError **error)
{
  g_autoptr (GPtrArray) words = g_ptr_array_new ();
  int index = -1;

  for (const MtMaterial *material = mt_materials; material->word; material++)
    g_ptr_array_add (words, (gpointer) material->word);
  g_ptr_array_add (words, NULL);

  if (!mt_call_get_word (call, "material", (const char *const *) words->pdata, &index, error))
    return FALSE;

  *density = index >= 0 ? mt_materials[index].density : *density;
  return TRUE;
}

static gboolean
set_mass (MtCall *call, MtPartId id, GError **error)
{
  const int given = !!mt_call_option (call, "density") + !!mt_call_option (call, "material") +
                    !!mt_call_option (call, "mass");
  double value = 0;

  if (given > 1)
    return mt_refuse (error, _ ("Give only one of --density, --material and --mass."));

  return given == 0 || (mt_call_get_numbers (call, "density", "KG_PER_M3", &value, error) &&
                        mt_call_get_numbers (call, "mass", "KG", &value, error) &&
                        get_material (call, &value, error) &&
                        mt_call_edit (call, (mt_call_option (call, "mass") ? mt_edit_set_mass
                                                                           : mt_edit_set_density) (
                                              call->scene, id, value, error)));
}

static gboolean
set_rank (MtCall *call, MtPartId id, GError **error)
{
  const char *text = mt_call_option (call, "rank");
  double rank = MT_NO_RANK;

  if (text && !g_str_equal (text, "none") &&
      (!mt_number_parse (text, &rank) || rank < 0 || rank > MT_MAX_RANK || rank != floor (rank)))
    return mt_refuse (error, _ ("--rank takes a whole number from 0 to %u, or “none”, not “%s”."),
                      MT_MAX_RANK, text);

  return !text || mt_call_edit (call, mt_edit_set_rank (call->scene, id, (guint) rank, error));
}

static void
warn_of_doubts (MtCall *call, const MtPart *part)
{
  g_autofree char *estimate = mt_part_describe_estimate (part);
  const gboolean lacks_mesh = mt_part_get_problem (part) && part->mass.source != MT_MASS_GIVEN;

  if (estimate)
    mt_warn_at (call->warnings, NULL, 0, "%s", estimate);
  if (lacks_mesh)
    mt_warn_at (call->warnings, NULL, 0, _ ("The mesh of “%s” is missing, and is left out."),
                part->name);
  if (estimate || lacks_mesh)
    json_object_set_boolean_member (call->json, "estimated", TRUE);
}

static MtExit
run_set (MtCall *call, GError **error)
{
  MtPartId id;
  MtVec3 force = MT_VEC3_ZERO;
  double friction = 0;
  int role = -1;

  if (!mt_call_find_part (call, 1, &id, error) ||
      !mt_call_get_numbers (call, "friction", "MU", &friction, error) ||
      !mt_call_get_word (call, "role", mt_role_names, &role, error) ||
      !set_mass (call, id, error) || !set_rank (call, id, error) ||
      !mt_call_get_vec3 (call, "force", &force, error) ||
      (mt_call_option (call, "force") &&
       !mt_call_edit (call, mt_edit_set_force (call->scene, id, force, error))) ||
      (mt_call_option (call, "friction") &&
       !mt_call_edit (call, mt_edit_set_friction (call->scene, id, friction, error))) ||
      (role >= 0 && !mt_call_edit (call, mt_edit_set_role (call->scene, id, (MtRole) role, error))))
    return MT_EXIT_BAD;

  const MtPart *part = mt_scene_get_part (call->scene, id);
  const char *own_role =
    mt_role_names[mt_scene_get_part (call->scene, mt_scene_get_root (call->scene, id))->role];

  mt_call_say (call, _ ("%s: %s kg, %s kg/m³, friction %s, %s"), part->name,
               mt_number_significant (mt_part_get_mass (part).mass, DIGITS).text,
               mt_number_significant (mt_part_get_density (part), DIGITS).text,
               mt_number (mt_part_get_friction (part)).text, own_role);
  json_object_set_string_member (call->json, "part", part->name);
  json_object_set_double_member (call->json, "mass", mt_part_get_mass (part).mass);
  json_object_set_double_member (call->json, "density", mt_part_get_density (part));
  json_object_set_double_member (call->json, "friction", mt_part_get_friction (part));
  json_object_set_string_member (call->json, "role", own_role);
  if (!mt_vec3_equal (part->force, MT_VEC3_ZERO)) {
    mt_call_say (call, _ ("Force: %s, %s, %s N"), mt_number (part->force.x).text,
                 mt_number (part->force.y).text, mt_number (part->force.z).text);
    json_object_set_array_member (call->json, "force", mt_json_vec3 (part->force));
  }

  if (part->has_rank) {
    mt_call_say (call, _ ("Rank %u"), part->rank);
    json_object_set_int_member (call->json, "rank", part->rank);
  }
  warn_of_doubts (call, part);

  return MT_EXIT_DONE;
}

static void
say_inertia (MtCall *call, MtTensor inertia)
{
  const MtTensor t = mt_tensor_scale (inertia, 1 / MT_SQUARE_METRE);
  const double rows[3][3] = { { t.moments.x, t.products.x, t.products.y },
                              { t.products.x, t.moments.y, t.products.z },
                              { t.products.y, t.products.z, t.moments.z } };
  JsonArray *matrix = json_array_new ();

  mt_call_say (call, "%s", _ ("Inertia about the centre, along the world's axes, in kg·m²:"));
  for (int i = 0; i < 3; i++) {
    MtNumberText texts[3];

    for (int k = 0; k < 3; k++)
      texts[k] = mt_number_significant (
        fabs (rows[i][k]) > 1e-12 * mt_vec3_largest (t.moments) ? rows[i][k] : 0, DIGITS);

    mt_call_say (call, "%14s %14s %14s", texts[0].text, texts[1].text, texts[2].text);
    json_array_add_array_element (matrix, mt_json_numbers (rows[i], 3));
  }

  json_object_set_array_member (call->json, "inertia", matrix);
}

static MtExit
run_mass (MtCall *call, GError **error)
{
  MtPartId id = MT_NO_PART;
  double volume = 0;

  if (call->arguments->len > 1 && !mt_call_find_part (call, 1, &id, error))
    return MT_EXIT_BAD;

  json_object_set_boolean_member (call->json, "estimated", FALSE);
  for (guint i = 0; i < mt_scene_count_parts (call->scene); i++) {
    const MtPart *part = mt_scene_part_at (call->scene, i);

    if (id == MT_NO_PART ? mt_scene_is_in_robot (call->scene, part->id) : part->id == id) {
      volume += mt_part_get_volume (part).body.mass;
      warn_of_doubts (call, part);
    }
  }

  const MtMass mass = mt_scene_get_mass (call->scene, id);

  mt_call_say (call, _ ("Mass: %s kg"), mt_number_significant (mass.mass, DIGITS).text);
  mt_call_say (call, _ ("Volume: %s mm³"), mt_number_rounded (volume, 3).text);
  mt_call_say (call, _ ("Centre: %s, %s, %s mm"), mt_number (mass.centre.x).text,
               mt_number (mass.centre.y).text, mt_number (mass.centre.z).text);
  json_object_set_double_member (call->json, "mass", mass.mass);
  json_object_set_double_member (call->json, "volume", volume);
  json_object_set_array_member (call->json, "centre", mt_json_vec3 (mass.centre));
  say_inertia (call, mass.inertia);

  return MT_EXIT_DONE;
}

static const MtOption set_options[] = {
  { "density", "KG_PER_M3", N_ ("The mass then follows from the shapes; by default 1000"),
    MT_OPTION_ONCE },
  { "material", "NAME", N_ ("The density of a material, such as steel, aluminium or pla"),
    MT_OPTION_ONCE },
  { "mass", "KG", N_ ("A mass that stays, whatever the part's size"), MT_OPTION_ONCE },
  { "friction", "MU", N_ ("By default 1; of two parts', the smaller holds"), MT_OPTION_ONCE },
  { "force", "X,Y,Z", N_ ("Newtons on its centre of mass, in a simulation"), MT_OPTION_ONCE },
  { "rank", "N|none", N_ ("Of two parts that are mated, the one with the higher rank moves"),
    MT_OPTION_ONCE },
  { "role", "fixed|floating|environment", N_ ("Of a part that hangs on nothing"), MT_OPTION_ONCE },
  { 0 },
};

const MtCommand mt_mass_commands[] = {
  {
    .name = "set",
    .arguments = "ROBOT PART",
    .summary = N_ ("Show or change a part's mass, friction, rank or role"),
    .example = "arm.xml forearm --material aluminium",
    .robot = MT_ROBOT_EDITED,
    .options = set_options,
    .run = run_set,
  },
  {
    .name = "mass",
    .arguments = "ROBOT [PART]",
    .summary = N_ ("Print the mass, centre and inertia of the robot or of a part"),
    .example = "arm.xml forearm",
    .robot = MT_ROBOT_READ,
    .run = run_mass,
  },
  { 0 },
};
