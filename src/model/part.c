#include "model/part.h"

#include "base/error.h"
#include "base/text.h"
#include "base/tolerance.h"

const char *const mt_role_names[] = { "floating", "fixed", "environment", NULL };

MtPart *
mt_part_new (MtPartId id, const char *name)
{
  MtPart *part = g_atomic_rc_box_new0 (MtPart);

  part->id = id;
  part->name = g_strdup (name);
  part->origin = MT_TRANSFORM_IDENTITY;
  part->shapes = mt_shapes_new ();
  part->scale = MT_VEC3_ONE;

  return part;
}

MtPart *
mt_part_copy (const MtPart *part)
{
  MtPart *copy = g_atomic_rc_box_dup (sizeof *part, (MtPart *) part);

  copy->name = g_strdup (part->name);
  copy->group = mt_text_share (part->group);
  copy->planning_group = mt_text_share (part->planning_group);
  copy->members = part->members ? g_array_ref (part->members) : NULL;
  copy->joint = mt_joint_copy (&part->joint);
  copy->foreign = mt_text_share (part->foreign);
  copy->mjcf = mt_text_share (part->mjcf);
  copy->sensors = part->sensors ? g_array_ref (part->sensors) : NULL;
  copy->slots = part->slots ? g_array_ref (part->slots) : NULL;
  copy->path = part->path ? g_array_ref (part->path) : NULL;
  copy->shapes = mt_shapes_copy (part->shapes);
  copy->built = part->built ? g_array_ref (part->built) : NULL;
  copy->failure = mt_text_share (part->failure);
  copy->looks = part->looks ? mt_mesh_ref (part->looks) : NULL;
  copy->solid = part->solid ? mt_mesh_ref (part->solid) : NULL;
  copy->matter = part->matter ? mt_mesh_ref (part->matter) : NULL;

  return copy;
}

MtPart *
mt_part_ref (const MtPart *part)
{
  return g_atomic_rc_box_acquire ((MtPart *) part);
}

static void
clear_part (gpointer data)
{
  MtPart *part = data;

  g_free (part->name);
  g_clear_pointer (&part->group, g_ref_string_release);
  g_clear_pointer (&part->planning_group, g_ref_string_release);
  g_clear_pointer (&part->members, g_array_unref);
  mt_joint_clear (&part->joint);
  g_clear_pointer (&part->foreign, g_ref_string_release);
  g_clear_pointer (&part->mjcf, g_ref_string_release);
  g_clear_pointer (&part->sensors, g_array_unref);
  g_array_unref (part->shapes);
  g_clear_pointer (&part->built, g_array_unref);
  g_clear_pointer (&part->failure, g_ref_string_release);
  g_clear_pointer (&part->slots, g_array_unref);
  g_clear_pointer (&part->path, g_array_unref);
  g_clear_pointer (&part->looks, mt_mesh_unref);
  g_clear_pointer (&part->solid, mt_mesh_unref);
  g_clear_pointer (&part->matter, mt_mesh_unref);
}

void
mt_part_unref (MtPart *part)
{
  g_atomic_rc_box_release_full (part, clear_part);
}

const MtSensor *
mt_part_find_sensor (const MtPart *part, const char *name)
{
  for (guint i = 0; i < mt_part_count_sensors (part); i++)
    if (g_str_equal (mt_part_get_sensor (part, i)->name, name))
      return mt_part_get_sensor (part, i);

  return NULL;
}

GArray *
mt_part_edit_sensors (MtPart *part)
{
  g_autoptr (GArray) shared = part->sensors;

  part->sensors = g_array_new (FALSE, FALSE, sizeof (MtSensor));
  g_array_set_clear_func (part->sensors, (GDestroyNotify) mt_sensor_clear);
  for (guint i = 0; shared && i < shared->len; i++)
    g_array_append_vals (
      part->sensors, (const MtSensor[]){ mt_sensor_copy (&g_array_index (shared, MtSensor, i)) },
      1);

  return part->sensors;
}

gboolean
mt_part_put_sensor (MtPart *part, const MtSensor *sensor, GError **error)
{
  const MtSensor *old = mt_part_find_sensor (part, sensor->name);
  const guint index =
    old ? (guint) (old - mt_part_get_sensor (part, 0)) : mt_part_count_sensors (part);

  if (index >= MT_MAX_SENSORS)
    return mt_refuse (error, _ ("“%s” has more sensors than the limit of %u."), part->name,
                      MT_MAX_SENSORS);

  const MtSensor copy = mt_sensor_copy (sensor);
  GArray *sensors = mt_part_edit_sensors (part);

  if (old)
    g_array_remove_index (sensors, index);
  g_array_insert_val (sensors, index, copy);
  return TRUE;
}

/* Each goes on looking the same way, and stays upright. */
void
mt_part_move_sensors (MtPart *part, const MtTransform *map)
{
  GArray *sensors = part->sensors ? mt_part_edit_sensors (part) : NULL;

  for (guint i = 0; sensors && i < sensors->len; i++) {
    MtPlacement *placement = &g_array_index (sensors, MtSensor, i).placement;
    const MtTransform moved = mt_transform_compose (*map, mt_placement_to_frame (*placement));
    const MtVec3 ahead = mt_vec3_normalize (moved.axes[MT_AXIS_X]);
    const MtVec3 left = mt_vec3_normalize (mt_vec3_cross (moved.axes[MT_AXIS_Z], ahead));

    *placement = mt_placement_from_frame (
      (MtTransform){ { ahead, left, mt_vec3_cross (ahead, left) }, moved.origin });
  }
}

static void
clear_member (gpointer data)
{
  MtMember *member = data;

  g_clear_pointer (&member->name, g_ref_string_release);
  g_clear_pointer (&member->group, g_ref_string_release);
}

guint
mt_members_add (GArray *members, const MtMember *member)
{
  mt_text_share (member->name);
  mt_text_share (member->group);
  return g_array_append_vals (members, member, 1)->len;
}

GArray *
mt_part_edit_members (MtPart *part)
{
  g_autoptr (GArray) shared = part->members;

  part->members = g_array_new (FALSE, FALSE, sizeof (MtMember));
  g_array_set_clear_func (part->members, clear_member);
  for (guint i = 0; shared && i < shared->len; i++)
    mt_members_add (part->members, &g_array_index (shared, MtMember, i));

  return part->members;
}

void
mt_part_remove_shape (MtPart *part, guint index)
{
  const guint number = g_array_index (part->shapes, MtShape, index).member;
  gboolean is_last = number > 0;

  g_array_remove_index (part->shapes, index);
  for (guint i = 0; i < part->shapes->len; i++)
    is_last &= g_array_index (part->shapes, MtShape, i).member != number;
  if (!is_last)
    return;

  for (guint i = 0; i < part->shapes->len; i++)
    g_array_index (part->shapes, MtShape, i).member -=
      g_array_index (part->shapes, MtShape, i).member > number;
  if (g_array_remove_index (mt_part_edit_members (part), number - 1)->len == 0)
    g_clear_pointer (&part->members, g_array_unref);
}

void
mt_part_move_masses (MtPart *part, const MtTransform *motion)
{
  GArray *members = part->members ? mt_part_edit_members (part) : NULL;

  part->mass.given = mt_mass_move (part->mass.given, motion);
  for (guint i = 0; members && i < members->len; i++) {
    MtMass *given = &g_array_index (members, MtMember, i).mass.given;

    *given = mt_mass_move (*given, motion);
  }
}

guint
mt_part_main_shape (const MtPart *part)
{
  for (guint i = 0; i < part->shapes->len; i++)
    if (g_array_index (part->shapes, MtShape, i).problem)
      return i;

  return 0;
}

const char *
mt_part_get_problem (const MtPart *part)
{
  return part->problem;
}

char *
mt_part_name_feature (const MtPart *part, guint index)
{
  const MtShape *shape = &g_array_index (part->shapes, MtShape, index);
  g_autofree char *what = g_strjoin (", ", mt_shape_kind_names[shape->kind], shape->name, NULL);

  return g_strdup_printf (_ ("Feature %u of “%s” (%s)"), index + 1, part->name, what);
}

char *
mt_part_blame_feature (const MtPart *part, guint index, const char *cause)
{
  g_autofree char *name = mt_part_name_feature (part, index);

  return g_strdup_printf (_ ("%s cannot be built. %s"), name, cause);
}

void
mt_part_set_placement (MtPart *part, MtPlacement placement)
{
  part->placement = placement;
  part->origin = mt_placement_to_frame (placement);
}

void
mt_part_set_origin (MtPart *part, MtTransform origin)
{
  part->origin.origin = origin.origin;
  part->placement.at = origin.origin;

  if (!mt_transform_is_near (&part->origin, &origin, MT_EPSILON))
    mt_part_set_placement (part, mt_placement_from_frame (origin));
}
