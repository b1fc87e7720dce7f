/* Random poses, and what all of the exploring shares. Threads only read the cells; what they find
 * is entered afterwards, in order. */
#include "reach/workspace-sampler.h"

#include "base/random.h"
#include "base/threads.h"
#include "reach/manipulability.h"

#define SAMPLES_TO_A_ROUND 32768
#define RUN 32

typedef struct {
  const MtWorkspaceSampler *sampler;
  MtSamplerFunc work;
  gpointer data;
} Shared;

typedef struct {
  guint64 seed;
  double *poses;
  MtWorkspaceSample *samples; /* No direction marks a pose that is not free. */
} Round;

/* On a Fibonacci spiral over the sphere, or round a flat lattice's plane. */
static MtVec3
spread_direction (const MtLattice *lattice, int index)
{
  const double height = lattice->is_flat ? 0 : 1 - (2.0 * index + 1) / MT_N_DIRECTIONS;
  const double angle =
    index * (lattice->is_flat ? 2 * G_PI / MT_N_DIRECTIONS : G_PI * (3 - sqrt (5)));
  const double radius = sqrt (1 - height * height);

  return mt_transform_direction (&lattice->frame,
                                 mt_vec3 (radius * cos (angle), radius * sin (angle), height));
}

void
mt_workspace_sampler_init (MtWorkspaceSampler *self, MtJointGroup *arm, MtLattice lattice,
                           guint threads)
{
  g_autoptr (MtRobotState) state = mt_robot_state_new (arm);

  *self = (MtWorkspaceSampler){
    .arm = arm,
    .rank = mt_robot_state_find_rank (state, FALSE),
    .threads = threads,
    .region = mt_voxel_grid_new (lattice),
    .poses = g_array_new (FALSE, FALSE, sizeof (double)),
    .queue = g_array_new (FALSE, FALSE, sizeof (MtSamplerTask)),
  };

  for (int i = 0; i < MT_N_DIRECTIONS; i++)
    self->directions[i] = spread_direction (&lattice, i);
}

void
mt_workspace_sampler_clear (MtWorkspaceSampler *self)
{
  g_clear_pointer (&self->arm, mt_joint_group_free);
  g_clear_pointer (&self->region, mt_voxel_grid_free);
  g_clear_pointer (&self->poses, g_array_unref);
  g_clear_pointer (&self->queue, g_array_unref);
}

void
mt_workspace_sampler_restart (MtWorkspaceSampler *self, double cell)
{
  MtJointGroup *arm = g_steal_pointer (&self->arm);
  MtLattice lattice = self->region->lattice;

  lattice.cell = cell;
  mt_workspace_sampler_clear (self);
  mt_workspace_sampler_init (self, arm, lattice, self->threads);
}

static void
work_off (MtShares *shares, gpointer data)
{
  const Shared *shared = data;
  const MtJointGroup *arm = shared->sampler->arm;
  g_autoptr (MtRobotState) state = mt_robot_state_new (arm);
  gsize from;
  gsize to;

  while (mt_shares_take (shares, &from, &to)) {
    for (gsize number = from; number < to; number++) {
      if (number == from || arm->has_loop)
        mt_robot_state_reset (state);

      shared->work (shared->sampler, state, number, shared->data);
    }
  }
}

gboolean
mt_workspace_sampler_share (const MtWorkspaceSampler *self, gsize count, MtSamplerFunc work,
                            gpointer data, const MtProgress *progress)
{
  return mt_threads_share (self->threads, count, RUN, work_off, &(Shared){ self, work, data },
                           progress);
}

MtWorkspaceSample
mt_workspace_sampler_measure (const MtWorkspaceSampler *self, MtRobotState *state)
{
  const MtTransform tip = mt_robot_state_get_tip (state);
  const MtVec3 approach = mt_transform_direction (&tip, self->arm->approach);
  double most = -INFINITY;
  int nearest = 0;

  for (int i = 0; i < MT_N_DIRECTIONS; i++) {
    const double along = mt_vec3_dot (approach, self->directions[i]);

    nearest = along > most ? i : nearest;
    most = mt_max (most, along);
  }

  return (MtWorkspaceSample){ tip.origin, (float) mt_manipulability_measure (state, self->rank),
                              1U << nearest };
}

void
mt_workspace_sampler_enter (MtWorkspaceSampler *self, MtPlace place,
                            const MtWorkspaceSample *sample, const double *pose, gboolean is_news)
{
  MtCell *cell = mt_voxel_grid_get_cell (self->region, place);

  if (!cell || !cell->is_reached) {
    self->is_full |= !mt_voxel_grid_make_room (self->region, place, place);
    if (self->is_full)
      return;

    cell = mt_voxel_grid_get_cell (self->region, place);
    cell->is_reached = TRUE;
    cell->pose = self->poses->len / self->arm->n_joints;
    g_array_set_size (self->poses, self->poses->len + self->arm->n_joints);
    is_news = TRUE;
  }

  self->region->bounds = mt_box_include (self->region->bounds, sample->point);
  cell->manipulability = MAX (cell->manipulability, sample->manipulability);
  cell->directions |= sample->directions;

  if (!is_news)
    return;

  for (guint i = 0; i < self->arm->n_joints; i++)
    mt_workspace_sampler_get_pose (self, cell->pose)[i] = pose[i];

  mt_workspace_sampler_queue (self, (MtSamplerTask){ place, cell->pose, FALSE });
  for (int side = 0; side < mt_lattice_count_sides (&self->region->lattice); side++)
    mt_workspace_sampler_queue (
      self, (MtSamplerTask){ mt_place_beside (place, side), cell->pose, FALSE });
}

static void
draw_sample (const MtWorkspaceSampler *self, MtRobotState *state, gsize number, gpointer data)
{
  const Round *round = data;
  double *pose = round->poses + number * self->arm->n_joints;
  guint64 random = mt_random_seed (round->seed, number);

  mt_joint_group_draw_pose (self->arm, &random, pose);

  /* The saved pose may be the only one that is known to be free. */
  for (guint i = 0; number == 0 && self->rounds == 1 && i < self->arm->n_joints; i++)
    pose[i] = self->arm->saved[i];

  round->samples[number] = mt_robot_state_is_free (state, pose)
                             ? mt_workspace_sampler_measure (self, state)
                             : (MtWorkspaceSample){ 0 };
}

gboolean
mt_workspace_sampler_sample (MtWorkspaceSampler *self, guint count, const MtProgress *progress)
{
  const gsize room = MIN (count, SAMPLES_TO_A_ROUND);
  g_autofree double *poses = g_new (double, room * self->arm->n_joints);
  g_autofree MtWorkspaceSample *samples = g_new (MtWorkspaceSample, room);

  for (gsize done = 0; done < count && !self->is_full; done += room) {
    const gsize size = MIN (room, count - done);
    const MtProgress stage =
      mt_progress_stage (progress, (double) done / count, (double) (done + size) / count);
    Round round = { mt_random_seed (self->region->lattice.seed, ++self->rounds), poses, samples };

    if (!mt_workspace_sampler_share (self, size, draw_sample, &round, &stage))
      return FALSE;

    /* At the rim a new pose is news, as it may be another way to get there. */
    for (gsize i = 0; i < size; i++) {
      const MtPlace place = mt_lattice_locate (&self->region->lattice, samples[i].point);

      if (samples[i].directions != 0)
        mt_workspace_sampler_enter (
          self, place, &samples[i], poses + i * self->arm->n_joints,
          mt_cell_has_miss (mt_voxel_grid_get_cell (self->region, place)));
    }
  }

  return TRUE;
}
