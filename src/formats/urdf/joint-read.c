/* A URDF's <joint>. */
#include "formats/urdf/elements.h"
#include "model/draft.h"

#include "base/limits.h"
#include "base/text.h"
#include "base/tolerance.h"
#include "formats/urdf/remainder.h"
#include "model/compound.h"
#include "model/foreign.h"
#include "model/rules.h"

enum {
  TYPE_PLANAR = MT_JOINT_PRISMATIC + 1,
  TYPE_FLOATING,
};

static const char *const type_names[] = { "fixed",  "revolute", "continuous", "prismatic",
                                          "planar", "floating", NULL };

static const MtPart *
find_link (MtXmlReading *reading, const xmlNode *joint, const char *end, GError **error)
{
  const xmlNode *element = mt_xml_find_child (joint, end);
  const char *name = element ? mt_xml_require (element, "link", error) : NULL;

  if (!element)
    mt_refuse (error, _ ("This <%s> has no “%s”."), joint->name, end);
  return name ? mt_scene_find_part (reading->draft, name, error) : NULL;
}

/* What a URDF's metre or radian is inside. */
static double
unit_of (const MtJoint *joint)
{
  return joint->type == MT_JOINT_PRISMATIC ? MT_URDF_UNIT : 1;
}

double
mt_urdf_get_most (const MtJoint *joint)
{
  return mt_joint_type_from_user (joint->type, MT_MAX_MAGNITUDE / 10) / unit_of (joint);
}

static double
bounded (const MtJoint *joint, double value)
{
  const double most = mt_urdf_get_most (joint);

  return CLAMP (value, -most, most) * unit_of (joint);
}

gboolean
mt_urdf_read_limit (const xmlNode *limit, const char *name, double *value, GError **error)
{
  const char *text = mt_xml_get (limit, name);

  if (!text || !isinf (g_ascii_strtod (text, NULL)))
    return mt_xml_read_numbers (limit, name, 1, value, error);

  *value = g_ascii_strtod (text, NULL);
  return TRUE;
}

static gboolean
read_limits (MtXmlReading *reading, const xmlNode *limit, MtJoint *joint, GError **error)
{
  MtSpan range = { 0, 0 };

  reading->current = limit ? limit : reading->current;
  if (!mt_urdf_read_limit (limit, "lower", &range.from, error) ||
      !mt_urdf_read_limit (limit, "upper", &range.to, error) ||
      !mt_urdf_read_limit (limit, "effort", &joint->effort, error) ||
      !mt_urdf_read_limit (limit, "velocity", &joint->speed, error))
    return FALSE;

  joint->effort = CLAMP (joint->effort, 0, MT_MAX_MAGNITUDE);
  joint->speed = bounded (joint, mt_max (joint->speed, 0));
  if (!mt_joint_type_has_limits (joint->type))
    return TRUE;

  if (!limit || range.from > range.to)
    mt_xml_warn (reading, _ ("The joint “%s” has no limits, and gets the default ones."),
                 joint->name);
  else
    joint->limits = (MtSpan){ bounded (joint, range.from), bounded (joint, range.to) };

  if (joint->limits.from == joint->limits.to)
    mt_xml_warn (reading, _ ("The joint “%s” cannot move: its limits are the same."), joint->name);
  return TRUE;
}

/* A fixed joint's axis means nothing, and is often zero. */
static gboolean
read_axis (const xmlNode *element, int type, MtJoint *joint, GError **error)
{
  joint->axis = mt_vec3_unit (type == MT_JOINT_FIXED ? MT_AXIS_Z : MT_AXIS_X);

  return type == MT_JOINT_FIXED || type == TYPE_FLOATING ||
         mt_xml_read_vec3 (mt_xml_find_child (element, "axis"), "xyz", &joint->axis, error);
}

gboolean
mt_urdf_read_joint (MtXmlReading *reading, const xmlNode *element, GError **error)
{
  const char *name = mt_xml_require (element, "name", error);
  const MtPart *parent = name ? find_link (reading, element, "parent", error) : NULL;
  const MtPart *child = parent ? find_link (reading, element, "child", error) : NULL;
  MtPlacement placement;
  int type = MT_JOINT_FIXED;

  if (!child || !mt_xml_require (element, "type", error) ||
      !mt_xml_read_word (element, "type", type_names, &type, error) ||
      !mt_urdf_read_origin (reading, element, &placement, error))
    return FALSE;
  if (!mt_part_is_root (child))
    return mt_refuse (error, _ ("“%s” is already the child of the joint “%s”."), child->name,
                      child->joint.name);

  MtPart *part = mt_draft_edit_part (reading->draft, child->id);
  const MtJointType own = type < TYPE_PLANAR ? (MtJointType) type : MT_JOINT_FIXED;

  part->role = MT_ROLE_FLOATING;
  part->joint = (MtJoint){ .name = g_strdup (name),
                           .parent = parent->id,
                           .type = own,
                           .limits = mt_joint_type_default_limits (own),
                           .serial = MT_MOST_STEPS * ++reading->n_joints };
  mt_part_set_placement (part, placement);

  if (!read_axis (element, type, &part->joint, error) ||
      (own != MT_JOINT_FIXED &&
       !read_limits (reading, mt_xml_find_child (element, "limit"), &part->joint, error)))
    return FALSE;

  reading->current = element;
  return mt_rules_check_part (reading->draft, part, error);
}

gboolean
mt_urdf_read_mimic (MtXmlReading *reading, const xmlNode *element, GError **error)
{
  const xmlNode *mimic = mt_xml_find_child (element, "mimic");
  const MtPart *follower =
    mimic ? mt_scene_find_joint (reading->draft, mt_xml_get (element, "name"), NULL) : NULL;
  double ratio = 1;
  double offset = 0;

  if (!follower || !mt_part_moves (follower))
    return TRUE;

  reading->current = mimic;
  if (!mt_xml_require (mimic, "joint", error) ||
      !mt_xml_read_numbers (mimic, "multiplier", 1, &ratio, error) ||
      !mt_xml_read_numbers (mimic, "offset", 1, &offset, error))
    return FALSE;

  const MtPart *leader = mt_scene_find_joint (reading->draft, mt_xml_get (mimic, "joint"), NULL);

  if (!leader || !mt_part_moves (leader)) {
    mt_xml_warn (reading, _ ("“%s” mimics “%s”, which is no joint that moves. It is left free."),
                 follower->joint.name, mt_xml_get (mimic, "joint"));
    return TRUE;
  }

  const double unit = unit_of (&follower->joint);
  const MtCouplingTerm term = { leader->id, ratio * unit / unit_of (&leader->joint) };
  g_autoptr (GArray) terms = g_array_append_val (g_array_new (FALSE, FALSE, sizeof term), term);

  mt_joint_set_coupling (&mt_draft_edit_part (reading->draft, follower->id)->joint, terms,
                         offset * unit);
  return mt_rules_check_part (reading->draft, follower, error);
}

/* Takes those of the numbers that the model holds. All stay if other ranges lie within them, to
 * tell later how the limits have moved. */
static void
take_limit (const MtXmlReading *reading, const MtRemainder *rest, const MtJoint *joint)
{
  static const char *const names[] = { "lower", "upper", "effort", "velocity" };
  const xmlNode *limit = mt_xml_find_child (rest->source, "limit");
  const double held[] = { joint->limits.from / unit_of (joint), joint->limits.to / unit_of (joint),
                          joint->effort, joint->speed / unit_of (joint) };

  if (reading->has_control || mt_xml_find_child (rest->source, "safety_controller"))
    return;

  for (gsize i = mt_joint_type_has_limits (joint->type) ? 0 : 2; i < G_N_ELEMENTS (names); i++) {
    double value = NAN;

    mt_urdf_read_limit (limit, names[i], &value, NULL);
    if (fabs (value - held[i]) <= MT_EPSILON * fabs (held[i]) && (i < 2 || value > 0))
      mt_remainder_take (rest, "limit", names[i]);
  }
}

/* A name that is also a link's stays, so that an export knows it for the file's own choice. */
static void
keep_joint (const MtXmlReading *reading, const xmlNode *element, MtJoint *joint,
            gboolean is_compound)
{
  MtRemainder rest = mt_remainder_begin (element);

  mt_remainder_take (
    &rest, "",
    !is_compound && mt_scene_find_part (reading->draft, joint->name, NULL) ? "type" : "name type");
  mt_remainder_take (&rest, "origin", "xyz rpy quat_xyzw");
  mt_remainder_take (&rest, "parent", "link");
  mt_remainder_take (&rest, "child", "link");

  if (fabs (mt_vec3_length (joint->axis) - 1) <= MT_EPSILON)
    mt_remainder_take (&rest, "axis", "xyz");
  if (joint->type != MT_JOINT_FIXED)
    take_limit (reading, &rest, joint);
  if (joint->leaders)
    mt_remainder_take (&rest, "mimic", "joint multiplier offset");

  mt_remainder_end (&rest, FALSE, &joint->foreign);
  mt_joint_adopt_dynamics (joint);
}

gboolean
mt_urdf_finish_joint (MtXmlReading *reading, const xmlNode *element, GError **error)
{
  const int compound = mt_text_index (mt_compound_type_names, mt_xml_get (element, "type"));
  MtPart *part =
    mt_draft_edit_part (reading->draft, find_link (reading, element, "child", NULL)->id);

  keep_joint (reading, element, &part->joint, compound >= 0);
  if (compound < 0)
    return TRUE;

  mt_draft_unfold (reading->draft, part, (MtCompoundType) compound);
  return mt_rules_check_part (reading->draft, part, error);
}
