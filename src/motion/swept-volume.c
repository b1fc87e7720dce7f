#include "motion/swept-volume.h"

#include "base/error.h"
#include "base/number.h"
#include "base/threads.h"
#include "motion/monte-carlo.h"
#include "motion/sweep-segment.h"

/* A rough pass, with so many cells in the trajectories' box, tells how small the cells can be. */
#define ROUGH_CELLS 30000
#define FILLED_CELLS 60000
#define MOST_BOX_CELLS 3000000

/* In cells: how far the line may stray from a straight segment. */
#define SAG 0.1

/* In thicknesses of a thin solid: how far it may slant across a straight piece. */
#define SLANT 0.02

typedef struct {
  MtVoxelGrid *region;
  GArray *segments;
  guint8 *wanted; /* The probes to try in each cell. */
} Sweep;

/* The segment that swept the last probe is asked first. */
static void
probe_row (const Sweep *self, gsize row, GPtrArray *near)
{
  const MtVoxelGrid *region = self->region;
  const gsize first = row * (gsize) region->size[0];
  const MtVec3 start =
    mt_lattice_get_centre (&region->lattice, mt_voxel_grid_get_place (region, first));

  g_ptr_array_set_size (near, 0);
  for (guint i = 0; i < self->segments->len; i++) {
    MtSweepSegment *segment = &g_array_index (self->segments, MtSweepSegment, i);

    if (mt_box_separation (segment->box, (MtBox){ start, { INFINITY, start.y, start.z } }) <=
        region->lattice.cell / 2)
      g_ptr_array_add (near, segment);
  }

  for (gsize i = first, lucky = 0; i < first + (gsize) region->size[0]; i++) {
    region->cells[i].tried |= self->wanted[i];

    for (int probe = 0; near->len > 0 && self->wanted[i] >> probe != 0; probe++) {
      const MtVec3 point =
        mt_lattice_get_probe (&region->lattice, mt_voxel_grid_get_place (region, i), probe);

      for (gsize k = 0; self->wanted[i] >> probe & 1 && k < near->len; k++) {
        if (mt_sweep_segment_sweeps (g_ptr_array_index (near, (lucky + k) % near->len), point)) {
          region->cells[i].hits |= 1U << probe;
          lucky = (lucky + k) % near->len;
          break;
        }
      }
    }

    region->cells[i].is_reached = region->cells[i].hits != 0;
  }
}

static void
probe_rows (MtShares *shares, gpointer data)
{
  const Sweep *self = data;
  const gsize length = (gsize) self->region->size[0];
  g_autoptr (GPtrArray) near = g_ptr_array_new ();
  gsize from;
  gsize to;

  while (mt_shares_take (shares, &from, &to)) {
    for (gsize row = from; row < to; row++) {
      guint any = 0;

      for (gsize i = 0; i < length; i++)
        any |= self->wanted[row * length + i];

      if (any)
        probe_row (self, row, near);
    }
  }
}

/* A cell needs all its probes if one beside it has had another answer. FALSE if none does. */
static gboolean
want_rim (const Sweep *self)
{
  const MtVoxelGrid *region = self->region;
  gboolean any = FALSE;

  memset (self->wanted, 0,
          mt_voxel_grid_count_cells (region)); /* NOLINT: its size is the cells'. */

  for (gsize i = 0; i < mt_voxel_grid_count_cells (region); i++) {
    const MtCell *cell = &region->cells[i];

    for (int side = 0; cell->hits != 0 && side < 6; side++) {
      const MtCell *beside = mt_voxel_grid_get_cell (
        region, mt_place_beside (mt_voxel_grid_get_place (region, i), side));

      if (mt_cell_has_miss (beside)) {
        self->wanted[i] = (guint8) ~cell->tried;
        self->wanted[beside - region->cells] = (guint8) ~beside->tried;
        any |= (cell->tried & beside->tried) != MT_ALL_PROBES;
      }
    }
  }

  return any;
}

static MtVoxelGrid *
sweep (const GArray *trajectories, MtBox box, double cell, const MtProgress *progress,
       GError **error)
{
  const MtLattice lattice = { .frame = MT_TRANSFORM_IDENTITY, .cell = cell };
  g_autoptr (MtVoxelGrid) region = mt_voxel_grid_new (lattice);
  g_autoptr (GArray) segments = g_array_new (FALSE, FALSE, sizeof (MtSweepSegment));

  if (mt_lattice_count_cells (&lattice, box) > MT_MAX_CELLS ||
      !mt_voxel_grid_make_room (region, mt_lattice_locate (&lattice, box.min),
                                mt_lattice_locate (&lattice, box.max))) {
    mt_refuse (error, _ ("A cell of %s mm is too small for the memory. Use a larger one."),
               mt_number_significant (cell, 6).text);
    return NULL;
  }

  g_autofree guint8 *wanted = (guint8 *) g_strnfill (mt_voxel_grid_count_cells (region), 1);
  Sweep self = { region, segments, wanted };
  double done = 0;

  for (guint i = 0; i < trajectories->len; i++)
    mt_sweep_segments_add (segments, &g_array_index (trajectories, MtBodyTrajectory, i),
                           SAG * cell);

  do {
    const MtProgress stage = mt_progress_stage (progress, done, done + 0.45 * (1 - done));

    done += 0.45 * (1 - done);
    if (!mt_threads_share (0, (gsize) region->size[1] * (gsize) region->size[2], 8, probe_rows,
                           &self, &stage)) {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_CANCELLED, "");
      return NULL;
    }
  } while (want_rim (&self));

  return g_steal_pointer (&region);
}

/* A thin solid has to be followed more closely than the cells ask for. */
static void
follow_closely (GArray *segments, const MtBodyTrajectory *trajectory, double cell)
{
  const MtVec3 size = mt_box_size (trajectory->mesh->bounds);
  const double thickness = mt_min (size.x, mt_min (size.y, size.z));
  const guint first = segments->len;

  mt_sweep_segments_add (segments, trajectory, SAG * mt_min (thickness, cell));

  for (guint i = first; thickness < 2 * cell && i < segments->len; i++)
    mt_sweep_segment_bend (&g_array_index (segments, MtSweepSegment, i), SLANT * thickness);
}

static gboolean
finish (MtVoxelGrid *region, const GArray *trajectories, const MtProgress *progress, GError **error)
{
  const MtLattice *lattice = &region->lattice;
  g_autoptr (GArray) segments = g_array_new (FALSE, FALSE, sizeof (MtSweepSegment));

  for (guint i = 0; i < trajectories->len; i++)
    follow_closely (segments, &g_array_index (trajectories, MtBodyTrajectory, i), lattice->cell);

  if (segments->len > 0 && !mt_monte_carlo_improve (region, segments, progress)) {
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_CANCELLED, "");
    return FALSE;
  }

  for (gsize i = 0; i < mt_voxel_grid_count_cells (region); i++)
    if (region->cells[i].is_reached)
      region->bounds = mt_box_include (
        region->bounds, mt_lattice_get_centre (lattice, mt_voxel_grid_get_place (region, i)));

  return TRUE;
}

/* The smallest cell, down to @least, of which @box holds at most @count. */
static double
fit_cell (MtBox box, double count, double least)
{
  MtLattice lattice = { .cell =
                          mt_lattice_round_cell (mt_max (least, mt_box_diagonal (box) / 10000)) };

  while (mt_lattice_count_cells (&lattice, box) > count)
    lattice.cell = mt_lattice_round_cell (lattice.cell * 1.01);

  return lattice.cell;
}

MtVoxelGrid *
mt_swept_find (const GArray *trajectories, double cell, const MtProgress *progress, GError **error)
{
  const MtProgress stages[] = { mt_progress_stage (progress, 0, 0.1),
                                mt_progress_stage (progress, 0.1, 0.9),
                                mt_progress_stage (progress, 0.9, 1) };
  MtBox box = MT_BOX_EMPTY;

  for (guint i = 0; i < trajectories->len; i++) {
    const MtBodyTrajectory *trajectory = &g_array_index (trajectories, MtBodyTrajectory, i);

    for (guint k = 0; k < trajectory->frames->len; k++)
      box =
        mt_box_join (box, mt_box_transform (trajectory->mesh->bounds,
                                            &g_array_index (trajectory->frames, MtTransform, k)));
  }

  if (!mt_lattice_check_cell_fits (cell, box, error))
    return NULL;

  if (cell == 0) {
    g_autoptr (MtVoxelGrid) rough =
      sweep (trajectories, box, fit_cell (box, ROUGH_CELLS, 0), &stages[0], error);

    if (!rough)
      return NULL;

    cell =
      fit_cell (box, MOST_BOX_CELLS, cbrt (mt_voxel_grid_measure (rough, NULL) / FILLED_CELLS));
  }

  g_autoptr (MtVoxelGrid) region = sweep (trajectories, box, cell, &stages[1], error);

  return region && finish (region, trajectories, &stages[2], error) ? g_steal_pointer (&region)
                                                                    : NULL;
}
