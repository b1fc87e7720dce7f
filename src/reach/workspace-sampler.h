/* Finds the cells that one arm reaches. For workspace.c. */
#pragma once

#include "base/progress.h"
#include "geometry/voxel-grid.h"
#include "reach/robot-state.h"

typedef struct {
  MtJointGroup *arm;
  guint rank;
  guint threads;
  MtVec3 directions[MT_N_DIRECTIONS];

  MtVoxelGrid *region;
  GArray *poses; /* See MtReach. A cell that was tried in vain names a neighbour's. */
  GArray *queue; /* MtSamplerTask. */
  guint64 rounds;
  gboolean is_full; /* The region has outgrown the memory. */
} MtWorkspaceSampler;

/* A cell whose probes are to be tried, from a pose nearby. */
typedef struct {
  MtPlace place;
  guint32 pose;
  gboolean is_shaken; /* That pose is first changed at random, to find another way there. */
} MtSamplerTask;

/* A free pose, as far as the cells care. */
typedef struct {
  MtVec3 point;
  float manipulability;
  guint32 directions;
} MtWorkspaceSample;

static inline double *
mt_workspace_sampler_get_pose (const MtWorkspaceSampler *self, guint32 number)
{
  return &g_array_index (self->poses, double, (gsize) number * self->arm->n_joints);
}

/* It takes @arm. */
void mt_workspace_sampler_init (MtWorkspaceSampler *self, MtJointGroup *arm, MtLattice lattice,
                                guint threads);
void mt_workspace_sampler_clear (MtWorkspaceSampler *self);

/* Forgets all that it has found, and goes on with cells of this size. */
void mt_workspace_sampler_restart (MtWorkspaceSampler *self, double cell);

/* Calls @work for each number under @count, in several threads. FALSE if it was cancelled. */
typedef void (*MtSamplerFunc) (const MtWorkspaceSampler *self, MtRobotState *state, gsize number,
                               gpointer data);
gboolean mt_workspace_sampler_share (const MtWorkspaceSampler *self, gsize count,
                                     MtSamplerFunc work, gpointer data, const MtProgress *progress);

MtWorkspaceSample mt_workspace_sampler_measure (const MtWorkspaceSampler *self,
                                                MtRobotState *state);

/* Enters a free pose. If @is_news, it becomes the cell's own, and the cells around try from it. */
void mt_workspace_sampler_enter (MtWorkspaceSampler *self, MtPlace place,
                                 const MtWorkspaceSample *sample, const double *pose,
                                 gboolean is_news);

/* Queues the cell, unless all that is needed of it is known. */
void mt_workspace_sampler_queue (MtWorkspaceSampler *self, MtSamplerTask task);

/* Each is FALSE if it was cancelled. */
gboolean mt_workspace_sampler_sample (MtWorkspaceSampler *self, guint count,
                                      const MtProgress *progress);
gboolean mt_workspace_sampler_grow (MtWorkspaceSampler *self, const MtProgress *progress);
gboolean mt_workspace_sampler_try_directions (MtWorkspaceSampler *self, const MtProgress *progress);

/* Queues every cell with a probe that missed, to be tried in another way. */
void mt_workspace_sampler_shake (MtWorkspaceSampler *self);
