/* A URDF's <joint>. One that is planar or floating becomes a chain of simple joints. */
#include "formats/urdf/elements.h"

#include "base/limits.h"
#include "base/text.h"
#include "model/foreign.h"
#include "model/rules.h"

/* How far such a chain slides each way, in millimetres. */
#define FREE_TRAVEL 5000

enum {
  TYPE_PLANAR = MT_JOINT_PRISMATIC + 1,
  TYPE_FLOATING,
};

static const char *const type_names[] = { "fixed",  "revolute", "continuous", "prismatic",
                                          "planar", "floating", NULL };

typedef struct {
  const char *suffix;
  MtJointType type;
  MtVec3 axis;
} Freedom;

static const MtPart *
find_link (MtXmlReading *reading, const xmlNode *joint, const char *end, GError **error)
{
  const xmlNode *element = mt_xml_find_child (joint, end);
  const char *name = element ? mt_urdf_require (element, "link", error) : NULL;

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

/* Files write huge numbers for "no limit". */
static double
bounded (const MtJoint *joint, double value)
{
  const double most = mt_joint_type_from_user (joint->type, MT_MAX_MAGNITUDE / 10);

  return CLAMP (value * unit_of (joint), -most, most);
}

static gboolean
read_limit (const xmlNode *limit, const char *name, double *value, GError **error)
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
  if (!read_limit (limit, "lower", &range.from, error) ||
      !read_limit (limit, "upper", &range.to, error) ||
      !read_limit (limit, "effort", &joint->effort, error) ||
      !read_limit (limit, "velocity", &joint->speed, error))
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

/* Spreads the part's joint over @count joints, with plain frames between them. */
static void
unfold (MtScene *draft, MtPart *part, const Freedom *freedoms, guint count)
{
  g_autofree char *stem = g_steal_pointer (&part->joint.name);
  const MtPlacement placement = part->placement;
  MtPartId parent = part->joint.parent;

  for (guint i = 0; i < count; i++) {
    g_autofree char *wanted = g_strconcat (stem, "_", freedoms[i].suffix, NULL);
    g_autofree char *name = mt_scene_free_part_name (draft, wanted);
    MtPart *step = i + 1 < count ? mt_draft_add_part (draft, name) : part;

    step->joint = (MtJoint){ .name = mt_scene_free_joint_name (draft, wanted, MT_NO_PART),
                             .parent = parent,
                             .type = freedoms[i].type,
                             .axis = freedoms[i].axis,
                             .limits = { -FREE_TRAVEL, FREE_TRAVEL },
                             .foreign = step->joint.foreign };
    mt_part_set_placement (step, i == 0 ? placement : (MtPlacement){ 0 });
    parent = step->id;
  }
}

static void
unfold_planar (MtScene *draft, MtPart *part)
{
  const MtVec3 normal = mt_vec3_normalize (part->joint.axis);
  const MtVec3 wanted = mt_vec3_unit (fabs (normal.x) < 0.7 ? MT_AXIS_X : MT_AXIS_Y);
  const MtVec3 along =
    mt_vec3_normalize (mt_vec3_step (wanted, normal, -mt_vec3_dot (wanted, normal)));
  const Freedom freedoms[] = { { "x", MT_JOINT_PRISMATIC, along },
                               { "y", MT_JOINT_PRISMATIC, mt_vec3_cross (normal, along) },
                               { "theta", MT_JOINT_CONTINUOUS, normal } };

  unfold (draft, part, freedoms, G_N_ELEMENTS (freedoms));
}

static void
unfold_floating (MtScene *draft, MtPart *part)
{
  static const Freedom freedoms[] = {
    { "x", MT_JOINT_PRISMATIC, { 1, 0, 0 } },      { "y", MT_JOINT_PRISMATIC, { 0, 1, 0 } },
    { "z", MT_JOINT_PRISMATIC, { 0, 0, 1 } },      { "yaw", MT_JOINT_CONTINUOUS, { 0, 0, 1 } },
    { "pitch", MT_JOINT_CONTINUOUS, { 0, 1, 0 } }, { "roll", MT_JOINT_CONTINUOUS, { 1, 0, 0 } },
  };

  unfold (draft, part, freedoms, G_N_ELEMENTS (freedoms));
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
  static const char *const known[] = {
    "origin", "parent", "child", "axis", "limit", "mimic", NULL
  };
  const char *name = mt_urdf_require (element, "name", error);
  const MtPart *parent = name ? find_link (reading, element, "parent", error) : NULL;
  const MtPart *child = parent ? find_link (reading, element, "child", error) : NULL;
  MtPlacement placement;
  int type = MT_JOINT_FIXED;

  if (!child || !mt_urdf_require (element, "type", error) ||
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
                           .foreign = mt_urdf_keep_unknown (element, known) };
  mt_part_set_placement (part, placement);

  if (!read_axis (element, type, &part->joint, error) ||
      (own != MT_JOINT_FIXED &&
       !read_limits (reading, mt_xml_find_child (element, "limit"), &part->joint, error)))
    return FALSE;

  reading->current = element;
  mt_joint_adopt_dynamics (&part->joint);
  return mt_rules_check_part (reading->draft, part, error);
}

gboolean
mt_urdf_unfold_joint (MtXmlReading *reading, const xmlNode *element, GError **error)
{
  const int type = mt_text_index (type_names, mt_xml_get (element, "type"));

  if (type < TYPE_PLANAR)
    return TRUE;

  MtPart *part =
    mt_draft_edit_part (reading->draft, find_link (reading, element, "child", NULL)->id);

  if (type == TYPE_PLANAR)
    unfold_planar (reading->draft, part);
  else
    unfold_floating (reading->draft, part);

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
  if (!mt_urdf_require (mimic, "joint", error) ||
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
