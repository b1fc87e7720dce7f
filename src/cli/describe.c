#include "cli/describe.h"

#include "base/number.h"
#include "model/coupling.h"
#include "model/part-pair.h"

JsonArray *
mt_json_numbers (const double *values, guint count)
{
  JsonArray *array = json_array_sized_new (count);

  /* Adding zero turns -0 into 0. */
  for (guint i = 0; i < count; i++)
    json_array_add_double_element (array, values[i] + 0.0);

  return array;
}

JsonArray *
mt_json_vec3 (MtVec3 v)
{
  return mt_json_numbers ((const double[]){ v.x, v.y, v.z }, 3);
}

JsonArray *
mt_json_frame (MtTransform frame)
{
  const MtQuaternion q = mt_transform_to_quaternion (&frame);

  return mt_json_numbers (
    (const double[]){ frame.origin.x, frame.origin.y, frame.origin.z, q.x, q.y, q.z, q.w }, 7);
}

JsonArray *
mt_json_pairs (const MtScene *scene, const GArray *list)
{
  JsonArray *pairs = json_array_new ();

  for (gsize i = 0; i < list->len; i++) {
    const MtPartPair pair = mt_part_pair_at (list, i);
    JsonArray *names = json_array_new ();

    json_array_add_string_element (
      names, mt_scene_get_part (scene, pair.first != MT_NO_PART ? pair.first : pair.second)->name);
    json_array_add_string_element (
      names, pair.first != MT_NO_PART ? mt_scene_get_part (scene, pair.second)->name : NULL);
    json_array_add_array_element (pairs, names);
  }

  return pairs;
}

char *
mt_describe_place (const MtScene *scene, MtPartId id)
{
  return mt_placement_describe (mt_scene_get_part (scene, id)->name,
                                mt_scene_get_placement (scene, id));
}

double
mt_describe_in_user_units (const MtJoint *joint, double value)
{
  return round (mt_joint_type_to_user (joint->type, value) * 1e9) / 1e9 + 0.0;
}

double
mt_describe_value (const MtScene *scene, MtPartId id)
{
  return mt_describe_in_user_units (&mt_scene_get_part (scene, id)->joint,
                                    mt_scene_get_value (scene, id));
}

char *
mt_describe_joint (const MtScene *scene, MtPartId id)
{
  const MtJoint *joint = &mt_scene_get_part (scene, id)->joint;
  const char *type = mt_joint_type_names[joint->type];

  if (joint->passive)
    return g_strdup_printf ("%s (%s, passive)", joint->name, type);

  if (joint->leaders) {
    g_autofree char *sum = mt_coupling_describe (scene, id);

    return g_strdup_printf ("%s (%s, = %s)", joint->name, type, sum);
  }

  if (!mt_joint_type_has_limits (joint->type))
    return g_strdup_printf ("%s (%s)", joint->name, type);

  g_autofree char *lower = mt_joint_type_format (joint->type, joint->limits.from);
  g_autofree char *upper = mt_joint_type_format (joint->type, joint->limits.to);

  /* Translators: a joint's name, type and limits. */
  return g_strdup_printf (_ ("%s (%s, %s to %s)"), joint->name, type, lower, upper);
}

static JsonObject *
json_coupling (const MtScene *scene, const MtJoint *joint)
{
  JsonObject *object = json_object_new ();
  JsonObject *leaders = json_object_new ();

  for (guint i = 0; i < mt_joint_count_leaders (joint); i++) {
    const MtCouplingTerm term = mt_joint_leader (joint, i);
    const MtJoint *leader = &mt_scene_get_part (scene, term.leader)->joint;

    json_object_set_double_member (leaders, leader->name,
                                   term.ratio / mt_coupling_unit (joint->type, leader->type));
  }

  json_object_set_object_member (object, "leaders", leaders);
  json_object_set_double_member (object, "offset",
                                 mt_describe_in_user_units (joint, joint->offset));
  return object;
}

JsonObject *
mt_json_joint (const MtScene *scene, MtPartId id)
{
  const MtJoint *joint = &mt_scene_get_part (scene, id)->joint;
  const MtJointLine line = mt_scene_get_joint_line (scene, id);
  const double limits[] = { mt_describe_in_user_units (joint, joint->limits.from),
                            mt_describe_in_user_units (joint, joint->limits.to) };
  JsonObject *object = json_object_new ();

  json_object_set_string_member (object, "name", joint->name);
  json_object_set_string_member (object, "type", mt_joint_type_names[joint->type]);
  json_object_set_string_member (object, "parent", mt_scene_get_part (scene, joint->parent)->name);

  if (joint->type != MT_JOINT_FIXED) {
    json_object_set_array_member (object, "axis", mt_json_vec3 (line.axis));
    json_object_set_array_member (object, "pivot", mt_json_vec3 (line.pivot));
    json_object_set_double_member (object, "value", mt_describe_value (scene, id));
    json_object_set_double_member (object, "damping", joint->damping);
    json_object_set_double_member (object, "friction", joint->friction);
  }
  if (joint->effort > 0)
    json_object_set_double_member (object, "effort", joint->effort);
  if (joint->speed > 0)
    json_object_set_double_member (object, "speed",
                                   mt_describe_in_user_units (joint, joint->speed));
  if (mt_joint_type_has_limits (joint->type))
    json_object_set_array_member (object, "limits", mt_json_numbers (limits, 2));
  if (joint->passive)
    json_object_set_boolean_member (object, "passive", TRUE);
  if (joint->leaders)
    json_object_set_object_member (object, "coupling", json_coupling (scene, joint));

  return object;
}
