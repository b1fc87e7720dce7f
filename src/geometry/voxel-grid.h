/* A region of space or of a plane, known from points that were probed in the cells of a lattice.
 *
 * A cell has eight probes, spread evenly but shifted at random. Inside the region one is enough,
 * and at its rim all are tried, so the share that hit measures the region without bias. */
#pragma once

#include "geometry/mesh.h"

#define MT_N_PROBES 8
#define MT_ALL_PROBES 0xFFU
#define MT_MAX_CELLS 8000000U

typedef struct {
  int at[3];
} MtPlace;

/* The cell at (0, 0, 0) starts at the frame's origin. A flat lattice has one layer, and lies in the
 * frame's xy plane. */
typedef struct {
  MtTransform frame;
  double cell;
  gboolean is_flat;
  guint64 seed; /* Of the probes. */
} MtLattice;

typedef struct {
  guint8 tried; /* A bit for each probe. */
  guint8 hits;
  guint8 is_reached; /* Some point of it is in the region, if not that of a probe. */

  /* For a workspace. */
  guint8 is_queued : 1;
  guint8 has_rim : 1; /* A probe was out of reach. */
  guint32 pose;
  float manipulability;
  float rim_manipulability; /* The least at which the tip stopped short of one. */
  guint32 directions;
} MtCell;

typedef struct {
  double measure;
  double doubt; /* Two standard errors. */
} MtEstimate;

typedef struct {
  MtLattice lattice;
  MtPlace first;
  int size[3];
  MtCell *cells;
  MtBox bounds;     /* Of the points that are known to be in it, in the world. */
  MtEstimate finer; /* Unless zero, it stands for the measure of probes that are too few. */
} MtVoxelGrid;

/* 1, 1.25, 1.5, 2, 2.5, 3, 4, 5, 6 or 8 times a power of ten: the least that is not under @size. */
double mt_lattice_round_cell (double size);

/* How many cells it takes to hold @box, which is in the lattice's frame. */
double mt_lattice_count_cells (const MtLattice *lattice, MtBox box);

/* Refuses a cell that is larger than all of @box, as its probes would tell nothing. */
gboolean mt_lattice_check_cell_fits (double cell, MtBox box, GError **error);

MtPlace mt_lattice_locate (const MtLattice *lattice, MtVec3 point);
MtVec3 mt_lattice_get_centre (const MtLattice *lattice, MtPlace place);
MtVec3 mt_lattice_get_probe (const MtLattice *lattice, MtPlace place, int probe);

static inline int
mt_lattice_count_sides (const MtLattice *lattice)
{
  return lattice->is_flat ? 4 : 6;
}

static inline MtPlace
mt_place_beside (MtPlace place, int side)
{
  place.at[side / 2] += side % 2 ? 1 : -1;
  return place;
}

/* It has no cells yet. */
MtVoxelGrid *mt_voxel_grid_new (MtLattice lattice);
MtVoxelGrid *mt_voxel_grid_copy (const MtVoxelGrid *region);
void mt_voxel_grid_free (MtVoxelGrid *region);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtVoxelGrid, mt_voxel_grid_free)

/* Makes sure of the cells from @from to @to, and of those around them. This moves all cells in
 * memory. FALSE if they would be far more than MT_MAX_CELLS. */
gboolean mt_voxel_grid_make_room (MtVoxelGrid *region, MtPlace from, MtPlace to);

static inline gsize
mt_voxel_grid_count_cells (const MtVoxelGrid *region)
{
  return (gsize) region->size[0] * (gsize) region->size[1] * (gsize) region->size[2];
}

/* NULL if there is no room for it. */
static inline MtCell *
mt_voxel_grid_get_cell (const MtVoxelGrid *region, MtPlace place)
{
  gsize index = 0;

  for (int i = 2; i >= 0; i--) {
    const guint offset = (guint) (place.at[i] - region->first.at[i]);

    if (offset >= (guint) region->size[i])
      return NULL;

    index = index * (gsize) region->size[i] + offset;
  }

  return &region->cells[index];
}

MtPlace mt_voxel_grid_get_place (const MtVoxelGrid *region, gsize index);

static inline gboolean
mt_cell_has_miss (const MtCell *cell)
{
  return cell && cell->tried != cell->hits;
}

/* How much of it is in the region, from 0 to 1. @cell may be NULL. */
double mt_cell_get_share (const MtCell *cell);

/* The volume, or the area of a flat one. Sets *@doubt, unless NULL, to two standard errors. */
double mt_voxel_grid_measure (const MtVoxelGrid *region, double *doubt);

/* Keeps what is also in @other, which has the same lattice. */
void mt_voxel_grid_intersect (MtVoxelGrid *region, const MtVoxelGrid *other);

/* "1.25 m³ ± 0.2%" or "754 cm²": four digits or more, in a unit that suits, and @doubt if it is
 * finite. */
char *mt_voxel_grid_describe_measure (const MtVoxelGrid *region, double measure, double doubt);

/* A cell has a bit for each way that a tip may point in it. */
#define MT_N_DIRECTIONS 32
