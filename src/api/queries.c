/* Opening robots, and the questions about one pose. */
#include "api/robot.h"
#include "base/file.h"
#include "collision/contact.h"
#include "contact/collision-checker.h"
#include "edit/pose.h"
#include "formats/robot-file.h"
#include "model/solids.h"
#include "ops/lab-calls.h"

G_STATIC_ASSERT (MORTISE_REVOLUTE == (int) MT_JOINT_REVOLUTE &&
                 MORTISE_CONTINUOUS == (int) MT_JOINT_CONTINUOUS &&
                 MORTISE_PRISMATIC == (int) MT_JOINT_PRISMATIC);
G_STATIC_ASSERT (MORTISE_NEAR == (int) MT_CONTACT_NEAR &&
                 MORTISE_TOUCHING == (int) MT_CONTACT_TOUCHING &&
                 MORTISE_COLLIDING == (int) MT_CONTACT_COLLIDING);

G_STATIC_ASSERT (MORTISE_CHECK_ADJACENT == (int) MT_CHECK_ADJACENT);

/* Or else translated messages would be in the encoding of the program's locale. */
__attribute__ ((constructor)) static void
choose_encoding (void)
{
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
}

static gboolean
check_number (int number, guint count)
{
  GError *error = NULL;

  if (number >= 0 && (guint) number < count)
    return TRUE;

  mt_refuse (&error, _ ("The number %d is out of range: there are %u."), number, count);
  mt_library_fail (error);
  return FALSE;
}

static const MtPart *
get_part (const MortiseRobot *robot, int part)
{
  return mt_library_check_given (robot) && check_number (part, mt_scene_count_parts (robot->scene))
           ? mt_scene_part_at (robot->scene, (guint) part)
           : NULL;
}

/* The part that hangs on it. */
static const MtPart *
get_joint (const MortiseRobot *robot, int joint)
{
  return mt_library_check_given (robot) && check_number (joint, robot->tree->n_variables)
           ? robot->tree->links[robot->tree->driven[joint]].part
           : NULL;
}

static int
number_of (const MortiseRobot *robot, MtPartId id)
{
  return id != MT_NO_PART ? (int) mt_scene_index_of (robot->scene, id) : MORTISE_WORLD;
}

static void
put_vec3 (double *numbers, MtVec3 v)
{
  for (int i = 0; i < 3; i++)
    numbers[i] = mt_vec3_get (v, i);
}

const char *
mortise_version (void)
{
  return MT_VERSION;
}

const char *
mortise_error (void)
{
  return mt_library_get_error ();
}

MortiseRobot *
mortise_open (const char *path)
{
  return mortise_open_with (path, NULL, NULL);
}

static MortiseRobot *
open_lab (MtGuest *guest)
{
  g_autoptr (MtLabView) view = mt_guest_look (guest);
  MortiseRobot *robot = mt_robot_new (view->scene, NULL, "");

  robot->guest = guest;
  return robot;
}

MortiseRobot *
mortise_open_with (const char *path, const char *const *arguments, const char *const *package_paths)
{
  if (!mt_library_check_given (path))
    return NULL;

  GError *error = NULL;
  MtGuest *guest = NULL;

  if (!mt_lab_join_if_invited (path, &guest, &error)) {
    mt_library_fail (error);
    return NULL;
  }

  if (guest)
    return open_lab (guest);

  g_autoptr (MtWarnings) warnings = mt_warnings_new ();
  g_autofree char *fingerprint = mt_file_fingerprint (path);
  g_autoptr (MtScene) scene = mt_robot_load (
    path,
    (MtRobotReading){ .warnings = warnings,
                      .options = { .arguments = arguments, .package_paths = package_paths } },
    &error);

  if (!scene) {
    mt_library_fail (error);
    return NULL;
  }

  g_autofree char *solids = mt_scene_describe_solids (scene);

  if (solids)
    mt_warn_at (warnings, NULL, 0, "%s", solids);

  g_autofree char *lines = mt_warnings_join (warnings);
  g_autofree char *absolute = mt_path_absolute (path);

  MortiseRobot *robot = mt_robot_new (scene, absolute, lines);

  g_hash_table_insert (robot->fingerprints, g_steal_pointer (&absolute),
                       g_steal_pointer (&fingerprint));
  return robot;
}

MortiseRobot *
mortise_new (void)
{
  g_autoptr (MtScene) scene = mt_scene_new ();

  return mt_robot_new (scene, NULL, "");
}

const char *
mortise_warnings (const MortiseRobot *robot)
{
  return mt_library_check_given (robot) ? robot->warnings : NULL;
}

static void
copy_fingerprint (gpointer path, gpointer fingerprint, gpointer fingerprints)
{
  g_hash_table_insert (fingerprints, g_strdup (path), g_strdup (fingerprint));
}

MortiseRobot *
mortise_copy (const MortiseRobot *robot)
{
  if (!mt_library_check_given (robot))
    return NULL;

  MortiseRobot *copy = mt_robot_new (robot->scene, robot->path, robot->warnings);

  g_hash_table_foreach (robot->fingerprints, copy_fingerprint, copy->fingerprints);
  return copy;
}

void
mortise_close (MortiseRobot *robot)
{
  if (robot)
    mt_robot_free (robot);
}

int
mortise_part_count (const MortiseRobot *robot)
{
  return mt_library_check_given (robot) ? (int) mt_scene_count_parts (robot->scene) : -1;
}

const char *
mortise_part_name (const MortiseRobot *robot, int part)
{
  const MtPart *found = get_part (robot, part);

  return found ? g_string_chunk_insert_const (robot->names, found->name) : NULL;
}

int
mortise_find_part (const MortiseRobot *robot, const char *name)
{
  GError *error = NULL;

  if (!mt_library_check_given (robot) || !mt_library_check_given (name))
    return -1;

  const MtPart *found = mt_scene_find_part (robot->scene, name, &error);

  return found ? number_of (robot, found->id) : mt_library_fail (error);
}

int
mortise_part_parent (const MortiseRobot *robot, int part)
{
  const MtPart *found = get_part (robot, part);

  return found ? number_of (robot, found->joint.parent) : -1;
}

int
mortise_joint_count (const MortiseRobot *robot)
{
  return mt_library_check_given (robot) ? (int) robot->tree->n_variables : -1;
}

const char *
mortise_joint_name (const MortiseRobot *robot, int joint)
{
  const MtPart *found = get_joint (robot, joint);

  return found ? g_string_chunk_insert_const (robot->names, found->joint.name) : NULL;
}

int
mortise_find_joint (const MortiseRobot *robot, const char *name)
{
  GError *error = NULL;

  if (!mt_library_check_given (robot) || !mt_library_check_given (name))
    return -1;

  const MtPart *found = mt_scene_find_joint (robot->scene, name, &error);

  if (found && mt_part_is_driven (found))
    return (int) mt_kinematic_tree_get_variable (robot->tree, found->id);
  if (found)
    mt_refuse (&error, _ ("The joint “%s” is fixed or follows others, so it cannot be set."), name);
  return mt_library_fail (error);
}

int
mortise_joint_type (const MortiseRobot *robot, int joint)
{
  const MtPart *found = get_joint (robot, joint);

  return found ? (int) found->joint.type : -1;
}

int
mortise_joint_limits (const MortiseRobot *robot, int joint, double limits[2])
{
  const MtPart *found = get_joint (robot, joint);

  if (!found || !mt_library_check_given (limits))
    return -1;

  const MtSpan range =
    mt_joint_type_has_limits (found->joint.type) ? found->joint.limits : MT_SPAN_ALL;

  limits[0] = mt_joint_type_to_user (found->joint.type, range.from);
  limits[1] = mt_joint_type_to_user (found->joint.type, range.to);
  return 0;
}

int
mortise_get_joint (const MortiseRobot *robot, int joint, double *value)
{
  const MtPart *found = get_joint (robot, joint);

  if (!found || !mt_library_check_given (value))
    return -1;

  *value = mt_joint_type_to_user (found->joint.type, mt_scene_get_value (robot->scene, found->id));
  return 0;
}

int
mortise_set_joint (MortiseRobot *robot, int joint, double value)
{
  const MtPart *found = get_joint (robot, joint);
  GError *error = NULL;

  if (!found)
    return -1;
  if (!isfinite (value)) {
    mt_refuse (&error, _ ("The value for the joint “%s” is not a finite number."),
               found->joint.name);
    return mt_library_fail (error);
  }

  return mt_scene_advance (&robot->scene,
                           mt_edit_drive (robot->scene, found->id,
                                          mt_joint_type_from_user (found->joint.type, value),
                                          &error))
           ? 0
           : mt_library_fail (error);
}

int
mortise_get_frame (const MortiseRobot *robot, int part, double frame[7])
{
  const MtPart *found = get_part (robot, part);

  if (!found || !mt_library_check_given (frame))
    return -1;

  mt_transform_to_numbers (mt_scene_get_frame (robot->scene, found->id), frame);
  return 0;
}

int
mortise_check (MortiseRobot *robot, int flags)
{
  if (!mt_library_check_given (robot) || !mt_library_check_flags (robot, flags))
    return -1;

  const MtKinematicTree *tree = robot->tree;
  g_autofree MtTransform *frames = g_new0 (MtTransform, tree->n_links + 1);

  mt_kinematic_tree_read_frames (tree, robot->scene, frames);
  if (!robot->checkers[flags])
    robot->checkers[flags] = mt_collision_checker_new (tree, (MtCheckFlags) flags);

  g_array_unref (robot->collisions);
  robot->collisions = mt_collision_checker_list (robot->checkers[flags], frames);
  return (int) robot->collisions->len;
}

int
mortise_get_collision (const MortiseRobot *robot, int index, int parts[2], double point[3])
{
  if (!mt_library_check_given (robot) || !mt_library_check_given (parts) ||
      !check_number (index, robot->collisions->len))
    return -1;

  const MtCollision *collision = &g_array_index (robot->collisions, MtCollision, index);

  parts[0] = number_of (robot, collision->pair.first);
  parts[1] = number_of (robot, collision->pair.second);
  if (point)
    put_vec3 (point, collision->where);
  return 0;
}

int
mortise_clearance (const MortiseRobot *robot, int a, int b, double *gap, double points[6])
{
  const MtPart *parts[] = { get_part (robot, a), get_part (robot, b) };
  GError *error = NULL;
  MtBody bodies[2];

  if (!parts[0] || !parts[1])
    return -1;
  if (a == b)
    mt_refuse (&error, _ ("A gap needs two different parts, but “%s” is named twice."),
               parts[0]->name);
  if (error || !mt_scene_get_body (robot->scene, parts[0]->id, &bodies[0], &error) ||
      !mt_scene_get_body (robot->scene, parts[1]->id, &bodies[1], &error))
    return mt_library_fail (error);

  const MtContact contact =
    mt_contact_measure (&bodies[0], &bodies[1], mt_scene_get_settings (robot->scene).threshold);

  if (gap)
    *gap = contact.gap.distance;
  for (gsize i = 0; i < 2 && points; i++)
    put_vec3 (points + 3 * i, contact.gap.points[i]);
  return (int) contact.state;
}
