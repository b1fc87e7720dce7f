#include "reach/workspace.h"

#include "base/error.h"
#include "base/number.h"
#include "base/tolerance.h"
#include "contact/collision-world.h"
#include "geometry/mass.h"
#include "model/ids.h"
#include "reach/manipulability.h"
#include "reach/workspace-sampler.h"

#define DEFAULT_SAMPLES 200000
#define CURVE_SAMPLES 1000
#define PILOT_POSES 2000

/* A linkage takes some hundred times as long to pose. */
#define LINKAGE_SAMPLES 2000
#define LINKAGE_PILOT_POSES 200
#define LINKAGE_COARSENESS 2.5

/* How many cells the default lattice has along a side of a cube or a square. */
#define CELLS_ACROSS 40
#define FLAT_CELLS_ACROSS 160

/* A region is flat within this share of its size. */
#define FLATNESS 2e-5

/* The samples are drawn in so many passes. More follow while one adds more than this share. */
#define PASSES 4
#define MOST_PASSES 12
#define SETTLED 0.002

/* The default cell shrinks while the probes' noise is over this share of the measure: at most so
 * many times at once, and only while the cells stay few enough. */
#define FAIR_NOISE 0.01
#define MOST_SHRINKING 4
#define MOST_SHRUNK_CELLS 2000000
#define MOST_REACHED_CELLS 200000

struct MtWorkspace {
  MtWorkspaceSampler samplers[2];
  guint n_samplers;
  MtBox boxes[2]; /* About what each covers, in the lattice's frame. */
  MtFaults faults;
  gboolean may_shrink_cell;

  guint wanted_samples;
  guint samples;
  guint passes;
  double measure;
  double gain; /* Of the last pass. */
  gboolean has_directions;
};

/* Where the tip is in some random poses, free or not. */
static GArray *
scatter (const MtJointGroup *arm)
{
  g_autoptr (MtRobotState) state = mt_robot_state_new (arm);
  g_autofree double *pose = g_memdup2 (arm->saved, arm->n_joints * sizeof (double));
  GArray *points = g_array_new (FALSE, FALSE, sizeof (MtVec3));
  guint64 random = 1;

  for (int i = 0; i < (arm->has_loop ? LINKAGE_PILOT_POSES : PILOT_POSES); i++) {
    mt_robot_state_reset (state);
    if (mt_robot_state_move (state, pose))
      g_array_append_vals (points, (const MtVec3[]){ mt_robot_state_get_tip (state).origin }, 1);

    mt_joint_group_draw_pose (arm, &random, pose);
  }

  return points;
}

static MtBox
bound (const GArray *points, const MtTransform *frame)
{
  MtBox box = MT_BOX_EMPTY;

  for (guint i = 0; i < points->len; i++)
    box = mt_box_include (box, mt_transform_local_point (frame, g_array_index (points, MtVec3, i)));

  return box;
}

static gboolean
lies_in (const GArray *points, const MtTransform *plane)
{
  const MtBox box = bound (points, plane);

  return mt_max (-box.min.z, box.max.z) <= FLATNESS * mt_box_diagonal (box);
}

/* A flat lattice has the world's own axes if it can. */
static MtLattice
lay_lattice (const GArray *points)
{
  MtMass cloud = { 0 };
  MtTransform principal;

  for (guint i = 0; i < points->len; i++)
    cloud =
      mt_mass_join (cloud, (MtMass){ .mass = 1, .centre = g_array_index (points, MtVec3, i) });

  mt_tensor_principal (cloud.inertia, &principal);

  const MtVec3 normals[] = { { 0, 0, 1 }, { 0, -1, 0 }, { 1, 0, 0 }, principal.axes[2] };

  for (gsize i = 0; i < G_N_ELEMENTS (normals); i++) {
    const MtVec3 z = normals[i];
    const MtVec3 x = i == 0 ? mt_vec3_unit (MT_AXIS_X)
                            : mt_vec3_normalize (mt_vec3_cross (mt_vec3_unit (MT_AXIS_Z), z));
    const MtTransform plane = { { x, mt_vec3_cross (z, x), z },
                                mt_vec3_scale (z, mt_vec3_dot (z, cloud.centre)) };

    if (mt_vec3_length (x) > 0 && lies_in (points, &plane))
      return (MtLattice){ .frame = plane, .is_flat = TRUE };
  }

  return (MtLattice){ .frame = MT_TRANSFORM_IDENTITY };
}

/* A region that is long and thin gets more cells along it, but not without end. */
static double
choose_cell (const MtLattice *lattice, MtBox box)
{
  const MtVec3 size = mt_box_size (box);
  const double side = lattice->is_flat ? sqrt (size.x * size.y) : cbrt (size.x * size.y * size.z);

  return mt_max (side, mt_vec3_largest (size) / 3) /
         (lattice->is_flat ? FLAT_CELLS_ACROSS : CELLS_ACROSS);
}

static gboolean
check_cell (MtLattice lattice, MtBox box, GError **error)
{
  const double cell = lattice.cell;
  const double count = mt_lattice_count_cells (&lattice, box);

  if (count <= MT_MAX_CELLS)
    return TRUE;

  lattice.cell = mt_lattice_round_cell (mt_box_diagonal (box) / MT_MAX_CELLS);
  while (mt_lattice_count_cells (&lattice, box) > MT_MAX_CELLS)
    lattice.cell = mt_lattice_round_cell (lattice.cell * 1.01);

  return mt_refuse (
    error,
    _ (
      "With a cell of %s mm the workspace would have %s cells, more than memory is kept for (%u). Use a cell of %s mm or more."),
    mt_number_significant (cell, 6).text, mt_number_significant (count, 2).text, MT_MAX_CELLS,
    mt_number_significant (lattice.cell, 6).text);
}

/* What nearly every pose has goes before what only the saved one has. */
static void
add_faults (MtFaults *all, const MtFaults *more)
{
  if (more->is_common && !all->is_common)
    g_array_set_size (all->pairs, 0);

  all->is_common |= more->is_common;
  if (more->is_common == all->is_common)
    g_array_append_vals (all->pairs, more->pairs->data, more->pairs->len);
}

static guint
count_default_samples (const MtWorkspaceSampler *sampler)
{
  if (sampler->arm->has_loop)
    return LINKAGE_SAMPLES;

  return sampler->rank <= 1 ? CURVE_SAMPLES : DEFAULT_SAMPLES;
}

static gboolean
add_sampler (MtWorkspace *self, const MtScene *scene, MtJointGroupSpec spec,
             MtWorkspaceOptions options, GError **error)
{
  g_autoptr (MtJointGroup) arm = mt_joint_group_new (scene, spec, error);

  if (!arm)
    return FALSE;

  g_autoptr (GArray) points = scatter (arm);
  g_autoptr (MtRobotState) state = mt_robot_state_new (arm);
  g_auto (MtFaults) faults = mt_robot_state_find_faults (state);
  const char *name = mt_scene_get_part (scene, spec.tip)->name;
  MtLattice lattice =
    self->n_samplers > 0 ? self->samplers[0].region->lattice : lay_lattice (points);
  const MtBox box = bound (points, &lattice.frame);

  if (mt_box_diagonal (box) < MT_TOUCH_TOLERANCE)
    return mt_refuse (
      error,
      _ (
        "No joint moves the origin of “%s”; they only turn it. Attach a plain frame where its tip is, and choose that."),
      name);
  if (lattice.is_flat && !lies_in (points, &lattice.frame))
    return mt_refuse (
      error, _ ("“%s” does not move in the plane of the other tip, so they share no area."), name);

  if (self->n_samplers == 0) {
    if (!mt_lattice_check_cell_fits (options.cell, box, error))
      return FALSE;

    lattice.seed = options.seed;
    lattice.cell =
      options.cell > 0
        ? options.cell
        : mt_lattice_round_cell (choose_cell (&lattice, box) * mt_max (options.coarseness, 1) *
                                 (arm->has_loop ? LINKAGE_COARSENESS : 1));
  }

  if (!check_cell (lattice, box, error))
    return FALSE;

  MtWorkspaceSampler *sampler = &self->samplers[self->n_samplers];

  add_faults (&self->faults, &faults);
  self->boxes[self->n_samplers++] = box;
  mt_workspace_sampler_init (sampler, g_steal_pointer (&arm), lattice, options.threads);
  self->may_shrink_cell &= !sampler->arm->has_loop && sampler->rank >= (lattice.is_flat ? 2U : 3U);
  self->wanted_samples = options.samples > 0
                           ? options.samples
                           : MIN (self->wanted_samples, count_default_samples (sampler));
  return TRUE;
}

MtWorkspace *
mt_workspace_new (const MtScene *scene, MtJointGroupSpec spec, MtWorkspaceOptions options,
                  GError **error)
{
  g_autoptr (MtWorkspace) self = g_new0 (MtWorkspace, 1);

  self->faults.pairs = g_array_new (FALSE, FALSE, sizeof (MtPartPair));
  self->wanted_samples = DEFAULT_SAMPLES;
  self->may_shrink_cell = options.cell == 0 && options.coarseness <= 1;

  return mt_scene_check_solids (scene, error) && add_sampler (self, scene, spec, options, error) &&
             (spec.partner == MT_NO_PART ||
              add_sampler (self, scene, (MtJointGroupSpec){ spec.partner, spec.locked, spec.tip },
                           options, error))
           ? g_steal_pointer (&self)
           : NULL;
}

void
mt_workspace_free (MtWorkspace *self)
{
  for (guint i = 0; i < self->n_samplers; i++)
    mt_workspace_sampler_clear (&self->samplers[i]);

  mt_faults_clear (&self->faults);
  g_free (self);
}

static MtVoxelGrid *
copy_region (const MtWorkspace *self)
{
  MtVoxelGrid *region = mt_voxel_grid_copy (self->samplers[0].region);

  if (self->n_samplers > 1)
    mt_voxel_grid_intersect (region, self->samplers[1].region);

  return region;
}

static gboolean
can_afford (const MtWorkspace *self, double cell)
{
  for (guint i = 0; i < self->n_samplers; i++) {
    const MtWorkspaceSampler *sampler = &self->samplers[i];
    const double reached = (double) sampler->poses->len / sampler->arm->n_joints;
    MtLattice lattice = sampler->region->lattice;
    const double growth = pow (lattice.cell / cell, lattice.is_flat ? 2 : 3);

    lattice.cell = cell;
    if (reached * growth > MOST_REACHED_CELLS ||
        mt_lattice_count_cells (&lattice, self->boxes[i]) > MOST_SHRUNK_CELLS)
      return FALSE;
  }

  return TRUE;
}

/* Few probes hit a thin region, and its noise falls as the root of their number. */
static void
shrink_cell (MtWorkspace *self)
{
  g_autoptr (MtVoxelGrid) region = copy_region (self);
  double noise;
  const double measure = mt_voxel_grid_measure (region, &noise);

  if (mt_box_is_empty (region->bounds) || noise < FAIR_NOISE * measure)
    return;

  const double share =
    measure > 0 ? pow (0.7 * FAIR_NOISE * measure / noise, region->lattice.is_flat ? 1 : 2.0 / 3)
                : 0;
  double cell = mt_lattice_round_cell (region->lattice.cell * mt_max (share, 1.0 / MOST_SHRINKING));

  while (cell < region->lattice.cell && !can_afford (self, cell))
    cell = mt_lattice_round_cell (cell * 1.01);

  if (cell >= region->lattice.cell)
    return;

  for (guint i = 0; i < self->n_samplers; i++)
    mt_workspace_sampler_restart (&self->samplers[i], cell);

  self->samples = self->passes = 0;
  self->measure = 0;
}

gboolean
mt_workspace_refine (MtWorkspace *self, const MtProgress *progress, GError **error)
{
  if (self->passes == 1 && self->may_shrink_cell)
    shrink_cell (self);

  const guint count =
    self->passes < PASSES
      ? (self->wanted_samples - self->samples + PASSES - self->passes - 1) / (PASSES - self->passes)
      : 0;

  for (guint i = 0; i < self->n_samplers; i++) {
    MtWorkspaceSampler *sampler = &self->samplers[i];

    if (!mt_workspace_sampler_sample (sampler, count, progress))
      return TRUE;

    mt_workspace_sampler_shake (sampler);
    if (!mt_workspace_sampler_grow (sampler, progress))
      return TRUE;

    if (sampler->is_full)
      return mt_refuse (error, _ ("The workspace has outgrown the memory. Use a larger cell."));
  }

  g_autoptr (MtVoxelGrid) region = copy_region (self);
  const double measure = mt_voxel_grid_measure (region, NULL);

  self->gain = measure - self->measure;
  self->measure = measure;
  self->samples += count;
  self->passes++;
  return TRUE;
}

double
mt_workspace_get_progress (const MtWorkspace *self)
{
  if (self->passes >= MOST_PASSES ||
      (self->passes >= PASSES && self->gain <= SETTLED * self->measure))
    return 1;

  return self->passes / (MAX (self->passes, PASSES - 1) + 1.0);
}

gboolean
mt_workspace_try_directions (MtWorkspace *self, const MtProgress *progress)
{
  self->has_directions =
    self->has_directions || mt_workspace_sampler_try_directions (&self->samplers[0], progress);
  return self->has_directions;
}

MtReach *
mt_workspace_get_reach (const MtWorkspace *self)
{
  const MtWorkspaceSampler *sampler = &self->samplers[0];
  MtReach *reach = g_atomic_rc_box_new (MtReach);

  *reach = (MtReach){
    .region = copy_region (self),
    .samples = self->samples,
    .rank = sampler->rank,
    .manipulability_unit = mt_manipulability_name_unit (sampler->arm, sampler->rank),
    .tip = sampler->arm->tip,
    .has_directions = self->has_directions,
    .is_shared = self->n_samplers > 1,
    .is_settled = mt_workspace_get_progress (self) >= 1,
    .joints = mt_ids_new (),
    .poses = g_array_copy (sampler->poses),
    /* Two arms may share a pair. */
    .faults = { mt_part_pairs_find_frequent (self->faults.pairs, 1), self->faults.is_common },
  };

  reach->measure = mt_voxel_grid_measure (reach->region, &reach->doubt);
  reach->doubt += self->passes > 1 ? fabs (self->gain) : INFINITY;

  for (guint i = 0; i < sampler->arm->n_joints; i++)
    g_array_append_val (reach->joints, sampler->arm->joints[i].part->id);

  for (gsize i = 0; i < mt_voxel_grid_count_cells (reach->region); i++)
    if (reach->region->cells[i].is_reached)
      reach->most_manipulability =
        mt_max (reach->most_manipulability, reach->region->cells[i].manipulability);

  return reach;
}
