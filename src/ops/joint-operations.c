/* The operations that make, change and undo joints. */
#include "base/number.h"
#include "edit/coupling.h"
#include "edit/joint.h"
#include "edit/reframe.h"
#include "model/compound.h"
#include "model/coupling.h"
#include "ops/call.h"
#include "ops/common.h"
#include "ops/groups.h"

/* Those of MtJointType, and then those of MtCompoundType. */
static const char *const type_names[] = { "fixed", "revolute", "continuous", "prismatic",
                                          "ball",  "planar",   "floating",   NULL };

#define FIRST_COMPOUND (MT_JOINT_PRISMATIC + 1)

/* Overrides in @spec what the options give. */
static gboolean
get_spec (const MtCall *call, MtJointSpec *spec, GError **error)
{
  const int type = mt_call_choice (call, "joint", (int) spec->type);
  double limits[MT_MOST_NUMBERS];

  mt_joint_spec_set_type (spec, type < FIRST_COMPOUND ? (MtJointType) type : MT_JOINT_CONTINUOUS);
  spec->line = (MtJointLine){ mt_call_vec3 (call, "pivot", spec->line.pivot),
                              mt_call_vec3 (call, "axis", spec->line.axis) };
  if (mt_call_has (call, "to"))
    spec->parent = mt_call_part (call, "to");
  if (mt_call_has (call, "name"))
    spec->name = mt_call_text (call, "name");
  if (mt_call_numbers (call, "limits", 0, limits) == 0)
    return TRUE;

  spec->limits = (MtSpan){ mt_joint_type_from_user (spec->type, limits[0]),
                           mt_joint_type_from_user (spec->type, limits[1]) };
  return mt_joint_type_has_limits (spec->type) ||
         mt_refuse (error, _ ("Only revolute and prismatic joints have limits."));
}

/* @type is an index into type_names. */
static gboolean
attach (MtCall *call, MtPartId id, MtJointSpec spec, int type, GError **error)
{
  return mt_call_edit (call, type < FIRST_COMPOUND
                               ? mt_edit_attach (call->scene, id, spec, error)
                               : mt_edit_attach_compound (call->scene, id, spec,
                                                          (MtCompoundType) (type - FIRST_COMPOUND),
                                                          error));
}

/* The frame goes on the pivot before a compound joint is spread out. */
static gboolean
attach_as_given (MtCall *call, MtPartId id, MtJointSpec spec, GError **error)
{
  const int type = mt_call_choice (call, "joint", MT_JOINT_FIXED);

  if (!mt_call_has (call, "reframe"))
    return attach (call, id, spec, type, error);

  return attach (call, id, spec, (int) spec.type, error) &&
         mt_call_edit (call, mt_edit_reframe_on_joint (call->scene, id, error)) &&
         (type < FIRST_COMPOUND || attach (call, id, spec, type, error));
}

static gboolean
run_attach (MtCall *call, GError **error)
{
  const MtPartId id = mt_call_part (call, "PART");
  MtJointSpec spec = mt_joint_spec_default (call->scene, id, MT_NO_PART, MT_JOINT_FIXED);
  g_autofree char *replaced = g_strdup (mt_scene_get_part (call->scene, id)->joint.name);

  if (!get_spec (call, &spec, error) || !attach_as_given (call, id, spec, error))
    return FALSE;

  if (!mt_call_has (call, "joint") && (mt_call_has (call, "axis") || mt_call_has (call, "pivot")))
    mt_warn_at (call->warnings, NULL, 0, "%s",
                _ ("The joint is fixed. For one that moves, give its type with --joint."));
  if (replaced)
    mt_warn_at (
      call->warnings, NULL, 0,
      _ ("This replaces the joint “%s”. To keep a joint under another parent, use “joint --to”."),
      replaced);

  mt_call_say_joint (call, id);
  return TRUE;
}

/* To or from a compound joint, and for its own changes, the joint is made anew. */
static gboolean
change_compound (MtCall *call, MtPartId id, GError **error)
{
  g_autoptr (MtScene) before = mt_scene_ref (call->scene);
  const MtPart *part = mt_scene_get_part (before, id);
  const MtCompound old = mt_scene_get_compound (before, part);
  MtJointSpec spec = mt_joint_spec_current (before, id);

  if (old.count > 0) {
    spec.name = part->joint.compound_name;
    spec.parent = old.steps[0]->joint.parent;
  }

  if (!mt_call_check_absent (call, "flip zero-here", _ ("That is for a joint with one axis."),
                             error) ||
      !get_spec (call, &spec, error) ||
      (mt_call_count_given (call, "to joint name axis pivot") > 0 &&
       !attach (call, id, spec,
                mt_call_choice (call, "joint", FIRST_COMPOUND + (int) part->joint.compound),
                error)))
    return FALSE;

  g_autoptr (MtScene) made = mt_scene_ref (call->scene);
  const MtCompound compound = mt_scene_get_compound (made, mt_scene_get_part (made, id));

  for (guint i = 0; i < MAX (compound.count, 1); i++)
    if (!mt_call_set_properties (
          call, (MtOwner){ MT_OWNER_JOINT, compound.count > 0 ? compound.steps[i]->id : id, 0 },
          error))
      return FALSE;

  if (compound.count > 0 &&
      mt_scene_get_compound (call->scene, mt_scene_get_part (call->scene, id)).count == 0)
    return mt_refuse (
      error, _ ("That is for a joint with one axis. Set it on “%s”, say, to take the axes apart."),
      compound.steps[0]->joint.name);

  mt_call_say_joint (call, id);
  return TRUE;
}

/* The flip and the new zero come first, so that limits given with them are in the new terms. */
static gboolean
run_joint (MtCall *call, GError **error)
{
  const MtPartId id = mt_call_part (call, "JOINT");

  if (mt_call_choice (call, "joint", 0) >= FIRST_COMPOUND ||
      !g_str_equal (mt_scene_get_part (call->scene, id)->joint.name, mt_call_text (call, "JOINT")))
    return change_compound (call, id, error);

  if ((mt_call_has (call, "flip") &&
       !mt_call_edit (call, mt_edit_flip_joint (call->scene, id, error))) ||
      (mt_call_has (call, "zero-here") &&
       !mt_call_edit (call, mt_edit_zero_joint (call->scene, id, error))))
    return FALSE;

  MtJointSpec spec = mt_joint_spec_current (call->scene, id);

  if (!get_spec (call, &spec, error) ||
      (mt_call_count_given (call, "to joint name axis pivot limits") > 0 &&
       !mt_call_edit (call, mt_edit_joint (call->scene, id, spec, error))) ||
      !mt_call_set_properties (call, (MtOwner){ MT_OWNER_JOINT, id, 0 }, error))
    return FALSE;

  mt_call_say_joint (call, id);
  mt_call_say_properties (call, MT_OWNER_JOINT, &mt_scene_get_part (call->scene, id)->joint, NULL);
  return TRUE;
}

static gboolean
run_detach (MtCall *call, GError **error)
{
  const MtPartId id = mt_call_part (call, "PART");

  if (!mt_call_edit (call, mt_edit_detach (call->scene, id, error)))
    return FALSE;

  mt_call_say_place (call, id);
  return TRUE;
}

static gboolean
run_reparent (MtCall *call, GError **error)
{
  g_autoptr (GArray) ids = mt_call_parts (call, "PART");

  if (!mt_call_edit (call, mt_edit_reparent (call->scene, ids, mt_call_part (call, "to"), error)))
    return FALSE;

  for (guint i = 0; i < ids->len; i++)
    if (mt_call_has (call, "to"))
      mt_call_say_joint (call, g_array_index (ids, MtPartId, i));
    else
      mt_call_say_place (call, g_array_index (ids, MtPartId, i));

  return TRUE;
}

static MtScene *
couple (const MtCall *call, const MtPart *part, GError **error)
{
  const MtJoint *joint = &part->joint;
  const guint count = mt_call_count (call, "to");
  const double offset = mt_joint_type_from_user (joint->type, mt_call_number (call, "offset", 0));
  g_autoptr (GArray) terms = g_array_new (FALSE, FALSE, sizeof (MtCouplingTerm));
  double ratio[MT_MOST_NUMBERS];

  for (guint i = 0; i < count && mt_call_numbers (call, "ratio", i, ratio) > 0; i++) {
    const MtPart *leader = mt_scene_find_joint (call->scene, mt_call_text_at (call, "to", i), NULL);
    const MtCouplingTerm term = { leader->id,
                                  *ratio * mt_coupling_unit (joint->type, leader->joint.type) };

    g_array_append_val (terms, term);
  }

  const guint n_given = mt_call_count_given (call, "to ratio offset free keep");

  if (mt_call_has (call, "free") && n_given == 1)
    return mt_edit_uncouple (call->scene, part->id, error);
  if (mt_call_has (call, "offset") && n_given == 1 && joint->leaders)
    return mt_edit_couple (call->scene, part->id, joint->leaders, offset, error);

  if (count == 0 || count != mt_call_count (call, "ratio") || mt_call_has (call, "free"))
    mt_refuse (error, _ ("Give --to LEADER and --ratio R for each leader, or --free."));
  else if (!mt_call_has (call, "keep"))
    return mt_edit_couple (call->scene, part->id, terms, offset, error);
  else if (count > 1 || mt_call_has (call, "offset"))
    mt_refuse (error, _ ("--keep changes one leader, and keeps the offset."));
  else
    return mt_edit_set_leader (call->scene, part->id, g_array_index (terms, MtCouplingTerm, 0),
                               error);

  return NULL;
}

static gboolean
run_couple (MtCall *call, GError **error)
{
  const MtPartId id = mt_call_part (call, "JOINT");

  if (!mt_call_edit (call, couple (call, mt_scene_get_part (call->scene, id), error)))
    return FALSE;

  mt_couplings_warn (call->scene, call->warnings);
  mt_call_say_joint (call, id);
  return TRUE;
}

const MtOperation mt_joint_operations[] = {
  {
    .name = "attach",
    .summary = N_ ("Hang a part on another where it stands, as joint value 0"),
    .label = N_ ("Attach"),
    .example = "arm.xml j4 --to j3 --joint revolute --name elbow --axis 1,0,0 --limits -90,90",
    .keys = "`part`, `joint`",
    MT_PARAMETERS (
      MT_PART_ARGUMENT,
      MT_OPTION ("to", PART, N_ ("The part to hang it on"), .form = "PARENT", .flags = MT_REQUIRED),
      MT_OPTION ("joint", CHOICE, N_ ("The joint's type; by default fixed"),
                 MT_CHOICES (type_names)),
      MT_OPTION ("name", TEXT, N_ ("The joint's name; by default PART_joint"), .form = "JOINT"),
      MT_OPTION ("axis", DIRECTION, N_ ("The direction of the axis; by default the part's z")),
      MT_OPTION ("pivot", POINT, N_ ("A point on the axis; by default the part's origin")),
      MT_OPTION ("limits", NUMBER, N_ ("By default ±180° or ±100 mm"), .form = "LO,HI"),
      MT_OPTION ("reframe", SWITCH,
                 N_ ("Put the part's frame on the pivot, with z along the axis")), ),
    .run = run_attach,
    .robot = MT_ROBOT_EDITED,
    .practice = MT_PRACTICE_ATTEMPT,
  },
  {
    .name = "joint",
    .summary = N_ ("Change a joint, moving nothing"),
    .label = N_ ("Change Joint"),
    .example = "arm.xml elbow --limits -45,120",
    .keys = "`part`, `joint`",
    MT_PARAMETERS (
      MT_ARGUMENT ("JOINT", JOINT, MT_REQUIRED | MT_COMPOUND),
      MT_OPTION ("to", PART, N_ ("Another parent"), .form = "PARENT"),
      MT_OPTION ("joint", CHOICE, N_ ("Another type"), MT_CHOICES (type_names)),
      MT_OPTION ("name", TEXT, N_ ("Another name"), .form = "JOINT"),
      MT_OPTION ("axis", DIRECTION, N_ ("The direction of the axis")),
      MT_OPTION ("pivot", POINT, N_ ("A point on the axis")),
      MT_OPTION ("limits", NUMBER, N_ ("The limits, which must include the present value"),
                 .form = "LO,HI"),
      MT_OPTION ("flip", SWITCH, N_ ("Reverse the axis, and the signs of the value and limits")),
      MT_OPTION ("zero-here", SWITCH, N_ ("Make the present value zero")), ),
    .run = run_joint,
    .robot = MT_ROBOT_EDITED,
    .practice = MT_PRACTICE_MOVE,
    .properties = MT_OWNER_JOINT,
  },
  {
    .name = "reparent",
    .summary =
      N_ ("Give parts a new parent; they keep their joints, and a loose one gets a fixed joint"),
    .label = N_ ("Attach"),
    .example = "arm.xml camera lamp --to head",
    .keys = "Of the last part: `part`, and `joint` or `frame`",
    MT_PARAMETERS (MT_PARTS_ARGUMENT,
                   MT_OPTION ("to", PART,
                              N_ ("The part to hang them on; without it, they are freed"),
                              .form = "PARENT"), ),
    .run = run_reparent,
    .robot = MT_ROBOT_EDITED,
    .practice = MT_PRACTICE_ATTEMPT,
  },
  {
    .name = "couple",
    .summary = N_ ("Make a joint mimic others: JOINT = R × LEADER + O"),
    .label = N_ ("Couple"),
    .example = "gripper.xml left --to right --ratio -1",
    .keys = "`part`, `joint`",
    MT_PARAMETERS (
      MT_ARGUMENT ("JOINT", JOINT, MT_REQUIRED),
      MT_OPTION ("to", JOINT, N_ ("A joint to follow; repeat it and --ratio for a sum"),
                 .form = "LEADER", .flags = MT_REPEATED),
      MT_OPTION ("ratio", NUMBER, N_ ("Degrees or millimetres for each of the leader's"),
                 .form = "R", .flags = MT_REPEATED),
      MT_OPTION ("offset", NUMBER, N_ ("The value when every leader is at zero"), .form = "O"),
      MT_OPTION ("keep", SWITCH, N_ ("Keep the other leaders; a ratio of 0 takes this one out")),
      MT_OPTION ("free", SWITCH, N_ ("Take the coupling away")), ),
    .run = run_couple,
    .robot = MT_ROBOT_EDITED,
    .practice = MT_PRACTICE_ATTEMPT,
  },
  {
    .name = "detach",
    .summary = N_ ("Free a part where it stands"),
    .label = N_ ("Detach"),
    .example = "arm.xml j4",
    .keys = "`part`, `frame`",
    MT_PARAMETERS (MT_PART_ARGUMENT, ),
    .run = run_detach,
    .robot = MT_ROBOT_EDITED,
    .practice = MT_PRACTICE_MOVE,
  },
  { 0 },
};
