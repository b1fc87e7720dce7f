/* Growing: inverse kinematics takes the tip from a cell that is reached to the probes of the next.
 * Each success is passed on, so the region spreads until it meets its true rim. */
#include "reach/workspace-sampler.h"

#include "base/random.h"
#include "reach/ik.h"
#include "reach/manipulability.h"

#define TASKS_TO_A_ROUND 16384

/* In cells: how near a probe the tip must come, and the miss after which no other is in reach. */
#define PROBE_TOLERANCE 5e-4
#define HOPELESS 2.0

typedef struct {
  guint8 tried;
  guint8 hits;
  MtWorkspaceSample
    sample; /* Of the pose that was found in the cell; no direction if there is none. */
  MtBox bounds;
  double rim_manipulability; /* INFINITY if no probe was out of reach. */
} Finding;

typedef struct {
  const MtSamplerTask *tasks;
  Finding *findings;
  double *poses; /* Two for each: the one that was found, and room to work in. */
} Round;

static guint
list_wanted (const MtVoxelGrid *region, MtPlace place)
{
  const MtCell *cell = mt_voxel_grid_get_cell (region, place);
  gboolean is_at_rim = mt_cell_has_miss (cell);

  for (int side = 0; side < mt_lattice_count_sides (&region->lattice) && !is_at_rim; side++)
    is_at_rim = mt_cell_has_miss (mt_voxel_grid_get_cell (region, mt_place_beside (place, side)));

  return (is_at_rim ? MT_ALL_PROBES : 1) & ~(guint) cell->hits;
}

void
mt_workspace_sampler_queue (MtWorkspaceSampler *self, MtSamplerTask task)
{
  MtCell *cell = mt_voxel_grid_get_cell (self->region, task.place);

  if (cell && !cell->is_queued && list_wanted (self->region, task.place) != 0) {
    cell->is_queued = TRUE;
    g_array_append_val (self->queue, task);
  }
}

void
mt_workspace_sampler_shake (MtWorkspaceSampler *self)
{
  for (gsize i = 0; i < mt_voxel_grid_count_cells (self->region); i++)
    if (mt_cell_has_miss (&self->region->cells[i]))
      mt_workspace_sampler_queue (self, (MtSamplerTask){ mt_voxel_grid_get_place (self->region, i),
                                                         self->region->cells[i].pose, TRUE });
}

/* A miss ends on the rim, which may still be in this cell, or beyond the bounds so far. */
static void
judge_end (const MtWorkspaceSampler *self, MtRobotState *state, MtPlace place, guint hit,
           Finding *finding, double *poses)
{
  const MtVoxelGrid *region = self->region;
  const double *trial = poses + self->arm->n_joints;

  if (!hit && !mt_robot_state_move (state, trial))
    return;

  if (!hit && self->rank >= (region->lattice.is_flat ? 2U : 3U))
    finding->rim_manipulability =
      mt_min (finding->rim_manipulability, mt_manipulability_measure (state, self->rank));

  const MtVec3 point = mt_robot_state_get_tip (state).origin;
  const MtPlace end = mt_lattice_locate (&region->lattice, point);
  const gboolean is_first = !hit && finding->sample.directions == 0 &&
                            !mt_voxel_grid_get_cell (region, place)->is_reached &&
                            memcmp (&end, &place, sizeof end) == 0;

  if (!(hit || is_first || !mt_box_holds (region->bounds, point)) ||
      !mt_robot_state_is_free (state, trial))
    return;

  const MtWorkspaceSample sample = mt_workspace_sampler_measure (self, state);

  finding->bounds = mt_box_include (finding->bounds, sample.point);

  if (hit || is_first) {
    finding->hits |= (guint8) hit;
    finding->sample =
      (MtWorkspaceSample){ sample.point,
                           MAX (sample.manipulability, finding->sample.manipulability),
                           sample.directions | finding->sample.directions };
    mt_joint_group_copy_pose (self->arm, trial, poses);
  }
}

static void
run_task (const MtWorkspaceSampler *self, MtRobotState *state, gsize number, gpointer data)
{
  const Round *round = data;
  const MtSamplerTask *task = &round->tasks[number];
  const MtLattice *lattice = &self->region->lattice;
  const double tolerance = PROBE_TOLERANCE * lattice->cell;
  const gboolean can_hit = self->rank >= (lattice->is_flat ? 2U : 3U);
  double *pose = round->poses + 2 * number * self->arm->n_joints;
  double *trial = pose + self->arm->n_joints;
  Finding *finding = &round->findings[number];
  guint wanted = list_wanted (self->region, task->place);

  *finding =
    (Finding){ .tried = (guint8) wanted, .bounds = MT_BOX_EMPTY, .rim_manipulability = INFINITY };
  mt_joint_group_copy_pose (self->arm, mt_workspace_sampler_get_pose (self, task->pose), pose);

  if (task->is_shaken) {
    mt_joint_group_shake (self->arm, mt_random_seed (lattice->seed + self->rounds, number), pose);
    mt_ik_descend (state, &(MtGoal){ .frame.origin = mt_lattice_get_centre (lattice, task->place) },
                   lattice->cell / 2, pose);
  }

  for (int probe = 0; probe < MT_N_PROBES; probe++) {
    if (!(wanted >> probe & 1))
      continue;

    mt_joint_group_copy_pose (self->arm, pose, trial);

    const MtGoal goal = { .frame.origin = mt_lattice_get_probe (lattice, task->place, probe) };
    const double miss = mt_ik_descend (state, &goal, tolerance, trial).distance;

    judge_end (self, state, task->place, can_hit && miss <= tolerance ? 1U << probe : 0, finding,
               pose);

    if (!(finding->hits >> probe & 1)) {
      wanted = MT_ALL_PROBES & ~(guint) mt_voxel_grid_get_cell (self->region, task->place)->hits;
      finding->tried = MT_ALL_PROBES;
    }

    if (miss > HOPELESS * lattice->cell)
      break;
  }
}

static void
enter_finding (MtWorkspaceSampler *self, const MtSamplerTask *task, const Finding *finding,
               const double *pose)
{
  MtCell *cell = mt_voxel_grid_get_cell (self->region, task->place);
  const gboolean had_miss = mt_cell_has_miss (cell);

  cell->tried |= finding->tried;
  cell->hits |= finding->hits;
  cell->pose = cell->is_reached ? cell->pose : task->pose;
  self->region->bounds = mt_box_join (self->region->bounds, finding->bounds);

  if (finding->rim_manipulability < (cell->has_rim ? cell->rim_manipulability : INFINITY)) {
    cell->rim_manipulability = (float) finding->rim_manipulability;
    cell->has_rim = TRUE;
  }

  /* The cells beside it are now at the rim, and need all their probes. */
  for (int side = 0; !had_miss && mt_cell_has_miss (cell) &&
                     side < mt_lattice_count_sides (&self->region->lattice);
       side++) {
    const MtPlace place = mt_place_beside (task->place, side);
    const MtCell *beside = mt_voxel_grid_get_cell (self->region, place);

    if (beside && beside->is_reached && beside->tried != MT_ALL_PROBES)
      mt_workspace_sampler_queue (self, (MtSamplerTask){ place, beside->pose, FALSE });
  }

  if (finding->sample.directions != 0)
    mt_workspace_sampler_enter (self, task->place, &finding->sample, pose, TRUE);

  mt_voxel_grid_get_cell (self->region, task->place)->is_queued = FALSE;
  if (mt_voxel_grid_get_cell (self->region, task->place)->tried != MT_ALL_PROBES)
    mt_workspace_sampler_queue (
      self, (MtSamplerTask){ task->place, mt_voxel_grid_get_cell (self->region, task->place)->pose,
                             FALSE });
}

gboolean
mt_workspace_sampler_grow (MtWorkspaceSampler *self, const MtProgress *progress)
{
  const gsize n_joints = self->arm->n_joints;
  const MtProgress unseen = { .cancellable = progress ? progress->cancellable : NULL };
  g_autofree Finding *findings = g_new (Finding, TASKS_TO_A_ROUND);
  g_autofree double *poses = g_new (double, 2 * n_joints * TASKS_TO_A_ROUND);

  while (self->queue->len > 0 && !self->is_full) {
    const guint count = MIN (self->queue->len, TASKS_TO_A_ROUND);
    g_autofree MtSamplerTask *tasks = g_memdup2 (self->queue->data, count * sizeof (MtSamplerTask));

    self->rounds++;
    if (!mt_workspace_sampler_share (self, count, run_task, &(Round){ tasks, findings, poses },
                                     &unseen))
      return FALSE;

    g_array_remove_range (self->queue, 0, count);
    for (gsize i = 0; i < count; i++)
      enter_finding (self, &tasks[i], &findings[i], poses + 2 * i * n_joints);
  }

  return TRUE;
}
