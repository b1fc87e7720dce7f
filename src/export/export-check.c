#include "export/export-check.h"

#include "base/error.h"
#include "base/file.h"
#include "base/tolerance.h"
#include "dynamics/engine.h"
#include "dynamics/versions.h"
#include "formats/export/mesh-file.h"
#include "formats/mjcf/frames.h"
#include "formats/urdf/frames.h"
#include "formats/urdf/writer.h"
#include "geometry/primitive.h"
#include "model/kept-mjcf.h"
#include "model/part-pair.h"

#define RANDOM_POSES 8
#define AGREEMENT 1e-6

/* MuJoCo's search for the principal axes of a URDF's tensor stops at a turn of 1.4e-6, or at
 * products of 1e-12 kg·m². This allows twice as much: as a share, and in kg·mm². */
#define AXES_SHARE 3e-6
#define AXES_PRODUCT 2e-6

/* In millimetres. MuJoCo finds the depth of an overlap no more exactly. */
#define LEAST_OVERLAP 0.01

/* In bytes: an STL of 10,000 faces. */
#define LARGEST_MESH 500000

/* In kg: the most that MuJoCo is told to give a link that has no mass. */
#define LEAST_MASS 1e-6

typedef struct {
  MtExportCheck *check;
  const MtExportModel *robot;
  MtEngine *engine;
  gboolean is_urdf;
  gboolean is_fused;  /* MuJoCo has made one body of the links that are fixed to each other. */
  MtTransform origin; /* From the assembly's world to the file's. */
} Comparison;

double
mt_export_check_size_of (MtTensor tensor)
{
  return mt_vec3_largest (
    mt_vec3_max (mt_vec3_abs (tensor.moments), mt_vec3_abs (tensor.products)));
}

void
mt_export_check_add_frames (MtExportCheck *check, MtTransform ours, MtTransform theirs)
{
  check->position = mt_max (check->position, mt_vec3_distance (ours.origin, theirs.origin));
  for (int i = 0; i < 3; i++)
    check->angle = mt_max (check->angle, mt_vec3_distance (ours.axes[i], theirs.axes[i]));
}

static void
compare_inertia (const Comparison *self, MtTensor ours, MtTensor theirs)
{
  const double size = mt_export_check_size_of (ours);
  const double difference =
    mt_export_check_size_of (mt_tensor_add (ours, mt_tensor_scale (theirs, -1)));
  const double allowed = self->is_urdf ? AXES_SHARE * size + AXES_PRODUCT : AGREEMENT * size;

  if (size > 0)
    self->check->inertia = mt_max (self->check->inertia, difference / size);
  if (difference <= allowed)
    return;

  MtTransform axes;

  self->check->has_wrong_inertia = TRUE;
  self->check->has_turned_inertia |=
    self->is_urdf && mt_vec3_distance (mt_tensor_principal (ours, &axes),
                                       mt_tensor_principal (theirs, &axes)) <= allowed;
}

static void
compare_mass (const Comparison *self, MtMass ours, gboolean has_sound_inertia, int body)
{
  const mjModel *model = self->engine->model;
  const mjtNum *moments = model->body_inertia + 3 * (gsize) body;
  const MtTransform axes =
    mt_engine_read_frame (self->engine->data->xipos, self->engine->data->ximat, body);
  const MtMass theirs =
    mt_mass_move ((MtMass){ .mass = model->body_mass[body],
                            .inertia.moments = mt_vec3_scale (
                              mt_vec3 (moments[0], moments[1], moments[2]), MT_SQUARE_METRE) },
                  &axes);
  MtExportCheck *check = self->check;

  if (ours.mass != theirs.mass && !(self->is_urdf && mt_max (ours.mass, theirs.mass) <= LEAST_MASS))
    check->mass =
      mt_max (check->mass, fabs (ours.mass - theirs.mass) / mt_max (ours.mass, theirs.mass));
  if (ours.mass <= 0)
    return;

  check->position = mt_max (check->position, mt_vec3_distance (ours.centre, theirs.centre));
  if (has_sound_inertia)
    compare_inertia (self, ours.inertia, theirs.inertia);
}

static gboolean
compare_body (const Comparison *self, const MtExportBody *body, MtTransform frame, GError **error)
{
  const int id = mj_name2id (self->engine->model, mjOBJ_BODY, body->name);

  if (self->is_urdf ? body->is_within_joint || (id < 0 && self->is_fused)
                    : body->is_in_stack || (id < 0 && mt_part_is_site (body->part)))
    return TRUE;
  if (id < 0)
    return mt_refuse (error, _ ("There is no part “%s”.%s"), body->name, "");

  const MtTransform theirs =
    mt_engine_read_frame (self->engine->data->xpos, self->engine->data->xmat, id);
  const MtVec3 origin = self->is_urdf ? mt_urdf_get_link_origin (body->part) : MT_VEC3_ZERO;

  mt_export_check_add_frames (
    self->check, mt_transform_compose (frame, mt_transform_translation (origin)), theirs);
  if (!body->is_world && !self->is_fused)
    compare_mass (self, mt_mass_move (body->mass, &frame),
                  !body->is_as_given || body->lack == MT_LACKS_NOTHING, id);
  return TRUE;
}

static gboolean
compare_pose (const Comparison *self, const MtScene *posed, GError **error)
{
  const mjModel *model = self->engine->model;

  for (guint i = 0; i < self->robot->n_bodies; i++) {
    const MtPart *part = self->robot->bodies[i].part;
    const int joint = mt_part_moves (part)
                        ? mj_name2id (model, mjOBJ_JOINT, self->robot->bodies[i].joint_name)
                        : -1;

    if (joint >= 0 && model->jnt_type[joint] != mjJNT_FREE)
      self->engine->data->qpos[model->jnt_qposadr[joint]] =
        mt_scene_get_value (posed, part->id) * mt_joint_si_unit (&part->joint);

    const int ball =
      part->joint.compound_name ? mj_name2id (model, mjOBJ_JOINT, part->joint.compound_name) : -1;

    if (ball >= 0 && model->jnt_type[ball] == mjJNT_BALL)
      mt_mjcf_get_ball_turn (posed, part->id, self->engine->data->qpos + model->jnt_qposadr[ball]);
  }

  if (!mt_engine_run (self->engine, mj_kinematics, error))
    return FALSE;

  for (guint i = 0; i < self->robot->n_bodies; i++)
    if (!compare_body (self, &self->robot->bodies[i],
                       mt_transform_compose (
                         self->origin, mt_scene_get_frame (posed, self->robot->bodies[i].part->id)),
                       error))
      return FALSE;

  return TRUE;
}

/* MT_NO_PART for the floor. */
static MtPartId
find_owner (const Comparison *self, int geom)
{
  const mjModel *model = self->engine->model;
  const char *name =
    model->geom_type[geom] == mjGEOM_PLANE || model->geom_type[geom] == mjGEOM_HFIELD
      ? NULL
      : mj_id2name (model, mjOBJ_BODY, model->geom_bodyid[geom]);

  for (guint i = 0; i < self->robot->n_bodies; i++)
    if (g_strcmp0 (self->robot->bodies[i].name, name) == 0)
      return self->robot->bodies[i].part->id;

  return MT_NO_PART;
}

static void
list_overlaps (const Comparison *self)
{
  const mjData *data = self->engine->data;
  GArray *overlaps = self->check->overlaps;

  for (int i = 0; i < data->ncon; i++) {
    if (data->contact[i].geom1 < 0 || data->contact[i].geom2 < 0)
      continue;

    const MtPartPair pair = mt_part_pair (find_owner (self, data->contact[i].geom1),
                                          find_owner (self, data->contact[i].geom2));

    if (data->contact[i].dist * MT_METRE < -LEAST_OVERLAP && pair.first != pair.second &&
        !g_array_binary_search (overlaps, &pair, mt_part_pair_compare, NULL))
      g_array_sort (g_array_append_val (overlaps, pair), mt_part_pair_compare);
  }
}

static GHashTable *
make_stand_ins (const MtOutput *output)
{
  GHashTable *files =
    g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) g_bytes_unref);
  g_autoptr (MtMeshBuilder) builder = mt_mesh_builder_new ();
  GHashTableIter meshes;
  gpointer bytes;
  gpointer name;

  mt_primitive_add_box (builder, MT_TRANSFORM_IDENTITY, MT_COLOUR_DEFAULT, MT_VEC3_ONE);

  g_autoptr (MtMesh) cube = mt_mesh_builder_finish (builder, NULL, NULL);

  for (g_hash_table_iter_init (&meshes, mt_output_get_meshes (output));
       g_hash_table_iter_next (&meshes, &bytes, &name);)
    if (g_bytes_get_size (bytes) > LARGEST_MESH && !mt_path_has_extension (name, ".xml"))
      g_hash_table_insert (files, name,
                           mt_mesh_file_encode (cube, mt_path_has_extension (name, ".stl")));

  return files;
}

static gboolean
is_fused (const MtExportModel *robot, const mjModel *model)
{
  for (const MtExportBody *body = robot->bodies; body < robot->bodies + robot->n_bodies; body++)
    if (!mt_part_moves (body->part) && mj_name2id (model, mjOBJ_BODY, body->name) < 0)
      return TRUE;

  return FALSE;
}

/* MuJoCo has joints of its own for a URDF's planar and floating ones, which stay at zero. */
static MtScene *
take_pose (const Comparison *self, double *settings)
{
  const MtKinematicTree *tree = self->robot->tree;

  for (guint i = 0; self->is_urdf && i < tree->n_variables; i++) {
    const MtExportBody *body = self->robot->by_id[tree->links[tree->driven[i]].part->id];

    if (body && (body->is_within_joint || body->first != body->part))
      settings[i] = 0;
  }

  return mt_kinematic_tree_take_pose (tree, settings, NULL);
}

gboolean
mt_export_check_run (MtExportCheck *check, const MtExportModel *robot, const char *path,
                     const MtOutput *output, GError **error)
{
  g_auto (MtEngine) engine = { 0 };
  g_autoptr (GHashTable) stand_ins = make_stand_ins (output);
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autofree double *settings =
    g_memdup2 (robot->tree->saved, (robot->tree->n_variables + 1) * sizeof (double));

  *check = (MtExportCheck){ .overlaps = g_array_new (FALSE, FALSE, sizeof (MtPartPair)) };
  if (!mt_engine_load (&engine, path, stand_ins, error))
    return FALSE;

  const gboolean is_urdf = (robot->flags & MT_EXPORT_MODEL_URDF) != 0;
  const MtExportBody *root = is_urdf ? mt_urdf_find_root (robot) : NULL;
  const Comparison self = { check,
                            robot,
                            &engine,
                            is_urdf,
                            is_urdf && is_fused (robot, engine.model),
                            mt_transform_invert (root ? root->part->origin
                                                      : MT_TRANSFORM_IDENTITY) };

  for (int i = 0; i <= RANDOM_POSES; i++) {
    g_autoptr (MtScene) posed = take_pose (&self, settings);

    if ((posed && !compare_pose (&self, posed, error)) ||
        (i == 0 && !is_urdf && !mt_engine_run (&engine, mt_mujoco_find_overlaps, error)))
      return FALSE;
    if (i == 0)
      list_overlaps (&self);

    mt_kinematic_tree_sample (robot->tree, random, settings);
  }

  return TRUE;
}

void
mt_export_check_clear (MtExportCheck *check)
{
  g_clear_pointer (&check->overlaps, g_array_unref);
}

gboolean
mt_export_check_agrees (const MtExportCheck *check)
{
  return check->position <= MT_TOUCH_TOLERANCE + check->slack && check->angle <= AGREEMENT &&
         check->mass <= AGREEMENT && !check->has_wrong_inertia;
}
