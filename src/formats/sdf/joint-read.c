/* An SDF's <joint>. */
#include "formats/sdf/reading.h"

#include "base/limits.h"
#include "formats/export/export-model.h"
#include "model/compound.h"
#include "model/draft.h"
#include "model/rules.h"

typedef enum {
  TYPE_BALL = MT_JOINT_PRISMATIC + 1,
  TYPE_UNIVERSAL,
  TYPE_REVOLUTE2,
  TYPE_SCREW,
  TYPE_GEARBOX,
} Type;

static const char *const type_names[] = { "fixed",   "revolute",  "continuous", "prismatic",
                                          "ball",    "universal", "revolute2",  "screw",
                                          "gearbox", NULL };

/* In metres or radians. SDF says "no limit" by 1e16. */
#define ENDLESS 1e5

static MtSdfFrame *
find_end (const MtSdfReading *self, const MtSdfFrame *joint, const char *end, GError **error)
{
  g_autofree char *name = mt_sdf_get_text (joint->element, end);

  if (!*name)
    mt_refuse (error, _ ("This <%s> has no “%s”."), joint->element->name, end);

  MtSdfFrame *frame = *name ? mt_sdf_find_frame (self, joint->model, name, error) : NULL;

  return frame ? mt_sdf_find_link (self, frame, error) : NULL;
}

/* Up to SDF 1.4 an axis was always in the model's frame. */
static const MtSdfFrame *
find_axis_frame (const MtSdfReading *self, const MtSdfFrame *joint, const xmlNode *axis,
                 GError **error)
{
  const char *name = mt_xml_get (mt_xml_find_child (axis, "xyz"), "expressed_in");
  const char *version = NULL;

  for (const xmlNode *above = joint->element->parent; !version && above->type == XML_ELEMENT_NODE;
       above = above->parent)
    version = mt_xml_get (above, "version");

  if (name && *name)
    return mt_sdf_find_frame (self, joint->model, name, error);
  return mt_sdf_is_true (axis, "use_parent_model_frame") ||
             (version && g_regex_match_simple ("^1\\.[0-4]$", version, G_REGEX_RAW, 0))
           ? joint->model
           : joint;
}

/* @joint has its type, and gets the rest in the frame of @child. */
static gboolean
read_axis (const MtSdfReading *self, const MtSdfFrame *source, const char *tag,
           const MtSdfFrame *child, MtJoint *joint, GError **error)
{
  const xmlNode *axis = mt_xml_find_child (source->element, tag);
  const MtSdfFrame *frame = find_axis_frame (self, source, axis, error);
  const double unit = 1 / mt_joint_si_unit (joint);
  MtSpan range = { -INFINITY, INFINITY };

  joint->axis = mt_vec3_unit (MT_AXIS_Z);
  if (!frame || !mt_sdf_read_vec3 (axis, "xyz", &joint->axis, error) ||
      !mt_sdf_read_numbers (axis, "limit/lower", 1, &range.from, error) ||
      !mt_sdf_read_numbers (axis, "limit/upper", 1, &range.to, error) ||
      !mt_sdf_read_numbers (axis, "limit/effort", 1, &joint->effort, error) ||
      !mt_sdf_read_numbers (axis, "limit/velocity", 1, &joint->speed, error) ||
      !mt_sdf_read_numbers (axis, "dynamics/damping", 1, &joint->damping, error) ||
      !mt_sdf_read_numbers (axis, "dynamics/friction", 1, &joint->friction, error))
    return FALSE;

  joint->axis =
    mt_transform_local_direction (&child->pose, mt_transform_direction (&frame->pose, joint->axis));
  joint->pivot = mt_transform_local_point (&child->pose, source->pose.origin);
  joint->effort = joint->effort > 0 && joint->effort <= MT_MAX_MAGNITUDE ? joint->effort : 0;
  joint->speed = joint->speed > 0 && joint->speed < ENDLESS ? joint->speed * unit : 0;

  if (joint->type == MT_JOINT_REVOLUTE && range.from < -ENDLESS && range.to > ENDLESS)
    joint->type = MT_JOINT_CONTINUOUS;
  joint->limits = mt_joint_type_default_limits (joint->type);
  if (mt_joint_type_has_limits (joint->type))
    joint->limits = (MtSpan){ range.from < -ENDLESS ? -MT_FREE_TRAVEL : range.from * unit,
                              range.to > ENDLESS ? MT_FREE_TRAVEL : range.to * unit };
  return TRUE;
}

static MtPartId
get_part (const MtSdfReading *self, MtSdfFrame *link)
{
  if (link->part == MT_NO_PART) {
    MtPart *world = mt_draft_add_part (self->xml->draft, "world");

    world->role = MT_ROLE_FIXED;
    link->part = world->id;
  }

  return link->part;
}

/* A universal joint is two on one body, with a plain frame between. */
static gboolean
add_second_axis (const MtSdfReading *self, const MtSdfFrame *source, const MtSdfFrame *child,
                 MtPart *part, GError **error)
{
  g_autofree char *wanted = g_strconcat (source->name, "_2", NULL);
  g_autofree char *stem = g_strconcat (source->name, "_frame", NULL);
  g_autofree char *name = mt_scene_free_part_name (self->xml->draft, stem);
  MtPart *frame = mt_draft_add_part (self->xml->draft, name);

  frame->joint = part->joint;
  mt_part_set_placement (frame, part->placement);
  mt_part_set_placement (part, (MtPlacement){ 0 });
  part->joint = (MtJoint){ .parent = frame->id,
                           .type = MT_JOINT_REVOLUTE,
                           .serial = frame->joint.serial + 1,
                           .is_stacked = TRUE };
  part->joint.name = mt_scene_free_joint_name (self->xml->draft, wanted, part->id);
  return read_axis (self, source, "axis2", child, &part->joint, error);
}

/* It is closed once the tree stands. */
static gboolean
note_loop (const MtSdfReading *self, const MtSdfFrame *source, MtJoint hinge,
           const MtSdfFrame *child, GError **error)
{
  if (!mt_joint_type_turns (hinge.type) || self->loops->len >= MT_MAX_IMPORTED_LOOPS) {
    mt_xml_warn (self->xml, _ ("The joint “%s” is left out: only a revolute one can close a loop."),
                 source->name);
    return TRUE;
  }

  if (!read_axis (self, source, "axis", child, &hinge, error))
    return FALSE;

  const MtJointLine line =
    mt_joint_line_move ((MtJointLine){ hinge.pivot, mt_vec3_normalize (hinge.axis) }, &child->pose);

  g_array_append_vals (self->loops, &(MtLoop){ { hinge.parent, child->part }, { line, line } }, 1);
  return TRUE;
}

static gboolean
hang (const MtSdfReading *self, const MtSdfFrame *source, int type, MtSdfFrame *parent,
      const MtSdfFrame *child, GError **error)
{
  MtScene *draft = self->xml->draft;
  MtPart *part = mt_draft_edit_part (draft, child->part);
  const MtJoint joint = { .parent = get_part (self, parent),
                          .type = type < TYPE_BALL ? (MtJointType) type : MT_JOINT_REVOLUTE,
                          .serial = MT_MOST_STEPS * ++self->xml->n_joints };

  if (!mt_part_is_root (part) || mt_scene_is_carried_by (draft, joint.parent, part->id))
    return note_loop (self, source, type < TYPE_BALL ? joint : (MtJoint){ 0 }, child, error);

  part->role = MT_ROLE_FLOATING;
  part->joint = joint;
  part->joint.name = g_strdup (source->name);
  mt_part_set_origin (part, mt_transform_relative (&parent->pose, &child->pose));
  if (!read_axis (self, source, type != MT_JOINT_FIXED ? "axis" : "", child, &part->joint, error) ||
      !mt_rules_check_part (draft, part, error))
    return FALSE;

  if (type == TYPE_BALL)
    mt_draft_unfold (draft, part, MT_COMPOUND_BALL);
  if (type >= TYPE_SCREW)
    mt_xml_warn (self->xml, _ ("The %s joint “%s” is taken as a revolute one."), type_names[type],
                 source->name);
  return (type != TYPE_UNIVERSAL && type != TYPE_REVOLUTE2) ||
         add_second_axis (self, source, child, part, error);
}

gboolean
mt_sdf_read_joint (MtSdfReading *self, MtSdfFrame *joint, GError **error)
{
  int type = MT_JOINT_FIXED;

  self->xml->current = joint->element;

  MtSdfFrame *parent = find_end (self, joint, "parent", error);
  const MtSdfFrame *child = parent ? find_end (self, joint, "child", error) : NULL;

  if (!child || !mt_xml_require (joint->element, "type", error) ||
      !mt_xml_read_word (joint->element, "type", type_names, &type, error))
    return FALSE;
  if (!child->model)
    return mt_refuse (error, _ ("The world cannot be the child of a joint."));

  return hang (self, joint, type, parent, child, error) &&
         mt_sdf_read_sensors (self, joint, child, error);
}

gboolean
mt_sdf_read_mimic (const MtSdfReading *self, const MtSdfFrame *joint, GError **error)
{
  const xmlNode *mimic = mt_sdf_find (joint->element, "axis/mimic");
  const MtPart *follower = mimic ? mt_scene_find_joint (self->xml->draft, joint->name, NULL) : NULL;
  double ratio = 1;
  double offset = 0;
  double reference = 0;

  if (!follower)
    return TRUE;

  self->xml->current = mimic;

  const MtSdfFrame *named =
    mt_xml_require (mimic, "joint", error)
      ? mt_sdf_find_frame (self, joint->model, mt_xml_get (mimic, "joint"), error)
      : NULL;
  const MtPart *leader = named ? mt_scene_find_joint (self->xml->draft, named->name, error) : NULL;

  if (!leader || !mt_sdf_read_numbers (mimic, "multiplier", 1, &ratio, error) ||
      !mt_sdf_read_numbers (mimic, "offset", 1, &offset, error) ||
      !mt_sdf_read_numbers (mimic, "reference", 1, &reference, error))
    return FALSE;

  const double unit = mt_joint_si_unit (&follower->joint);
  const MtCouplingTerm term = { leader->id, ratio * mt_joint_si_unit (&leader->joint) / unit };
  g_autoptr (GArray) terms = g_array_append_val (g_array_new (FALSE, FALSE, sizeof term), term);

  mt_joint_set_coupling (&mt_draft_edit_part (self->xml->draft, follower->id)->joint, terms,
                         (offset - ratio * reference) / unit);
  return mt_rules_check_part (self->xml->draft, follower, error);
}
