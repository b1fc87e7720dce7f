#include "geometry/voxel-grid.h"

#include "base/error.h"
#include "base/number.h"
#include "base/random.h"

/* A region that has to grow does so by at least this many cells. */
#define SPARE_CELLS 4

double
mt_lattice_round_cell (double size)
{
  static const double steps[] = { 1, 1.25, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10 };
  const double decade = pow (10, floor (log10 (size)));
  gsize i = 0;

  while (i + 1 < G_N_ELEMENTS (steps) && steps[i] * decade < size)
    i++;

  return steps[i] * decade;
}

double
mt_lattice_count_cells (const MtLattice *lattice, MtBox box)
{
  const MtVec3 size = mt_vec3_step (mt_vec3_scale (MT_VEC3_ONE, 2 * SPARE_CELLS + 1),
                                    mt_box_size (box), 1 / lattice->cell);

  return size.x * size.y * (lattice->is_flat ? 1 : size.z);
}

gboolean
mt_lattice_check_cell_fits (double cell, MtBox box, GError **error)
{
  return cell <= mt_box_diagonal (box) ||
         mt_refuse (
           error, _ ("A cell of %s mm is too large: the whole region is about %s mm across."),
           mt_number_significant (cell, 6).text, mt_number_rounded (mt_box_diagonal (box), 1).text);
}

MtPlace
mt_lattice_locate (const MtLattice *lattice, MtVec3 point)
{
  const MtVec3 p =
    mt_vec3_scale (mt_transform_local_point (&lattice->frame, point), 1 / lattice->cell);
  MtPlace place = { 0 };

  for (int i = 0; i < (lattice->is_flat ? 2 : 3); i++)
    place.at[i] = (int) floor (CLAMP (mt_vec3_get (p, i), -G_MAXINT / 4.0, G_MAXINT / 4.0));

  return place;
}

static MtVec3
point_in (const MtLattice *lattice, MtPlace place, const double *shares)
{
  const MtVec3 p = { place.at[0] + shares[0], place.at[1] + shares[1],
                     lattice->is_flat ? 0 : place.at[2] + shares[2] };

  return mt_transform_point (&lattice->frame, mt_vec3_scale (p, lattice->cell));
}

MtVec3
mt_lattice_get_centre (const MtLattice *lattice, MtPlace place)
{
  return point_in (lattice, place, (const double[]){ 0.5, 0.5, 0.5 });
}

/* Along each axis, every eighth of the cell has one probe. */
MtVec3
mt_lattice_get_probe (const MtLattice *lattice, MtPlace place, int probe)
{
  guint64 random = lattice->seed;
  double shares[3];

  for (int i = 0; i < 3; i++)
    random = mt_random_seed (random, (guint) place.at[i]);

  for (int i = 0; i < 3; i++) {
    shares[i] = mt_random_between (&random, 0, 1) + probe * (2.0 * i + 1) / MT_N_PROBES;
    shares[i] -= floor (shares[i]);
  }

  return point_in (lattice, place, shares);
}

MtVoxelGrid *
mt_voxel_grid_new (MtLattice lattice)
{
  MtVoxelGrid *region = g_new (MtVoxelGrid, 1);

  *region = (MtVoxelGrid){ .lattice = lattice, .bounds = MT_BOX_EMPTY };
  return region;
}

MtVoxelGrid *
mt_voxel_grid_copy (const MtVoxelGrid *region)
{
  MtVoxelGrid *copy = g_memdup2 (region, sizeof *region);

  copy->cells = g_memdup2 (region->cells, mt_voxel_grid_count_cells (region) * sizeof (MtCell));
  return copy;
}

void
mt_voxel_grid_free (MtVoxelGrid *region)
{
  g_free (region->cells);
  g_free (region);
}

gboolean
mt_voxel_grid_make_room (MtVoxelGrid *region, MtPlace from, MtPlace to)
{
  MtVoxelGrid grown = *region;
  double count = 1;

  grown.size[2] = 1;

  for (int i = 0; i < (region->lattice.is_flat ? 2 : 3); i++) {
    int end = region->first.at[i] + region->size[i];

    if (!region->cells || from.at[i] <= region->first.at[i])
      grown.first.at[i] = from.at[i] - SPARE_CELLS;
    if (!region->cells || to.at[i] + 1 >= end)
      end = to.at[i] + 1 + SPARE_CELLS;

    grown.size[i] = end - grown.first.at[i];
    count *= grown.size[i];
  }

  if (count == (double) mt_voxel_grid_count_cells (region))
    return TRUE;

  grown.cells = count <= 4.0 * MT_MAX_CELLS ? g_try_new0 (MtCell, (gsize) count) : NULL;
  if (!grown.cells)
    return FALSE;

  for (gsize i = 0; region->cells && i < mt_voxel_grid_count_cells (region); i++)
    *mt_voxel_grid_get_cell (&grown, mt_voxel_grid_get_place (region, i)) = region->cells[i];

  g_free (region->cells);
  *region = grown;
  return TRUE;
}

MtPlace
mt_voxel_grid_get_place (const MtVoxelGrid *region, gsize index)
{
  MtPlace place = region->first;

  for (int i = 0; i < 3; i++) {
    place.at[i] += (int) (index % (gsize) region->size[i]);
    index /= (gsize) region->size[i];
  }

  return place;
}

/* One probe that hit stands for all. */
static guint
get_hits (const MtCell *cell)
{
  if (!cell || cell->hits == 0)
    return 0;

  return mt_cell_has_miss (cell) ? cell->hits : MT_ALL_PROBES;
}

double
mt_cell_get_share (const MtCell *cell)
{
  return __builtin_popcount (get_hits (cell)) / (double) MT_N_PROBES;
}

double
mt_voxel_grid_measure (const MtVoxelGrid *region, double *doubt)
{
  const double unit = pow (region->lattice.cell, region->lattice.is_flat ? 2 : 3);
  double sum = 0;
  double variance = 0;

  if (region->finer.measure > 0) {
    if (doubt)
      *doubt = region->finer.doubt;

    return region->finer.measure;
  }

  for (gsize i = 0; i < mt_voxel_grid_count_cells (region); i++) {
    const double share = mt_cell_get_share (&region->cells[i]);

    sum += share;
    variance += share * (1 - share) / (MT_N_PROBES - 1);
  }

  if (doubt)
    *doubt = 2 * sqrt (variance) * unit;

  return sum * unit;
}

void
mt_voxel_grid_intersect (MtVoxelGrid *region, const MtVoxelGrid *other)
{
  region->bounds = MT_BOX_EMPTY;

  for (gsize i = 0; i < mt_voxel_grid_count_cells (region); i++) {
    const MtPlace place = mt_voxel_grid_get_place (region, i);
    MtCell *cell = &region->cells[i];

    cell->hits = (guint8) (get_hits (cell) & get_hits (mt_voxel_grid_get_cell (other, place)));
    cell->tried = MT_ALL_PROBES;
    cell->is_reached = cell->hits != 0;

    for (int probe = 0; probe < MT_N_PROBES; probe++)
      if (cell->hits >> probe & 1)
        region->bounds =
          mt_box_include (region->bounds, mt_lattice_get_probe (&region->lattice, place, probe));
  }
}

char *
mt_voxel_grid_describe_measure (const MtVoxelGrid *region, double measure, double doubt)
{
  const int power = region->lattice.is_flat ? 2 : 3;
  const char *unit = "mm";
  double size = 1;

  if (measure >= 0.1 * pow (1000, power)) {
    unit = "m";
    size = 1000;
  } else if (measure >= 10 * pow (10, power)) {
    unit = "cm";
    size = 10;
  }

  const double value = measure / pow (size, power);
  const MtNumberText figure =
    value >= 1000 && value < 1e12 ? mt_number_rounded (value, 0) : mt_number_significant (value, 4);
  const char *exponent = power == 2 ? "²" : "³";

  if (measure == 0 || isinf (doubt))
    return g_strdup_printf ("%s %s%s", figure.text, unit, exponent);

  const double percent = mt_max (ceil (1000 * doubt / measure), 1) / 10;

  return g_strdup_printf ("%s %s%s ± %s%%", figure.text, unit, exponent,
                          mt_number_rounded (percent, 1).text);
}
