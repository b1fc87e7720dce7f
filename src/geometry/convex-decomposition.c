#include "geometry/convex-decomposition.h"

#include "geometry/convex-decomposition/cut.h"
#include "geometry/convex-decomposition/merge.h"

/* Cutting goes on to this many cells for each piece, since merging then mends its poorer choices.
 */
#define CELLS_PER_PIECE 2
#define SPARE_CELLS 8

/* The least thickness of a piece, as a share of the mesh's size. */
#define THICKNESS 1e-4

#define CUTTING_SHARE 0.85
#define SEED 1

/* The index of the cell with the most to gain, or -1 if all are convex. */
static int
find_hollowest (const GPtrArray *cells)
{
  double most = 0;
  int found = -1;

  for (guint i = 0; i < cells->len; i++) {
    const MtCell *cell = cells->pdata[i];

    if (cell->hollowness > most) {
      most = cell->hollowness;
      found = (int) i;
    }
  }

  return found;
}

static void
add_cell (GPtrArray *cells, MtCell *cell, GRand *random)
{
  mt_cell_find_gaps (cell, random);
  g_ptr_array_add (cells, cell);
}

static void
cut_cell (GPtrArray *cells, guint index, GRand *random)
{
  MtCell *cell = cells->pdata[index];
  MtHalfSpace plane;
  MtCell *halves[2];

  if (!mt_cell_choose_cut (cell, random, &plane)) {
    cell->hollowness = 0;
    return;
  }

  mt_cell_split (cell, plane, halves);
  g_ptr_array_remove_index (cells, index);
  add_cell (cells, halves[0], random);
  add_cell (cells, halves[1], random);
}

/* For each cell, an array of the points whose hull is its piece. NULL if cancelled. */
static GPtrArray *
cut_up (const MtMesh *mesh, guint count, const MtProgress *progress)
{
  g_autoptr (MtDecomposedSolid) solid = mt_solid_new (mesh);
  g_autoptr (GRand) random = g_rand_new_with_seed (SEED);
  g_autoptr (GPtrArray) cells = g_ptr_array_new_with_free_func ((GDestroyNotify) mt_cell_free);

  add_cell (cells, mt_cell_new (solid), random);
  while (cells->len < count) {
    const int hollowest = find_hollowest (cells);

    if (!mt_progress_report (progress, cells->len, count))
      return NULL;
    if (hollowest < 0)
      break;

    cut_cell (cells, (guint) hollowest, random);
  }

  GPtrArray *clouds = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);

  for (guint i = 0; i < cells->len; i++)
    g_ptr_array_add (clouds, g_array_ref (((MtCell *) cells->pdata[i])->points));

  return clouds;
}

static GPtrArray *
keep_whole (const MtMesh *mesh)
{
  GPtrArray *clouds = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);

  g_ptr_array_add (clouds, g_array_copy (mt_mesh_get_polytope (mesh)->vertices));
  return clouds;
}

static int
compare_larger_first (gconstpointer a, gconstpointer b)
{
  const double first = mt_polytope_volume (*(MtPolytope *const *) a);
  const double second = mt_polytope_volume (*(MtPolytope *const *) b);

  return (first < second) - (first > second);
}

GPtrArray *
mt_convex_decompose (const MtMesh *mesh, guint most, const MtProgress *progress)
{
  g_assert (most >= 1 && most <= MT_MAX_PIECES);

  const MtProgress cutting = mt_progress_stage (progress, 0, CUTTING_SHARE);
  const MtProgress merging = mt_progress_stage (progress, CUTTING_SHARE, 1);
  const guint n_cells = CELLS_PER_PIECE * most + SPARE_CELLS;
  const double thickness = THICKNESS * mt_box_diagonal (mesh->bounds);
  g_autoptr (GPtrArray) clouds = most == 1 ? keep_whole (mesh) : cut_up (mesh, n_cells, &cutting);

  if (!clouds || !mt_clouds_merge (clouds, most, &merging))
    return NULL;

  GPtrArray *pieces = g_ptr_array_new_with_free_func ((GDestroyNotify) mt_polytope_free);

  for (guint i = 0; i < clouds->len; i++)
    g_ptr_array_add (pieces, mt_polytope_new (clouds->pdata[i], thickness));

  g_ptr_array_sort (pieces, compare_larger_first);
  return pieces;
}
