/* The commands that set one part against another. */
#include "base/number.h"
#include "cli/call.h"
#include "cli/describe.h"
#include "collision/contact.h"
#include "mating/centre.h"

static const char *const from_names[] = {
  [MT_PROBE_FROM_EITHER] = "either",
  [MT_PROBE_FROM_OUTSIDE] = "outside",
  [MT_PROBE_FROM_INSIDE] = "inside",
  NULL,
};

static MtExit
run_align (MtCall *call, GError **error)
{
  MtPartId part;
  MtPartId target = MT_NO_PART;

  if (!mt_call_find_part (call, 1, &part, error) ||
      !mt_call_get_part (call, "to", &target, error) ||
      !mt_call_edit (call, mt_centre_align (call->scene, part, target, error)))
    return MT_EXIT_BAD;

  mt_call_say_place (call, part);
  return MT_EXIT_DONE;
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

static MtExit
say_miss (MtCall *call, const MtProbe *probe)
{
  g_autofree char *reason =
    mt_probe_describe_miss (probe, mt_call_argument (call, 1), mt_call_option (call, "on"));

  mt_call_say (call, "%s", reason);
  if (mt_call_option (call, "json"))
    mt_warn_at (call->warnings, NULL, 0, "%s", reason);

  json_object_set_string_member (call->json, "reason", reason);
  if (probe->outcome == MT_PROBE_PASSES_BY)
    json_object_set_double_member (call->json, "passes_by", probe->passing_gap);

  return MT_EXIT_NO;
}

static gboolean
get_centring (const MtCall *call, MtCentring *centring, GError **error)
{
  int axis = MT_AXIS_X;
  int from = MT_PROBE_FROM_EITHER;

  centring->threshold = mt_scene_get_settings (call->scene).threshold;
  if (!mt_call_find_part (call, 1, &centring->part, error) ||
      !mt_call_get_part (call, "on", &centring->target, error) ||
      !mt_call_get_word (call, "axis", mt_axis_names, &axis, error) ||
      !mt_call_get_word (call, "from", from_names, &from, error) ||
      !mt_call_get_numbers (call, "threshold", "MM", &centring->threshold, error))
    return FALSE;

  centring->axis = (MtAxis) axis;
  centring->from = (MtProbeFrom) from;
  return TRUE;
}

static MtExit
run_centre (MtCall *call, GError **error)
{
  MtCentring centring = { 0 };
  MtProbe probe;

  if (!get_centring (call, &centring, error) ||
      !mt_centre_probe (call->scene, centring, &probe, error))
    return MT_EXIT_BAD;

  json_object_set_string_member (call->json, "from", from_names[probe.from]);
  if (probe.outcome != MT_PROBE_CENTRED)
    return say_miss (call, &probe);
  if (!mt_call_edit (call, mt_centre_apply (call->scene, centring.part, &probe, error)))
    return MT_EXIT_BAD;

  g_autofree char *sum = mt_probe_describe_sum (&probe);

  mt_call_say (call, "%s",
               probe.from == MT_PROBE_FROM_INSIDE ? _ ("Probed from inside:")
                                                  : _ ("Probed from outside:"));
  say_side (call, "plus", "+", centring.axis, probe.plus);
  say_side (call, "minus", "-", centring.axis, probe.minus);
  mt_call_say (call, _ ("Offset: %s"), sum);
  json_object_set_double_member (call->json, "offset", probe.offset + 0.0);
  mt_call_say_place (call, centring.part);

  return MT_EXIT_DONE;
}

static MtExit
run_clearance (MtCall *call, GError **error)
{
  MtPartId ids[2];
  MtBody bodies[2];

  if (!mt_call_apply_pose (call, 3, error))
    return MT_EXIT_BAD;

  for (guint i = 0; i < 2; i++)
    if (!mt_call_find_part (call, 1 + i, &ids[i], error) ||
        !mt_scene_get_body (call->scene, ids[i], &bodies[i], error))
      return MT_EXIT_BAD;

  if (ids[0] == ids[1]) {
    mt_refuse (error, _ ("A gap needs two different parts, but “%s” is named twice."),
               mt_call_argument (call, 1));
    return MT_EXIT_BAD;
  }

  const MtContact contact =
    mt_contact_measure (&bodies[0], &bodies[1], mt_scene_get_settings (call->scene).threshold);
  g_autofree char *state = mt_contact_describe (&contact);
  JsonArray *points = json_array_new ();

  mt_call_say (call, _ ("%s to %s: %s"), mt_call_argument (call, 1), mt_call_argument (call, 2),
               state);
  for (int i = 0; i < 2; i++)
    json_array_add_array_element (points, mt_json_vec3 (contact.gap.points[i]));

  json_object_set_string_member (call->json, "state", mt_contact_state_name (contact.state));
  json_object_set_double_member (call->json, "distance", contact.gap.distance);
  json_object_set_array_member (call->json, "points", points);

  return MT_EXIT_DONE;
}

static const MtOption align_options[] = {
  { "to", "TARGET", N_ ("The part that stays still"), MT_OPTION_REQUIRED },
  { 0 },
};

static const MtOption centre_options[] = {
  { "on", "TARGET", N_ ("The part that stays still"), MT_OPTION_REQUIRED },
  { "axis", "x|y|z", N_ ("The target's axis to slide along"), MT_OPTION_REQUIRED },
  { "from", "inside|outside", N_ ("By default inside if the part stands in a fork or a bore"),
    MT_OPTION_ONCE },
  { "threshold", "MM", N_ ("The gap at which the probe trips; by default the assembly's"),
    MT_OPTION_ONCE },
  { 0 },
};

const MtCommand mt_contact_commands[] = {
  {
    .name = "align",
    .arguments = "ROBOT PART",
    .summary = N_ ("Turn a part the least that makes its axes parallel to the target's"),
    .example = "arm.xml j4 --to j3",
    .robot = MT_ROBOT_EDITED,
    .options = align_options,
    .run = run_align,
  },
  {
    .name = "centre",
    .arguments = "ROBOT PART",
    .summary = N_ ("Probe both ways along an axis, and move a part to the middle"),
    .example = "arm.xml j4 --on j3 --axis x",
    .robot = MT_ROBOT_EDITED,
    .options = centre_options,
    .run = run_centre,
  },
  {
    .name = "clearance",
    .arguments = "ROBOT A B [JOINT=VALUE...]",
    .summary = N_ ("Measure the gap between two parts"),
    .example = "arm.xml j3 j4 elbow=30",
    .robot = MT_ROBOT_READ,
    .run = run_clearance,
  },
  { 0 },
};
