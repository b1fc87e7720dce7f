/* Finds the cells that one arm reaches. For workspace.c. */
#pragma once

#include "base/progress.h"
#include "geometry/region.h"
#include "reach/poser.h"
#include "reach/workspace.h"

typedef struct {
  MtArm *arm;
  guint rank;
  guint threads;
  MtVec3 directions[MT_N_DIRECTIONS];

  MtRegion *region;
  GArray *poses; /* See MtReach. A cell that was tried in vain names a neighbour's. */
  GArray *queue; /* MtErrand. */
  guint64 rounds;
  gboolean is_full; /* The region has outgrown the memory. */
} MtExplorer;

/* A cell whose probes are to be tried, from a pose nearby. */
typedef struct {
  MtPlace place;
  guint32 pose;
  gboolean is_shaken; /* That pose is first changed at random, to find another way there. */
} MtErrand;

/* A free pose, as far as the cells care. */
typedef struct {
  MtVec3 point;
  float manipulability;
  guint32 directions;
} MtSighting;

static inline double *
mt_explorer_get_pose (const MtExplorer *self, guint32 number)
{
  return &g_array_index (self->poses, double, (gsize) number * self->arm->n_joints);
}

/* It takes @arm. */
void mt_explorer_init (MtExplorer *self, MtArm *arm, MtLattice lattice, guint threads);
void mt_explorer_clear (MtExplorer *self);

/* Forgets all that it has found, and goes on with cells of this size. */
void mt_explorer_restart (MtExplorer *self, double cell);

/* Calls @work for each number under @count, in several threads. FALSE if it was cancelled. */
typedef void (*MtExploreFunc) (const MtExplorer *self, MtPoser *poser, gsize number, gpointer data);
gboolean mt_explorer_share (const MtExplorer *self, gsize count, MtExploreFunc work, gpointer data,
                            const MtProgress *progress);

MtSighting mt_explorer_sight (const MtExplorer *self, MtPoser *poser);

/* Enters a free pose. If @is_news, it becomes the cell's own, and the cells around try from it. */
void mt_explorer_enter (MtExplorer *self, MtPlace place, const MtSighting *sighting,
                        const double *pose, gboolean is_news);

/* Queues the cell, unless all that is needed of it is known. */
void mt_explorer_queue (MtExplorer *self, MtErrand errand);

/* Each is FALSE if it was cancelled. */
gboolean mt_explorer_sample (MtExplorer *self, guint count, const MtProgress *progress);
gboolean mt_explorer_grow (MtExplorer *self, const MtProgress *progress);
gboolean mt_explorer_try_directions (MtExplorer *self, const MtProgress *progress);

/* Queues every cell with a probe that missed, to be tried in another way. */
void mt_explorer_shake (MtExplorer *self);
