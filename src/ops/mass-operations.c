/* The operations about what parts are made of. */
#include "base/number.h"
#include "edit/mass.h"
#include "edit/part.h"
#include "model/mass-properties.h"
#include "ops/call.h"
#include "ops/common.h"
#include "ops/describe.h"
#include "ops/groups.h"

#define DIGITS 6

static gboolean
check_options (const MtCall *call, const GArray *ids, GError **error)
{
  if (mt_call_count_given (call, "density material mass") > 1)
    return mt_refuse (error, _ ("Give only one of --density, --material and --mass."));

  return ids->len == 1 || g_strcmp0 (mt_call_text (call, "inertia"), "shapes") == 0 ||
         mt_call_check_absent (call, "centre inertia", _ ("It is for one part at a time."), error);
}

static gboolean
set_density (MtCall *call, MtPartId id, GError **error)
{
  const double density =
    mt_call_number (call, "density", mt_materials[mt_call_choice (call, "material", 0)].density);

  return mt_call_count_given (call, "density material") == 0 ||
         mt_call_edit (call, mt_edit_set_density (call->scene, id, density, error));
}

static gboolean
set_inertia (MtCall *call, MtPartId id, GError **error)
{
  MtMass mass = mt_part_get_mass (mt_scene_get_part (call->scene, id));
  double n[MT_MOST_NUMBERS];

  if (g_strcmp0 (mt_call_text (call, "inertia"), "shapes") == 0)
    return mt_call_check_absent (call, "centre", _ ("It follows from the shapes."), error) &&
           mt_call_edit (call, mt_edit_spread_mass (call->scene, id, error));
  if (mt_call_count_given (call, "centre inertia") == 0)
    return TRUE;

  mass.centre = mt_call_vec3 (call, "centre", mass.centre);
  if (mt_call_numbers (call, "inertia", 0, n) > 0)
    mass.inertia =
      mt_tensor_scale ((MtTensor){ { n[0], n[1], n[2] }, { n[3], n[4], n[5] } }, MT_SQUARE_METRE);
  if (!mt_tensor_is_possible (mass.inertia))
    mt_warn_at (
      call->warnings, NULL, 0,
      _ (
        "No real body has the inertia of “%s”: a principal moment is negative, or more than the other two together."),
      mt_call_text (call, "PART"));

  return mt_call_edit (call, mt_edit_set_inertia (call->scene, id, mass, error));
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

static gboolean
set_part (MtCall *call, MtPartId id, GError **error)
{
  const MtRole role = (MtRole) mt_call_choice (call, "role", MT_ROLE_FLOATING);

  return set_density (call, id, error) && set_inertia (call, id, error) &&
         mt_call_set_properties (call, (MtOwner){ MT_OWNER_PART, id, 0 }, error) &&
         (!mt_call_has (call, "role") ||
          mt_call_edit (call, mt_edit_set_role (call->scene, id, role, error))) &&
         (!mt_call_has (call, "group") ||
          mt_call_edit (call,
                        mt_edit_set_group (call->scene, id, mt_call_text (call, "group"), error)));
}

static void
say_part (MtCall *call, MtPartId id)
{
  const MtPart *part = mt_scene_get_part (call->scene, id);
  const char *own_role =
    mt_role_names[mt_scene_get_part (call->scene, mt_scene_get_root (call->scene, id))->role];

  mt_call_say (call,
               mt_part_is_root (part) ? _ ("%s: %s kg, %s kg/m³, friction %s, %s")
                                      : _ ("%s: %s kg, %s kg/m³, friction %s; its root is %s"),
               part->name, mt_number_significant (mt_part_get_mass (part).mass, DIGITS).text,
               mt_number_significant (mt_part_get_density (part), DIGITS).text,
               mt_number (mt_part_get_friction (part)).text, own_role);
  json_object_set_string_member (call->json, "part", part->name);
  json_object_set_double_member (call->json, "mass", mt_part_get_mass (part).mass);
  json_object_set_double_member (call->json, "density", mt_part_get_density (part));
  json_object_set_double_member (call->json, "friction", mt_part_get_friction (part));
  json_object_set_string_member (call->json, "role", own_role);
  mt_json_add_properties (call->json, MT_OWNER_PART, part);

  mt_call_say_properties (call, MT_OWNER_PART, part, "friction");
  if (part->group) {
    mt_call_say (call, _ ("Group: %s"), part->group);
    json_object_set_string_member (call->json, "group", part->group);
  }

  warn_of_doubts (call, part);
}

static gboolean
run_set (MtCall *call, GError **error)
{
  g_autoptr (GArray) ids = mt_call_parts (call, "PART");

  if (!check_options (call, ids, error) ||
      (mt_call_has (call, "mass") &&
       !mt_call_edit (
         call, mt_edit_set_mass (call->scene, ids, mt_call_number (call, "mass", 0), error))))
    return FALSE;

  for (guint i = 0; i < ids->len; i++)
    if (!set_part (call, g_array_index (ids, MtPartId, i), error))
      return FALSE;

  for (guint i = 0; !call->is_quiet && i < ids->len; i++) {
    json_object_unref (call->json);
    call->json = json_object_new ();
    say_part (call, g_array_index (ids, MtPartId, i));
  }

  return TRUE;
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

static gboolean
run_mass (MtCall *call, GError **error)
{
  const MtPartId id = mt_call_part (call, "PART");
  double volume = 0;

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

  return TRUE;
}

const MtOperation mt_mass_operations[] = {
  {
    .name = "set",
    .summary = N_ ("Show or change a part's mass, inertia, colour, friction, rank or role"),
    .label = N_ ("Change Part"),
    .example = "arm.xml forearm --material aluminium",
    .keys =
      "Of the last part: `part`, `mass`, `density`, `friction`, `role`; `colour`, `force`, `group` and `rank` if it has them; `estimated` if it is",
    MT_PARAMETERS (
      MT_PARTS_ARGUMENT,
      MT_OPTION ("density", NUMBER, N_ ("The mass then follows from the shapes; by default 1000"),
                 .form = "KG_PER_M3", .unit = "kg/m³"),
      MT_OPTION ("material", CHOICE,
                 N_ ("The density of a material, such as steel, aluminium or pla"), .form = "NAME",
                 MT_CHOICES (mt_materials)),
      MT_OPTION ("mass", NUMBER,
                 N_ ("A mass that stays, whatever the part's size; for several parts, their total"),
                 .form = "KG", .unit = "kg"),
      MT_OPTION ("centre", POINT, N_ ("The centre of mass, in the part's frame")),
      MT_OPTION (
        "inertia", NUMBER,
        N_ (
          "The inertia about the centre of mass, along the part's axes, in kg·m²; “shapes” computes it"),
        .form = "XX,YY,ZZ,XY,XZ,YZ", .unit = "kg·m²", .also = "shapes"),
      MT_OPTION ("group", TEXT,
                 N_ ("Its place in the product tree, such as Arm/Shoulder; / for none"),
                 .form = "PATH"),
      MT_OPTION ("role", CHOICE, N_ ("For a root: a floating base, a fixed base or an obstacle"),
                 MT_CHOICES (mt_role_names)), ),
    .run = run_set,
    .robot = MT_ROBOT_EDITED,
    .properties = MT_OWNER_PART,
  },
  {
    .name = "mass",
    .summary = N_ ("Print the mass, centre and inertia of the robot or of a part"),
    .example = "arm.xml forearm",
    .keys = "`mass`, `volume`, `centre`, `inertia`: three rows, `estimated`",
    MT_PARAMETERS (MT_ARGUMENT ("PART", PART, 0), ),
    .run = run_mass,
    .robot = MT_ROBOT_READ,
  },
  { 0 },
};
