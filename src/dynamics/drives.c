#include "dynamics/drives.h"

#include "dynamics/versions.h"

/* In N or N·m, where no effort is known. */
#define BOUNDLESS_EFFORT 1e12

/* A drive is stiffened by at most this much for the loose parts that it may have to push. */
#define MOST_STIFFENING 100

static gboolean
is_loose (const mjModel *model, int body)
{
  return model->body_jntnum[body] > 0 && model->jnt_type[model->body_jntadr[body]] == mjJNT_FREE;
}

/* An export's drives hold up the robot alone. */
static double
find_stiffening (const mjModel *model, int body)
{
  double others = 0;

  for (int other = 1; other < model->nbody; other++)
    if (is_loose (model, other) && other != model->body_rootid[body])
      others += model->body_subtreemass[other];

  return mt_min (1 + others / model->body_subtreemass[body], MOST_STIFFENING);
}

MtDrive
mt_drive_start (mjModel *model, const MtExportBody *body, MtServo servo)
{
  const MtJoint *joint = &body->part->joint;
  MtDrive self = { .joint = mj_name2id (model, mjOBJ_JOINT, joint->name),
                   .tendon = mj_name2id (model, mjOBJ_TENDON, joint->name),
                   .servo = servo,
                   .speed = joint->speed > 0 ? joint->speed * mt_joint_si_unit (joint) : INFINITY };
  const double factor = find_stiffening (model, model->jnt_bodyid[self.joint]);

  self.servo.stiffness *= factor;
  self.servo.damping *= factor;
  self.servo.armature *= factor;
  model->tendon_frictionloss[self.tendon] = joint->effort > 0 ? joint->effort : BOUNDLESS_EFFORT;
  return self;
}

/* Past the last if there is none. Friction comes before the many contacts. */
static int
find_row (const MtDrive *self, const mjData *data)
{
  int row = data->ne;

  while (row < data->nefc &&
         (data->efc_type[row] != mjCNSTR_FRICTION_TENDON || data->efc_id[row] != self->tendon))
    row++;

  return row;
}

/* The force is damping × (wanted speed − speed after the step) − armature × acceleration. A
 * constraint's is D × (aref − acceleration). */
void
mt_drive_steer (const MtDrive *self, const mjModel *model, mjData *data)
{
  const MtServo *servo = &self->servo;
  const int row = find_row (self, data);
  const double lag = self->aim - data->qpos[model->jnt_qposadr[self->joint]];
  const double wanted = self->pace + lag * servo->stiffness / servo->damping;
  const double inertia = servo->damping * model->opt.timestep + servo->armature;

  if (row == data->nefc)
    return;

  mt_mujoco_set_row_inertia (data, row, inertia);
  data->efc_aref[row] =
    servo->damping *
    (CLAMP (wanted, -self->speed, self->speed) - data->qvel[model->jnt_dofadr[self->joint]]) /
    inertia;
}

void
mt_drive_read_force (MtDrive *self, const mjData *data)
{
  const int row = find_row (self, data);

  self->force = row < data->nefc ? data->efc_force[row] : 0;
}
