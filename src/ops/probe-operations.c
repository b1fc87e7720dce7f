/* The operations that set one part against another. */
#include "base/number.h"
#include "collision/contact.h"
#include "contact/contacts.h"
#include "mating/centre.h"
#include "ops/call.h"
#include "ops/common.h"
#include "ops/describe.h"
#include "ops/groups.h"

static gboolean
run_align (MtCall *call, GError **error)
{
  const MtPartId id = mt_call_part (call, "PART");

  if (!mt_call_edit (call, mt_centre_align (call->scene, id, mt_call_part (call, "to"), error)))
    return FALSE;

  mt_call_say_place (call, id);
  return TRUE;
}

static void
say_side (MtCall *call, const char *key, const char *sign, MtAxis axis, MtProbeSide side)
{
  JsonObject *object = json_object_new ();

  mt_call_say (call, _ ("  %s%s: trips at %s, contact at %s"), sign, mt_axis_names[axis],
               mt_number_rounded (side.trigger, 3).text, mt_number_rounded (side.contact, 3).text);
  json_object_set_double_member (object, "trigger", side.trigger + 0.0);
  json_object_set_double_member (object, "contact", side.contact + 0.0);
  json_object_set_object_member (call->json, key, object);
}

static gboolean
say_miss (MtCall *call, const MtProbe *probe)
{
  g_autofree char *reason =
    mt_probe_describe_miss (probe, mt_call_text (call, "PART"), mt_call_text (call, "on"));

  mt_call_say (call, "%s", reason);
  if (mt_call_has (call, "json"))
    mt_warn_at (call->warnings, NULL, 0, "%s", reason);

  json_object_set_string_member (call->json, "reason", reason);
  if (probe->outcome == MT_PROBE_PASSES_BY)
    json_object_set_double_member (call->json, "passes_by", probe->passing_gap);

  return mt_call_answer_no (call);
}

static gboolean
centre_on_all (MtCall *call, MtCentring centring, GError **error)
{
  MtCentringStep steps[3];
  JsonArray *axes = json_array_new ();

  json_object_set_array_member (call->json, "axes", axes);
  if (!mt_call_edit (call, mt_centre_all (call->scene, centring, steps, error)))
    return FALSE;

  for (int i = 0; i < 3; i++) {
    g_autofree char *sum = steps[i].applied ? mt_probe_describe_sum (&steps[i].probe) : NULL;

    if (sum) {
      mt_call_say (call, "%s: %s", mt_axis_names[steps[i].axis], sum);
      json_array_add_string_element (axes, mt_axis_names[steps[i].axis]);
    }
  }

  if (json_array_get_length (axes) == 0)
    return say_miss (call, &steps[0].probe);

  mt_call_say_place (call, centring.part);
  return TRUE;
}

static gboolean
run_centre (MtCall *call, GError **error)
{
  const int axis = mt_call_choice (call, "axis", MT_AXIS_X);
  const MtCentring centring = {
    mt_call_part (call, "PART"), mt_call_part (call, "on"), (MtAxis) MAX (axis, 0),
    (MtProbeFrom) mt_call_choice (call, "from", MT_PROBE_FROM_EITHER),
    mt_call_number (call, "threshold", mt_scene_get_settings (call->scene).threshold)
  };
  MtProbe probe;

  if (axis < 0)
    return centre_on_all (call, centring, error);
  if (!mt_centre_probe (call->scene, centring, &probe, error))
    return FALSE;

  json_object_set_string_member (call->json, "from", mt_probe_from_names[probe.from]);
  if (probe.outcome != MT_PROBE_CENTRED)
    return say_miss (call, &probe);
  if (!mt_call_edit (call, mt_centre_apply (call->scene, centring.part, &probe, error)))
    return FALSE;

  g_autofree char *sum = mt_probe_describe_sum (&probe);

  mt_call_say (call, "%s",
               probe.from == MT_PROBE_FROM_INSIDE ? _ ("Probed from inside:")
                                                  : _ ("Probed from outside:"));
  say_side (call, "plus", "+", centring.axis, probe.plus);
  say_side (call, "minus", "-", centring.axis, probe.minus);
  mt_call_say (call, _ ("Offset: %s"), sum);
  json_object_set_double_member (call->json, "offset", probe.offset + 0.0);
  mt_call_say_place (call, centring.part);

  return TRUE;
}

static gboolean
run_clearance (MtCall *call, GError **error)
{
  MtContact contact;

  if (!mt_call_apply_pose (call, error) ||
      !mt_contacts_measure (call->scene, mt_call_part (call, "A"), mt_call_part (call, "B"),
                            &contact, error))
    return FALSE;

  g_autofree char *state = mt_contact_describe (&contact);
  JsonArray *points = json_array_new ();

  mt_call_say (call, _ ("%s to %s: %s"), mt_call_text (call, "A"), mt_call_text (call, "B"), state);
  for (int i = 0; i < 2; i++)
    json_array_add_array_element (points, mt_json_vec3 (contact.gap.points[i]));

  json_object_set_string_member (call->json, "state", mt_contact_state_name (contact.state));
  json_object_set_double_member (call->json, "distance", contact.gap.distance);
  json_object_set_array_member (call->json, "points", points);

  return TRUE;
}

const MtOperation mt_probe_operations[] = {
  {
    .name = "align",
    .summary = N_ ("Turn a part the least that makes its axes parallel to the target's"),
    .label = N_ ("Align"),
    .example = "arm.xml j4 --to j3",
    .keys = "`part`, `frame`",
    MT_PARAMETERS (MT_PART_ARGUMENT,
                   MT_OPTION ("to", PART, N_ ("The part that stays still"), .form = "TARGET",
                              .flags = MT_REQUIRED), ),
    .run = run_align,
    .robot = MT_ROBOT_EDITED,
    .practice = MT_PRACTICE_MOVE,
  },
  {
    .name = "centre",
    .summary = N_ ("Probe both ways along an axis, and move a part to the middle"),
    .label = N_ ("Centre"),
    .example = "arm.xml j4 --on j3 --axis x",
    .keys =
      "`from`, `plus` and `minus` with `trigger` and `contact`, `offset`, `part`, `frame`. On a miss `reason`, `passes_by`. For all axes, `axes`: those that were centred on",
    MT_PARAMETERS (
      MT_PART_ARGUMENT,
      MT_OPTION ("on", PART, N_ ("The part that stays still"), .form = "TARGET",
                 .flags = MT_REQUIRED),
      MT_OPTION ("axis", CHOICE, N_ ("The target's axis to slide along"),
                 MT_CHOICES (mt_axis_names), .also = "all", .flags = MT_REQUIRED),
      MT_OPTION ("from", CHOICE, N_ ("By default inside if the part stands in a fork or a bore"),
                 MT_CHOICES (mt_probe_from_names)),
      MT_OPTION ("threshold", LENGTH,
                 N_ ("The gap at which the probe trips; by default the assembly's")), ),
    .run = run_centre,
    .robot = MT_ROBOT_EDITED,
    .practice = MT_PRACTICE_MOVE,
  },
  {
    .name = "clearance",
    .summary = N_ ("Measure the gap between two parts"),
    .example = "arm.xml j3 j4 elbow=30",
    .keys = "`state`, `distance`, `points`",
    MT_PARAMETERS (MT_ARGUMENT ("A", PART, MT_REQUIRED), MT_ARGUMENT ("B", PART, MT_REQUIRED),
                   MT_POSE_ARGUMENTS, ),
    .run = run_clearance,
    .robot = MT_ROBOT_READ,
  },
  { 0 },
};
