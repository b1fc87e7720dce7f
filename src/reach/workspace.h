/* Where an arm's tip can go without a collision. docs/internals/methods.md gives the method. The
 * result depends on the seed, and not on the number of threads. One thread at a time may call
 * these. */
#pragma once

#include "base/progress.h"
#include "geometry/voxel-grid.h"
#include "reach/robot-state.h"

typedef struct MtWorkspace MtWorkspace;

/* Zero stands for the default in each. */
typedef struct {
  double cell;
  double coarseness; /* Without a cell: how many times the default it is. */
  guint samples;     /* Random poses; growing takes others. */
  guint seed;
  guint threads;
} MtWorkspaceOptions;

/* With a partner in @spec, it is the region that the two tips share. Refuses a tip that stays in
 * one place, and a cell too small for the memory. */
MtWorkspace *mt_workspace_new (const MtScene *scene, MtJointGroupSpec spec,
                               MtWorkspaceOptions options, GError **error);
void mt_workspace_free (MtWorkspace *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtWorkspace, mt_workspace_free)

/* Samples and grows once more. Being cancelled is no error, and leaves it fit to go on. */
gboolean mt_workspace_refine (MtWorkspace *self, const MtProgress *progress, GError **error);

/* About how much of the refining is done; 1 once the measure has settled. */
double mt_workspace_get_progress (const MtWorkspace *self);

/* Tries to point the tip every way in every cell. FALSE if it was cancelled. */
gboolean mt_workspace_try_directions (MtWorkspace *self, const MtProgress *progress);

/* What is known of a workspace at one time. It is immutable. */
typedef struct {
  MtVoxelGrid *region;
  double measure;
  double doubt; /* The probes' noise, and what the last refining added. */
  guint samples;
  guint rank; /* That manipulability is of; see manipulability.h. */
  double most_manipulability;
  const char *manipulability_unit;
  MtPartId tip;
  gboolean has_directions;
  gboolean is_shared; /* By two tips. */
  gboolean is_settled;

  GArray *joints; /* MtPartId. */
  GArray *poses;  /* Doubles, one for each of those, for each cell that is reached. */
  MtFaults faults;
} MtReach;

MtReach *mt_workspace_get_reach (const MtWorkspace *self);
MtReach *mt_reach_ref (const MtReach *reach);
void mt_reach_unref (MtReach *reach);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtReach, mt_reach_unref)

static inline const double *
mt_reach_get_pose (const MtReach *reach, const MtCell *cell)
{
  return &g_array_index (reach->poses, double, (gsize) cell->pose * reach->joints->len);
}

static inline double
mt_cell_get_direction_share (const MtCell *cell)
{
  return __builtin_popcount (cell->directions) / (double) MT_N_DIRECTIONS;
}

/* Works as the edits of edit/part.h do: takes the tip to @point, in a cell that is reached or
 * beside one. */
MtScene *mt_reach_go_to (const MtReach *reach, const MtScene *scene, MtJointGroupSpec spec,
                         MtVec3 point, GError **error);

/* "Volume: 1.25 m³ ± 0.2%", translated. */
char *mt_reach_describe (const MtReach *reach);

/* The same for work that has ended, which says "At least" if it did so before it had settled. */
char *mt_reach_describe_final (const MtReach *reach);

/* "Nearly every pose collides: a and b.", or the like, translated. */
char *mt_faults_describe (const MtScene *scene, const MtFaults *faults);

/* A row for each cell that is reached. */
GBytes *mt_reach_to_csv (const MtReach *reach, const MtScene *scene);
