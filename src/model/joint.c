#include "model/joint.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/number.h"
#include "base/text.h"
#include "base/tolerance.h"

const char *const mt_joint_type_names[] = { "fixed", "revolute", "continuous", "prismatic", NULL };
const char *const mt_compound_type_names[] = { "ball", "planar", "floating", NULL };

MtJoint
mt_joint_copy (const MtJoint *joint)
{
  MtJoint copy = *joint;

  copy.name = g_strdup (joint->name);
  copy.leaders = joint->leaders ? g_array_ref (joint->leaders) : NULL;
  copy.formulas = joint->formulas ? g_ptr_array_ref (joint->formulas) : NULL;
  copy.foreign = mt_text_share (joint->foreign);
  copy.mjcf = mt_text_share (joint->mjcf);
  copy.compound_name = mt_text_share (joint->compound_name);
  return copy;
}

void
mt_joint_clear (MtJoint *joint)
{
  g_free (joint->name);
  g_clear_pointer (&joint->leaders, g_array_unref);
  g_clear_pointer (&joint->formulas, g_ptr_array_unref);
  g_clear_pointer (&joint->foreign, g_ref_string_release);
  g_clear_pointer (&joint->mjcf, g_ref_string_release);
  g_clear_pointer (&joint->compound_name, g_ref_string_release);
  *joint = (MtJoint){ 0 };
}

void
mt_joint_set_coupling (MtJoint *joint, const GArray *terms, double offset)
{
  GArray *leaders = terms && terms->len > 0 ? g_array_copy ((GArray *) terms) : NULL;

  g_clear_pointer (&joint->leaders, g_array_unref);
  joint->leaders = leaders;
  joint->offset = leaders ? offset : 0;
}

void
mt_joint_rename_leaders (MtJoint *joint, MtRenameFunc rename, gpointer data)
{
  mt_joint_set_coupling (joint, joint->leaders, joint->offset);

  for (guint i = 0; i < mt_joint_count_leaders (joint); i++)
    g_array_index (joint->leaders, MtCouplingTerm, i).leader =
      rename (mt_joint_leader (joint, i).leader, data);
}

gboolean
mt_joint_type_turns (MtJointType type)
{
  return type == MT_JOINT_REVOLUTE || type == MT_JOINT_CONTINUOUS;
}

gboolean
mt_joint_type_has_limits (MtJointType type)
{
  return type == MT_JOINT_REVOLUTE || type == MT_JOINT_PRISMATIC;
}

MtSpan
mt_joint_type_default_limits (MtJointType type)
{
  return type == MT_JOINT_PRISMATIC ? (MtSpan){ -100, 100 } : (MtSpan){ -G_PI, G_PI };
}

double
mt_joint_type_to_user (MtJointType type, double value)
{
  return mt_joint_type_turns (type) ? mt_degrees (value) : value;
}

double
mt_joint_type_from_user (MtJointType type, double value)
{
  return mt_joint_type_turns (type) ? mt_radians (value) : value;
}

char *
mt_joint_type_format (MtJointType type, double value)
{
  return g_strconcat (mt_number (mt_joint_type_to_user (type, value)).text,
                      mt_joint_type_turns (type) ? "°" : " mm", NULL);
}

double
mt_joint_get_speed (const MtJoint *joint)
{
  if (joint->speed > 0)
    return joint->speed;
  return joint->type == MT_JOINT_PRISMATIC ? 500 : G_PI;
}

MtSpan
mt_joint_range (const MtJoint *joint)
{
  if (joint->type == MT_JOINT_CONTINUOUS)
    return (MtSpan){ -mt_radians (MT_MAX_MAGNITUDE), mt_radians (MT_MAX_MAGNITUDE) };

  return joint->type == MT_JOINT_FIXED ? (MtSpan){ 0, 0 } : joint->limits;
}

double
mt_joint_clamp (const MtJoint *joint, double value)
{
  const MtSpan range = mt_joint_range (joint);

  return mt_min (mt_max (value, range.from), range.to);
}

gboolean
mt_joint_check_value (const MtJoint *joint, double value, GError **error)
{
  if (fabs (mt_joint_clamp (joint, value) - value) <= MT_EPSILON)
    return TRUE;

  const MtSpan range = mt_joint_range (joint);
  g_autofree char *shown = mt_joint_type_format (joint->type, value);
  g_autofree char *lower = mt_joint_type_format (joint->type, range.from);
  g_autofree char *upper = mt_joint_type_format (joint->type, range.to);

  return mt_refuse (error, _ ("The value %s is past the limits of the joint “%s”, %s to %s."),
                    shown, joint->name, lower, upper);
}

MtTransform
mt_joint_motion (const MtJoint *joint, double value)
{
  if (joint->type == MT_JOINT_PRISMATIC)
    return mt_transform_translation (mt_vec3_scale (mt_vec3_normalize (joint->axis), value));

  return value == 0 ? MT_TRANSFORM_IDENTITY
                    : mt_transform_rotation_about (joint->pivot, joint->axis, value);
}

double
mt_remap_apply (MtRemap remap, double value)
{
  const double moved = remap.factor * value + remap.offset;

  return remap.wraps ? remainder (moved, 2 * G_PI) : moved;
}

double
mt_coupling_unit (MtJointType follower, MtJointType leader)
{
  return mt_joint_type_from_user (follower, 1) / mt_joint_type_from_user (leader, 1);
}
