#include "model/rules.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"
#include "base/tolerance.h"
#include "model/feature-rules.h"
#include "model/property.h"

gboolean
mt_rules_check_settings (MtSettings settings, GError **error)
{
  return mt_properties_check (MT_OWNER_ASSEMBLY, &settings, _ ("robot"), error);
}

gboolean
mt_rules_check_name (const char *name, GError **error)
{
  if (!*name)
    return mt_refuse (error, _ ("A name cannot be empty."));
  if (!mt_text_is_printable (name))
    return mt_refuse (error, _ ("A name must be UTF-8 text without control characters."));
  if (name[0] == ' ' || g_str_has_suffix (name, " "))
    return mt_refuse (error, _ ("The name “%s” starts or ends with a space."), name);

  return TRUE;
}

static gboolean
check_range (const MtPart *part, MtVec3 numbers, GError **error)
{
  return mt_vec3_is_within (numbers, MT_MAX_MAGNITUDE) ||
         mt_refuse (error, _ ("A number for “%s” is beyond the limit of %.0f."), part->name,
                    MT_MAX_MAGNITUDE);
}

static gboolean
check_placement (const MtPart *part, MtPlacement placement, GError **error)
{
  return check_range (part, placement.at, error) &&
         check_range (part, mt_vec3_scale (placement.rotate, mt_degrees (1)), error);
}

static double
smallest (MtVec3 v)
{
  return mt_min (v.x, mt_min (v.y, v.z));
}

static gboolean
check_scale (const MtPart *part, MtVec3 scale, GError **error)
{
  if (smallest (mt_vec3_abs (scale)) < MT_MIN_SCALE)
    return mt_refuse (error, _ ("A scale of zero would flatten “%s”."), part->name);

  return check_range (part, scale, error);
}

/* Only a feature can be at fault, and those are checked where they stand in the part. */
static gboolean
blame (const MtPart *part, const MtShape *shape, const GError *cause, GError **error)
{
  g_autofree char *text = mt_part_blame_feature (
    part, (guint) (shape - &g_array_index (part->shapes, MtShape, 0)), cause->message);

  return mt_refuse (error, "%s", text);
}

gboolean
mt_rules_check_shape (const MtPart *part, const MtShape *shape, GError **error)
{
  g_autoptr (GError) cause = NULL;

  if (!check_scale (part, shape->scale, error) ||
      !check_placement (part, shape->placement, error) || !check_range (part, shape->size, error) ||
      !mt_properties_check (MT_OWNER_SHAPE, shape, part->name, error))
    return FALSE;
  if (!mt_shape_check_feature (shape, &cause))
    return blame (part, shape, cause, error);
  if (mt_shape_kind_is_primitive (shape->kind) && smallest (shape->size) < MT_MIN_SCALE)
    return mt_refuse (error, _ ("The sizes of “%s” must be more than zero."), part->name);
  if (shape->path && !mt_text_is_printable (shape->path))
    return mt_refuse (
      error, _ ("The path of the mesh of “%s” must be UTF-8 text without control characters."),
      part->name);

  return TRUE;
}

gboolean
mt_rules_check_shapes (const MtPart *part, GError **error)
{
  if (part->shapes->len > MT_MAX_PARTS || mt_part_count_members (part) > MT_MAX_PARTS)
    return mt_refuse (error, _ ("“%s” has more shapes than the limit of %u."), part->name,
                      MT_MAX_PARTS);

  for (guint i = 0; i < part->shapes->len; i++)
    if (!mt_rules_check_shape (part, &g_array_index (part->shapes, MtShape, i), error))
      return FALSE;

  return check_scale (part, part->scale, error);
}

static gboolean
check_mass (const MtPart *part, const MtMassSpec *spec, GError **error)
{
  const MtMass *given = &spec->given;
  const MtTensor inertia = mt_tensor_scale (given->inertia, 1 / MT_SQUARE_METRE);

  if (given->mass < 0)
    return mt_refuse (error, _ ("The mass of “%s” cannot be negative."), part->name);

  return check_range (part, mt_vec3 (given->mass, spec->density, 0), error) &&
         check_range (part, given->centre, error) && check_range (part, inertia.moments, error) &&
         check_range (part, inertia.products, error);
}

gboolean
mt_rules_check_mass (const MtPart *part, GError **error)
{
  for (guint number = 1; number <= mt_part_count_members (part); number++)
    if (!check_mass (part, &mt_part_get_member (part, number)->mass, error))
      return FALSE;

  return mt_properties_check (MT_OWNER_PART, part, part->name, error) &&
         check_mass (part, &part->mass, error);
}

gboolean
mt_rules_check_sensor (const MtPart *part, const MtSensor *sensor, GError **error)
{
  if (!mt_rules_check_name (sensor->name, error) ||
      !check_placement (part, sensor->placement, error) ||
      !mt_properties_check (MT_OWNER_SENSOR, sensor, sensor->name, error))
    return FALSE;
  if (!mt_sensor_sees (sensor))
    return TRUE;

  if (sensor->width == 0 || sensor->height == 0 || sensor->near >= sensor->far)
    return mt_refuse (
      error, _ ("“%s” needs a width, a height, and a furthest distance beyond its nearest."),
      sensor->name);
  return !mt_sensor_is_camera (sensor) || (sensor->fov > 0 && sensor->fov < 180) ||
         mt_refuse (error, _ ("The field of view of “%s” must lie between 0° and 180°."),
                    sensor->name);
}

static gboolean
check_unique (const MtScene *scene, const MtPart *part, GError **error)
{
  for (guint i = 0; i < mt_scene_count_parts (scene); i++) {
    const MtPart *other = mt_scene_part_at (scene, i);

    if (other != part && strcmp (other->name, part->name) == 0)
      return mt_refuse (error, _ ("There is already a part named “%s”."), part->name);
    if (other != part && part->joint.name && g_strcmp0 (other->joint.name, part->joint.name) == 0)
      return mt_refuse (error, _ ("There is already a joint named “%s”."), part->joint.name);
  }

  return TRUE;
}

/* The walk is bounded, since it may run into a cycle that other parts form. */
static gboolean
check_no_cycle (const MtScene *scene, const MtPart *part, GError **error)
{
  const MtPart *parent = mt_scene_get_part (scene, part->joint.parent);
  const MtPart *above = parent;

  if (parent == part)
    return mt_refuse (error, _ ("“%s” cannot be attached to itself: that would make a cycle."),
                      part->name);

  for (guint steps = mt_scene_count_parts (scene); above && steps > 0; steps--) {
    if (above == part)
      return mt_refuse (
        error, _ ("“%s” cannot be attached to “%s”, which hangs on it: that would make a cycle."),
        part->name, parent->name);

    above = mt_scene_get_part (scene, above->joint.parent);
  }

  return TRUE;
}

static gboolean
check_joint (const MtPart *part, GError **error)
{
  const MtJoint *joint = &part->joint;
  const MtVec3 limits = { mt_joint_type_to_user (joint->type, joint->limits.from),
                          mt_joint_type_to_user (joint->type, joint->limits.to), 0 };

  if (!mt_rules_check_name (joint->name, error) || !check_range (part, joint->axis, error) ||
      !check_range (part, joint->pivot, error) || !check_range (part, limits, error) ||
      !mt_properties_check (MT_OWNER_JOINT, joint, joint->name, error))
    return FALSE;
  if (mt_vec3_length (joint->axis) < MT_SAVED_EPSILON)
    return mt_refuse (error, _ ("The axis of the joint “%s” is zero, and so has no direction."),
                      joint->name);
  if (mt_span_is_empty (joint->limits))
    return mt_refuse (error, _ ("The lower limit of the joint “%s” is above its upper limit."),
                      joint->name);

  return TRUE;
}

static gboolean
check_leader (const MtScene *scene, const MtPart *part, guint index, GError **error)
{
  const MtCouplingTerm term = mt_joint_leader (&part->joint, index);
  const MtPart *leader = mt_scene_get_part (scene, term.leader);

  if (!mt_part_moves (part) || !mt_part_moves (leader))
    return mt_refuse (error, _ ("The joint “%s” is fixed, so it cannot be coupled."),
                      (mt_part_moves (part) ? leader : part)->joint.name);

  for (guint i = 0; i < index; i++)
    if (mt_joint_leader (&part->joint, i).leader == term.leader)
      return mt_refuse (error, _ ("“%s” is named twice as a leader of “%s”."), leader->joint.name,
                        part->joint.name);

  return check_range (part,
                      mt_vec3 (term.ratio / mt_coupling_unit (part->joint.type, leader->joint.type),
                               mt_joint_type_to_user (part->joint.type, part->joint.offset), 0),
                      error);
}

gboolean
mt_rules_check_part (const MtScene *scene, const MtPart *part, GError **error)
{
  if (mt_scene_count_parts (scene) > MT_MAX_PARTS)
    return mt_refuse (error, _ ("There are more parts than the limit of %u."), MT_MAX_PARTS);

  for (guint i = 0; i < mt_joint_count_leaders (&part->joint); i++)
    if (!check_leader (scene, part, i, error))
      return FALSE;

  for (guint i = 0; i < mt_part_count_sensors (part); i++)
    if (!mt_rules_check_sensor (part, mt_part_get_sensor (part, i), error))
      return FALSE;

  return mt_rules_check_name (part->name, error) && check_unique (scene, part, error) &&
         mt_rules_check_mass (part, error) && check_placement (part, part->placement, error) &&
         (mt_part_is_root (part) ||
          (check_no_cycle (scene, part, error) && check_joint (part, error)));
}
