#include "ops/describe.h"

#include "base/number.h"
#include "model/compound.h"
#include "model/control.h"
#include "model/coupling.h"
#include "model/part-pair.h"
#include "model/property.h"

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
  double numbers[7];

  mt_transform_to_numbers (frame, numbers);
  return mt_json_numbers (numbers, 7);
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

  if (mt_scene_get_compound (scene, mt_scene_get_part (scene, id)).count > 0)
    return g_strdup_printf ("%s (%s)", joint->compound_name,
                            mt_compound_type_names[joint->compound]);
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

static void
add_property (JsonObject *object, const MtProperty *property, gconstpointer owner)
{
  const MtVec3 value = mt_property_get (property, owner);
  g_autofree char *text = mt_property_format (property, owner);

  if (property->type == MT_PROPERTY_NUMBER)
    json_object_set_double_member (object, property->name, g_ascii_strtod (text, NULL));
  else if (property->type == MT_PROPERTY_COUNT)
    json_object_set_int_member (object, property->name, (gint64) value.x);
  else if (property->type == MT_PROPERTY_VECTOR)
    json_object_set_array_member (object, property->name, mt_json_vec3 (value));
  else
    json_object_set_string_member (object, property->name, text);
}

void
mt_json_add_properties (JsonObject *object, MtOwnerKind kind, gconstpointer owner)
{
  MT_EACH_PROPERTY (property, kind)
    if (mt_property_is_set (property, owner) && !json_object_has_member (object, property->name))
      add_property (object, property, owner);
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
  static const char *const always[] = { "damping", "friction" };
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
    mt_json_add_properties (object, MT_OWNER_JOINT, joint);
    for (gsize i = 0; i < G_N_ELEMENTS (always); i++)
      add_property (object, mt_property_find (MT_OWNER_JOINT, always[i]), joint);
    json_object_set_string_member (
      object, "control",
      mt_property_find (MT_OWNER_JOINT, "control")
        ->choices[mt_scene_get_control (scene, mt_scene_get_part (scene, id))]);
  }
  if (mt_scene_get_compound (scene, mt_scene_get_part (scene, id)).count > 0) {
    json_object_set_string_member (object, "compound", mt_compound_type_names[joint->compound]);
    json_object_set_string_member (object, "compound_name", joint->compound_name);
  }
  if (mt_joint_type_has_limits (joint->type))
    json_object_set_array_member (object, "limits", mt_json_numbers (limits, 2));
  if (joint->passive)
    json_object_set_boolean_member (object, "passive", TRUE);
  if (joint->leaders)
    json_object_set_object_member (object, "coupling", json_coupling (scene, joint));

  return object;
}

JsonArray *
mt_json_texts (const GPtrArray *texts)
{
  JsonArray *array = json_array_sized_new (texts->len);

  for (guint i = 0; i < texts->len; i++)
    json_array_add_string_element (array, texts->pdata[i]);

  return array;
}

void
mt_json_add_tolerance (JsonObject *object, const MtSizeTolerance *tolerance, double diameter)
{
  g_autofree char *text = mt_size_tolerance_spell (tolerance);
  const MtSpan limits = mt_size_tolerance_get_limits (tolerance, diameter);

  if (!text)
    return;

  json_object_set_string_member (object, "tolerance", text);
  json_object_set_array_member (object, "limits",
                                mt_json_numbers ((const double[]){ limits.from, limits.to }, 2));
}
