/* The operation that makes a plate between two parts. */
#include "contact/contacts.h"
#include "mating/adapter.h"
#include "ops/common.h"
#include "ops/groups.h"
#include "ops/shape-options.h"

/* The names of the argument and the options for one of the two. */
typedef struct {
  const char *part;
  const char *near;
  const char *circle;
  const char *screw;
  double facing; /* Up or down. */
} Side;

static gboolean
take_circle (const MtCall *call, Side side, MtFlange *flange, GError **error)
{
  double circle[MT_MOST_NUMBERS];

  if (mt_call_numbers (call, side.circle, 0, circle) == 0) {
    g_autofree char *text = mt_flange_describe (call->scene, flange);

    return flange->holes->len > 0 ||
           mt_refuse (error, _ ("%s Give them with --%s N,DIAMETER."), text, side.circle);
  }

  if (circle[0] < 2 || circle[0] > MT_MOST_BOLTS || circle[0] != floor (circle[0]) ||
      circle[1] <= 0)
    return mt_refuse (error, _ ("--%s takes from 2 to %d holes, and the diameter of their circle."),
                      side.circle, MT_MOST_BOLTS);

  mt_flange_set_circle (flange, (guint) circle[0], circle[1]);
  return TRUE;
}

static gboolean
get_flange (const MtCall *call, Side side, MtFlange *flange, GError **error)
{
  const MtVec3 near = mt_call_vec3 (call, side.near, MT_VEC3_ZERO);
  const MtFlangeHint hint = { mt_call_has (call, side.near) ? &near : NULL,
                              { 0, 0, side.facing },
                              !mt_call_has (call, side.circle) };

  if (!mt_flange_find (call->scene, mt_call_part (call, side.part), hint, flange, error) ||
      !take_circle (call, side, flange, error))
    return FALSE;

  if (mt_call_has (call, side.screw))
    flange->screw = mt_screw_find (mt_call_text (call, side.screw), error);
  return flange->screw != NULL;
}

static void
say_flange (MtCall *call, const MtFlange *flange, const MtPart *plate, const char *key)
{
  g_autofree char *text = mt_flange_describe (call->scene, flange);
  const char *name = mt_scene_get_part (call->scene, flange->part)->name;
  JsonObject *object = json_object_new ();
  MtContact contact;

  mt_call_say (call, "%s", text);
  if (mt_contacts_measure (call->scene, plate->id, flange->part, &contact, NULL) &&
      contact.state == MT_CONTACT_COLLIDING)
    mt_warn_at (call->warnings, NULL, 0, _ ("“%s” overlaps “%s”."), plate->name, name);

  json_object_set_string_member (object, "part", name);
  json_object_set_int_member (object, "holes", flange->holes->len);
  json_object_set_string_member (object, "screw", flange->screw->name);
  json_object_set_object_member (call->json, key, object);
}

static gboolean
run_adapter (MtCall *call, GError **error)
{
  g_autofree char *usual = mt_scene_free_part_name (call->scene, "adapter");
  const MtAdapterOptions options = { mt_call_has (call, "name") ? mt_call_text (call, "name")
                                                                : usual,
                                     mt_call_number (call, "thickness", 0) };
  g_auto (MtFlange) lower = { 0 };
  g_auto (MtFlange) upper = { 0 };

  if (mt_call_part (call, "A") == mt_call_part (call, "B"))
    return mt_refuse (error, _ ("A pair needs two different parts, but “%s” is named twice."),
                      mt_call_text (call, "A"));
  if (!get_flange (call, (Side){ "A", "near-a", "circle-a", "screw-a", 1 }, &lower, error) ||
      !get_flange (call, (Side){ "B", "near-b", "circle-b", "screw-b", -1 }, &upper, error) ||
      !mt_call_edit (call, mt_edit_add_adapter (call->scene, &lower, &upper, options, error)))
    return FALSE;

  const MtPart *plate = mt_scene_find_part (call->scene, options.name, NULL);

  mt_call_say (call, _ ("Made “%s”, and put “%s” on it."), plate->name,
               mt_scene_get_part (call->scene, upper.part)->name);
  say_flange (call, &lower, plate, "a");
  say_flange (call, &upper, plate, "b");
  mt_call_say_shapes (call, plate);
  return TRUE;
}

const MtOperation mt_adapter_operations[] = {
  {
    .name = "adapter",
    .summary = N_ ("Make the plate that joins a bolt pattern of A to one of B, and put B on it"),
    .label = N_ ("Adapter Plate"),
    .example = "cell.xml table base_link --circle-b 4,132",
    .keys = "Those of `shape`, for the plate; `a` and `b`: `part`, `holes`, `screw`",
    MT_PARAMETERS (
      MT_ARGUMENT ("A", PART, MT_REQUIRED), MT_ARGUMENT ("B", PART, MT_REQUIRED),
      MT_OPTION ("near-a", POINT,
                 N_ ("Picks the face of A, and the holes in it; by default one that looks up")),
      MT_OPTION ("near-b", POINT, N_ ("The same for B; by default one that looks down")),
      MT_OPTION ("circle-a", LENGTH,
                 N_ ("The bolt circle of A, if its mesh does not show the holes"),
                 .form = "N,DIAMETER"),
      MT_OPTION ("circle-b", LENGTH, N_ ("The same for B"), .form = "N,DIAMETER"),
      MT_OPTION ("screw-a", TEXT,
                 N_ ("The screws for A; by default they suit its holes or its circle"),
                 .form = "M5"),
      MT_OPTION ("screw-b", TEXT, N_ ("The same for B"), .form = "M5"),
      MT_OPTION ("thickness", LENGTH, N_ ("By default it suits the screws"),
                 .range = { MT_ABOVE_ZERO, MT_MAX_MAGNITUDE }),
      MT_OPTION ("name", TEXT, N_ ("The plate's name; by default adapter")), ),
    .run = run_adapter,
    .robot = MT_ROBOT_EDITED,
    .is_slow = TRUE,
  },
  { 0 },
};
