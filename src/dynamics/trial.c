#include "dynamics/trial.h"

#include "base/error.h"
#include "base/tolerance.h"
#include "dynamics/engine.h"
#include "formats/urdf/writer.h"
#include "model/allowed.h"

#define RANDOM_POSES 8
#define AGREEMENT 1e-6

/* MuJoCo's search for the principal axes of a URDF's tensor stops at a turn of 1.4e-6, or at
 * products of 1e-12 kg·m². This allows twice as much: as a share, and in kg·mm². */
#define AXES_SHARE 3e-6
#define AXES_PRODUCT 2e-6

/* In millimetres. MuJoCo finds the depth of an overlap no more exactly. */
#define LEAST_OVERLAP 0.01

typedef struct {
  MtTrial *trial;
  const MtPlan *plan;
  MtEngine *engine;
  gboolean is_urdf;
} Comparison;

static double
size_of (MtTensor tensor)
{
  return mt_vec3_largest (
    mt_vec3_max (mt_vec3_abs (tensor.moments), mt_vec3_abs (tensor.products)));
}

static void
compare_inertia (const Comparison *self, MtTensor ours, MtTensor theirs)
{
  const double size = size_of (ours);
  const double difference = size_of (mt_tensor_add (ours, mt_tensor_scale (theirs, -1)));
  const double allowed = self->is_urdf ? AXES_SHARE * size + AXES_PRODUCT : AGREEMENT * size;

  if (size > 0)
    self->trial->inertia = mt_max (self->trial->inertia, difference / size);
  self->trial->has_wrong_inertia |= difference > allowed;
}

static void
compare_mass (const Comparison *self, MtMass ours, int body)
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
  MtTrial *trial = self->trial;

  if (ours.mass != theirs.mass)
    trial->mass =
      mt_max (trial->mass, fabs (ours.mass - theirs.mass) / mt_max (ours.mass, theirs.mass));
  if (ours.mass <= 0)
    return;

  trial->position = mt_max (trial->position, mt_vec3_distance (ours.centre, theirs.centre));
  compare_inertia (self, ours.inertia, theirs.inertia);
}

static gboolean
compare_body (const Comparison *self, const MtPlanBody *body, MtTransform frame, GError **error)
{
  const int id = mj_name2id (self->engine->model, mjOBJ_BODY, body->name);
  MtTrial *trial = self->trial;

  if (id < 0)
    return mt_refuse (error, _ ("There is no part “%s”.%s"), body->name, "");

  const MtTransform theirs =
    mt_engine_read_frame (self->engine->data->xpos, self->engine->data->xmat, id);
  const MtVec3 origin = self->is_urdf ? mt_urdf_get_link_origin (body->part) : MT_VEC3_ZERO;

  trial->position =
    mt_max (trial->position, mt_vec3_distance (theirs.origin, mt_transform_point (&frame, origin)));
  for (int i = 0; i < 3; i++)
    trial->angle = mt_max (trial->angle, mt_vec3_distance (theirs.axes[i], frame.axes[i]));

  if (!body->is_world)
    compare_mass (self, mt_mass_move (body->mass, &frame), id);
  return TRUE;
}

static gboolean
compare_pose (const Comparison *self, const MtScene *posed, GError **error)
{
  const mjModel *model = self->engine->model;

  for (guint i = 0; i < self->plan->n_bodies; i++) {
    const MtPart *part = self->plan->bodies[i].part;
    const int joint = mt_part_moves (part) ? mj_name2id (model, mjOBJ_JOINT, part->joint.name) : -1;

    if (joint >= 0)
      self->engine->data->qpos[model->jnt_qposadr[joint]] =
        mt_scene_get_value (posed, part->id) * mt_plan_unit_of (&part->joint);
  }

  if (!mt_engine_run (self->engine, mj_kinematics, error))
    return FALSE;

  for (guint i = 0; i < self->plan->n_bodies; i++)
    if (!compare_body (self, &self->plan->bodies[i],
                       mt_scene_get_frame (posed, self->plan->bodies[i].part->id), error))
      return FALSE;

  return TRUE;
}

/* MT_NO_PART for the floor. */
static MtPartId
find_owner (const Comparison *self, int geom)
{
  const mjModel *model = self->engine->model;
  const char *name = model->geom_type[geom] == mjGEOM_PLANE
                       ? NULL
                       : mj_id2name (model, mjOBJ_BODY, model->geom_bodyid[geom]);

  for (guint i = 0; i < self->plan->n_bodies; i++)
    if (g_strcmp0 (self->plan->bodies[i].name, name) == 0)
      return self->plan->bodies[i].part->id;

  return MT_NO_PART;
}

static void
list_overlaps (const Comparison *self)
{
  const mjData *data = self->engine->data;
  GArray *overlaps = self->trial->overlaps;

  for (int i = 0; i < data->ncon; i++) {
    const MtPartPair pair = mt_part_pair (find_owner (self, data->contact[i].geom1),
                                          find_owner (self, data->contact[i].geom2));

    if (data->contact[i].dist * MT_METRE < -LEAST_OVERLAP &&
        !g_array_binary_search (overlaps, &pair, mt_part_pair_compare, NULL))
      g_array_sort (g_array_append_val (overlaps, pair), mt_part_pair_compare);
  }
}

gboolean
mt_trial_run (MtTrial *trial, const MtPlan *plan, const char *path, gboolean is_urdf,
              GError **error)
{
  g_auto (MtEngine) engine = { 0 };
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autofree double *settings = g_new0 (double, plan->rig->n_settings + 1);
  const Comparison self = { trial, plan, &engine, is_urdf };

  *trial = (MtTrial){ .overlaps = g_array_new (FALSE, FALSE, sizeof (MtPartPair)) };
  if (!mt_engine_load (&engine, path, error) || !compare_pose (&self, plan->scene, error) ||
      (!is_urdf && !mt_engine_run (&engine, mj_collision, error)))
    return FALSE;
  list_overlaps (&self);

  for (int i = 0; i < RANDOM_POSES; i++) {
    mt_rig_draw_settings (plan->rig, random, settings);

    g_autoptr (MtScene) posed = mt_rig_take_pose (plan->rig, settings, NULL);

    if (posed && !compare_pose (&self, posed, error))
      return FALSE;
  }

  return TRUE;
}

void
mt_trial_clear (MtTrial *trial)
{
  g_clear_pointer (&trial->overlaps, g_array_unref);
}

gboolean
mt_trial_agrees (const MtTrial *trial)
{
  return trial->position <= MT_TOUCH_TOLERANCE && trial->angle <= AGREEMENT &&
         trial->mass <= AGREEMENT && !trial->has_wrong_inertia;
}
