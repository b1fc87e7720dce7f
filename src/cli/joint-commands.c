/* The commands that make, change and undo joints. */
#include "base/number.h"
#include "cli/call.h"
#include "cli/describe.h"
#include "edit/coupling.h"
#include "edit/joint.h"
#include "model/coupling.h"

/* Overrides in @spec what the options give. */
static gboolean
get_spec (const MtCall *call, MtJointSpec *spec, GError **error)
{
  int type = (int) spec->type;
  double limits[2];

  if (!mt_call_get_part (call, "to", &spec->parent, error) ||
      !mt_call_get_word (call, "joint", mt_joint_type_names, &type, error) ||
      !mt_call_get_vec3 (call, "axis", &spec->line.axis, error) ||
      !mt_call_get_vec3 (call, "pivot", &spec->line.pivot, error) ||
      !mt_call_get_numbers (call, "limits", "LO,HI", limits, error))
    return FALSE;

  mt_joint_spec_set_type (spec, (MtJointType) type);
  if (mt_call_option (call, "name"))
    spec->name = mt_call_option (call, "name");
  if (!mt_call_option (call, "limits"))
    return TRUE;

  spec->limits = (MtSpan){ mt_joint_type_from_user (spec->type, limits[0]),
                           mt_joint_type_from_user (spec->type, limits[1]) };
  return mt_joint_type_has_limits (spec->type) ||
         mt_refuse (error, _ ("Only revolute and prismatic joints have limits."));
}

static MtExit
say_joint (MtCall *call, MtPartId id)
{
  const MtPart *part = mt_scene_get_part (call->scene, id);
  g_autofree char *joint = mt_describe_joint (call->scene, id);

  mt_call_say (call, _ ("“%s” hangs on “%s” by %s."), part->name,
               mt_scene_get_part (call->scene, part->joint.parent)->name, joint);
  json_object_set_string_member (call->json, "part", part->name);
  json_object_set_object_member (call->json, "joint", mt_json_joint (call->scene, id));

  return MT_EXIT_DONE;
}

static MtExit
run_attach (MtCall *call, GError **error)
{
  MtPartId id;

  if (!mt_call_find_part (call, 1, &id, error))
    return MT_EXIT_BAD;

  MtJointSpec spec = mt_joint_spec_default (call->scene, id, MT_NO_PART, MT_JOINT_FIXED);
  g_autofree char *replaced = g_strdup (mt_scene_get_part (call->scene, id)->joint.name);

  if (!get_spec (call, &spec, error) ||
      !mt_call_edit (call, mt_edit_attach (call->scene, id, spec, error)))
    return MT_EXIT_BAD;

  if (!mt_call_option (call, "joint") &&
      (mt_call_option (call, "axis") || mt_call_option (call, "pivot")))
    mt_warn_at (call->warnings, NULL, 0, "%s",
                _ ("The joint is fixed. For one that moves, give its type with --joint."));
  if (replaced)
    mt_warn_at (
      call->warnings, NULL, 0,
      _ ("This replaces the joint “%s”. To keep a joint under another parent, use “joint --to”."),
      replaced);

  return say_joint (call, id);
}

static gboolean
set_drive (MtCall *call, MtPartId id, GError **error)
{
  const MtJoint *joint = &mt_scene_get_part (call->scene, id)->joint;
  MtJointDrive drive = mt_joint_get_drive (joint);
  double speed = 0;

  if (!mt_call_option (call, "effort") && !mt_call_option (call, "speed") &&
      !mt_call_option (call, "damping") && !mt_call_option (call, "friction"))
    return TRUE;

  if (!mt_call_get_numbers (call, "effort", "E", &drive.effort, error) ||
      !mt_call_get_numbers (call, "speed", "S", &speed, error) ||
      !mt_call_get_numbers (call, "damping", "D", &drive.damping, error) ||
      !mt_call_get_numbers (call, "friction", "F", &drive.friction, error))
    return FALSE;

  if (mt_call_option (call, "speed"))
    drive.speed = mt_joint_type_from_user (joint->type, speed);
  return mt_call_edit (call, mt_edit_set_drive (call->scene, id, drive, error));
}

/* The flip and the new zero come first, so that limits given with them are in the new terms. */
static MtExit
run_joint (MtCall *call, GError **error)
{
  const MtPart *part = mt_scene_find_joint (call->scene, mt_call_argument (call, 1), error);
  const MtPartId id = part ? part->id : MT_NO_PART;

  if (!part ||
      (mt_call_option (call, "flip") &&
       !mt_call_edit (call, mt_edit_flip_joint (call->scene, id, error))) ||
      (mt_call_option (call, "zero-here") &&
       !mt_call_edit (call, mt_edit_zero_joint (call->scene, id, error))))
    return MT_EXIT_BAD;

  MtJointSpec spec = mt_joint_spec_current (call->scene, id);

  if (!get_spec (call, &spec, error) ||
      !mt_call_edit (call, mt_edit_joint (call->scene, id, spec, error)) ||
      !set_drive (call, id, error))
    return MT_EXIT_BAD;

  return say_joint (call, id);
}

static MtExit
run_detach (MtCall *call, GError **error)
{
  MtPartId id;

  if (!mt_call_find_part (call, 1, &id, error) ||
      !mt_call_edit (call, mt_edit_detach (call->scene, id, error)))
    return MT_EXIT_BAD;

  mt_call_say_place (call, id);
  return MT_EXIT_DONE;
}

static gboolean
get_terms (const MtCall *call, MtJointType follower, GArray *terms, GError **error)
{
  for (guint i = 0;
       mt_call_option_at (call, "to", i) || mt_call_option_at (call, "ratio", i) || i == 0; i++) {
    const char *name = mt_call_option_at (call, "to", i);
    const char *text = mt_call_option_at (call, "ratio", i);
    double ratio;

    if (!name || !text)
      return mt_refuse (error, _ ("Give --to LEADER and --ratio R for each leader, or --free."));
    if (!mt_number_parse (text, &ratio))
      return mt_refuse (error, _ ("--ratio takes a finite number such as -0.5, not “%s”."), text);

    const MtPart *leader = mt_scene_find_joint (call->scene, name, error);

    if (!leader)
      return FALSE;

    const MtCouplingTerm term = { leader->id,
                                  ratio * mt_coupling_unit (follower, leader->joint.type) };

    g_array_append_val (terms, term);
  }

  return TRUE;
}

static MtScene *
couple (const MtCall *call, const MtPart *part, GError **error)
{
  g_autoptr (GArray) terms = g_array_new (FALSE, FALSE, sizeof (MtCouplingTerm));
  double offset = 0;

  if (mt_call_option (call, "free") &&
      (mt_call_option (call, "to") || mt_call_option (call, "ratio") ||
       mt_call_option (call, "offset"))) {
    mt_refuse (error, _ ("Give --to LEADER and --ratio R for each leader, or --free."));
    return NULL;
  }

  if (mt_call_option (call, "free"))
    return mt_edit_uncouple (call->scene, part->id, error);
  if (!get_terms (call, part->joint.type, terms, error) ||
      !mt_call_get_numbers (call, "offset", "O", &offset, error))
    return NULL;

  return mt_edit_couple (call->scene, part->id, terms,
                         mt_joint_type_from_user (part->joint.type, offset), error);
}

static MtExit
run_couple (MtCall *call, GError **error)
{
  const MtPart *part = mt_scene_find_joint (call->scene, mt_call_argument (call, 1), error);
  const MtPartId id = part ? part->id : MT_NO_PART;

  if (!part || !mt_call_edit (call, couple (call, part, error)))
    return MT_EXIT_BAD;

  mt_couplings_warn (call->scene, call->warnings);
  return say_joint (call, id);
}

#define JOINT_TYPES "fixed|revolute|continuous|prismatic"

static const MtOption attach_options[] = {
  { "to", "PARENT", N_ ("The part to hang it on"), MT_OPTION_REQUIRED },
  { "joint", JOINT_TYPES, N_ ("The joint's type; by default fixed"), MT_OPTION_ONCE },
  { "name", "JOINT", N_ ("The joint's name; by default PART_joint"), MT_OPTION_ONCE },
  { "axis", "X,Y,Z", N_ ("The direction of the axis; by default the part's z"), MT_OPTION_ONCE },
  { "pivot", "X,Y,Z", N_ ("A point on the axis; by default the part's origin"), MT_OPTION_ONCE },
  { "limits", "LO,HI", N_ ("By default ±180° or ±100 mm"), MT_OPTION_ONCE },
  { 0 },
};

static const MtOption joint_options[] = {
  { "to", "PARENT", N_ ("Another parent"), MT_OPTION_ONCE },
  { "joint", JOINT_TYPES, N_ ("Another type"), MT_OPTION_ONCE },
  { "name", "JOINT", N_ ("Another name"), MT_OPTION_ONCE },
  { "axis", "X,Y,Z", N_ ("The direction of the axis"), MT_OPTION_ONCE },
  { "pivot", "X,Y,Z", N_ ("A point on the axis"), MT_OPTION_ONCE },
  { "limits", "LO,HI", N_ ("The limits, which must include the present value"), MT_OPTION_ONCE },
  { "effort", "E", N_ ("The greatest torque in N·m or force in N; 0 for unknown"), MT_OPTION_ONCE },
  { "speed", "S", N_ ("The greatest, in degrees or millimetres a second; 0 for unknown"),
    MT_OPTION_ONCE },
  { "damping", "D", N_ ("In N·m·s/rad or N·s/m"), MT_OPTION_ONCE },
  { "friction", "F", N_ ("The torque in N·m or force in N that it takes to move it"),
    MT_OPTION_ONCE },
  { "flip", NULL, N_ ("Reverse the axis, and the signs of the value and limits"), MT_OPTION_ONCE },
  { "zero-here", NULL, N_ ("Make the present value zero"), MT_OPTION_ONCE },
  { 0 },
};

static const MtOption couple_options[] = {
  { "to", "LEADER", N_ ("A joint to follow; repeat it and --ratio for a sum"), MT_OPTION_REPEATED },
  { "ratio", "R", N_ ("Degrees or millimetres for each of the leader's"), MT_OPTION_REPEATED },
  { "offset", "O", N_ ("The value when every leader is at zero"), MT_OPTION_ONCE },
  { "free", NULL, N_ ("Take the coupling away"), MT_OPTION_ONCE },
  { 0 },
};

const MtCommand mt_joint_commands[] = {
  {
    .name = "attach",
    .arguments = "ROBOT PART",
    .summary = N_ ("Hang a part on another where it stands, as joint value 0"),
    .example = "arm.xml j4 --to j3 --joint revolute --name elbow --axis 1,0,0 --limits -90,90",
    .robot = MT_ROBOT_EDITED,
    .options = attach_options,
    .run = run_attach,
  },
  {
    .name = "joint",
    .arguments = "ROBOT JOINT",
    .summary = N_ ("Change a joint, moving nothing"),
    .example = "arm.xml elbow --limits -45,120",
    .robot = MT_ROBOT_EDITED,
    .options = joint_options,
    .run = run_joint,
  },
  {
    .name = "couple",
    .arguments = "ROBOT JOINT",
    .summary = N_ ("Make a joint follow others: JOINT = R × LEADER + O"),
    .example = "gripper.xml left --to right --ratio -1",
    .robot = MT_ROBOT_EDITED,
    .options = couple_options,
    .run = run_couple,
  },
  {
    .name = "detach",
    .arguments = "ROBOT PART",
    .summary = N_ ("Free a part where it stands"),
    .example = "arm.xml j4",
    .robot = MT_ROBOT_EDITED,
    .run = run_detach,
  },
  { 0 },
};
