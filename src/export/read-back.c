#include "export/read-back.h"

#include "base/error.h"
#include "formats/import.h"
#include "formats/robot-file.h"
#include "formats/sdf/writer.h"
#include "formats/usd/read-back.h"

/* As a share of a part's size: how far two meshes of one exact solid may reach differently. */
#define FACETS 5e-3

#define RANDOM_POSES 8
#define AGREEMENT 1e-6

typedef struct {
  MtExportCheck *check;
  const MtExportModel *robot;
  const MtScene *read;
  const MtPart **parts; /* For each body; NULL for the world. */
  double *shifts;       /* For each, the value that is zero in the file. */
} Comparison;

static void
compare_mass (MtExportCheck *check, MtMass ours, MtMass theirs)
{
  const double size = mt_export_check_size_of (ours.inertia);

  if (ours.mass == 0 && theirs.mass == 0)
    return;

  check->mass =
    mt_max (check->mass, fabs (ours.mass - theirs.mass) / mt_max (ours.mass, theirs.mass));
  check->position = mt_max (check->position, mt_vec3_distance (ours.centre, theirs.centre));
  if (size > 0)
    check->inertia = mt_max (
      check->inertia,
      mt_export_check_size_of (mt_tensor_add (ours.inertia, mt_tensor_scale (theirs.inertia, -1))) /
        size);
  check->has_wrong_inertia = check->inertia > AGREEMENT;
}

/* A reader takes a range of thousands of turns for none. */
static gboolean
compare_limits (MtExportCheck *check, const MtJoint *ours, const MtJoint *theirs, double shift)
{
  double *difference = ours->type == MT_JOINT_PRISMATIC ? &check->position : &check->angle;

  if (mt_joint_type_has_limits (ours->type) && mt_joint_type_has_limits (theirs->type))
    *difference =
      mt_max (*difference, mt_max (fabs (ours->limits.from - shift - theirs->limits.from),
                                   fabs (ours->limits.to - shift - theirs->limits.to)));

  return ours->type == theirs->type ||
         (mt_joint_type_turns (theirs->type) && ours->limits.to > 1e5);
}

static gboolean
match_parts (const Comparison *self, GError **error)
{
  for (guint i = 0; i < self->robot->n_bodies; i++) {
    const MtExportBody *body = &self->robot->bodies[i];
    const MtPart *part = self->parts[i] = mt_scene_find_part (self->read, body->name, NULL);

    if (body->is_world)
      continue;
    if (!part || !compare_limits (self->check, &body->part->joint, &part->joint, self->shifts[i]))
      return mt_refuse (error, _ ("“%s” is missing, or hangs on another kind of joint."),
                        body->name);

    compare_mass (self->check, body->mass, part->mass.given);
  }

  return TRUE;
}

/* By the file's own tree, origins and axes, with the values of @posed. */
static void
compare_pose (const Comparison *self, const MtScene *posed)
{
  const guint count = mt_scene_count_parts (self->read);
  g_autoptr (GArray) outline = mt_scene_outline (self->read);
  g_autofree double *values = g_new0 (double, count);
  g_autofree MtTransform *frames = g_new0 (MtTransform, count);

  for (guint i = 0; i < self->robot->n_bodies; i++)
    if (self->parts[i])
      values[mt_scene_index_of (self->read, self->parts[i]->id)] =
        mt_scene_get_value (posed, self->robot->bodies[i].part->id) - self->shifts[i];

  for (guint i = 0; i < count; i++) {
    const MtPart *part = g_array_index (outline, MtOutlineRow, i).part;
    const guint index = mt_scene_index_of (self->read, part->id);

    frames[index] = mt_transform_compose (
      mt_part_is_root (part) ? MT_TRANSFORM_IDENTITY
                             : frames[mt_scene_index_of (self->read, part->joint.parent)],
      mt_part_get_local_frame (part, values[index]));
  }

  for (guint i = 0; i < self->robot->n_bodies; i++)
    if (self->parts[i])
      mt_export_check_add_frames (self->check,
                                  mt_scene_get_frame (posed, self->robot->bodies[i].part->id),
                                  frames[mt_scene_index_of (self->read, self->parts[i]->id)]);
}

static gboolean
compare (MtExportCheck *check, const MtExportModel *robot, const MtScene *read, GError **error)
{
  g_autofree const MtPart **parts = g_new0 (const MtPart *, robot->n_bodies);
  g_autofree double *shifts = g_new0 (double, robot->n_bodies);
  g_autofree double *variables = g_new0 (double, robot->tree->n_variables + 1);
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  const Comparison self = { check, robot, read, parts, shifts };

  for (guint i = 0; robot->flags & MT_EXPORT_MODEL_SDF && i < robot->n_bodies; i++)
    shifts[i] = mt_sdf_get_written_value (robot->scene, robot->bodies[i].part);
  if (!match_parts (&self, error))
    return FALSE;

  compare_pose (&self, robot->scene);
  for (int i = 0; i < RANDOM_POSES; i++) {
    mt_kinematic_tree_sample (robot->tree, random, variables);

    g_autoptr (MtScene) posed = mt_kinematic_tree_take_pose (robot->tree, variables, NULL);

    if (posed)
      compare_pose (&self, posed);
  }

  return TRUE;
}

gboolean
mt_read_back_sdf (MtExportCheck *check, const MtExportModel *robot, const char *path,
                  GError **error)
{
  g_autoptr (MtScene) read = mt_robot_load (path, (MtRobotReading){ 0 }, error);

  return read && compare (check, robot, read, error);
}

gboolean
mt_read_back_usd (MtExportCheck *check, const MtExportModel *robot, const char *path,
                  GError **error)
{
  g_autoptr (MtScene) read = mt_usd_read_back (path, error);

  return read && compare (check, robot, read, error);
}

static MtBox
include_mesh (MtBox box, const MtMesh *mesh, MtTransform map)
{
  for (guint i = 0; mesh && i < 3 * mesh->n_faces; i++)
    box = mt_box_include (
      box, mt_transform_point (&map, mesh->vertices[mesh->faces[i / 3].corners[i % 3].vertex]));

  return box;
}

static gboolean
read_back_posed (MtExportCheck *check, const MtExportModel *robot, const char *path, double unit,
                 MtAxis up, GError **error)
{
  g_autoptr (MtScene) empty = mt_scene_new ();
  g_auto (MtShape) shape = { 0 };
  g_autofree char *guess = NULL;
  MtBox ours = MT_BOX_EMPTY;

  for (guint i = 0; i < robot->n_bodies; i++)
    ours = include_mesh (ours, mt_part_get_shown_mesh (robot->bodies[i].part),
                         mt_scene_get_frame (robot->scene, robot->bodies[i].part->id));

  if (mt_box_is_empty (ours))
    return TRUE;
  if (!mt_import_shape (empty, path, (MtImportOptions){ .unit = unit, .has_up = TRUE, .up = up },
                        &shape, &guess, NULL, error))
    return FALSE;

  const MtBox theirs =
    include_mesh (MT_BOX_EMPTY, shape.source, mt_shape_get_file_transform (&shape, MT_VEC3_ONE));

  check->position =
    mt_max (mt_vec3_distance (ours.min, theirs.min), mt_vec3_distance (ours.max, theirs.max));
  return TRUE;
}

gboolean
mt_read_back_gltf (MtExportCheck *check, const MtExportModel *robot, const char *path,
                   GError **error)
{
  return read_back_posed (check, robot, path, MT_METRE, MT_AXIS_Y, error);
}

gboolean
mt_read_back_vrml (MtExportCheck *check, const MtExportModel *robot, const char *path,
                   GError **error)
{
  return read_back_posed (check, robot, path, MT_METRE, MT_AXIS_Z, error);
}

gboolean
mt_read_back_solids (MtExportCheck *check, const MtExportModel *robot, const char *path,
                     GError **error)
{
  for (guint i = 0; i < robot->n_bodies; i++)
    if (mt_part_get_shown_mesh (robot->bodies[i].part))
      check->slack =
        mt_max (check->slack,
                FACETS * mt_box_diagonal (mt_part_get_shown_mesh (robot->bodies[i].part)->bounds));

  return read_back_posed (check, robot, path, 1, MT_AXIS_Z, error);
}
