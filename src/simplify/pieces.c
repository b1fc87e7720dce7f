/* The part is cut until a wrap of each cell is close enough, and then neighbours are joined again
 * wherever one wrap will do for both. */
#include "simplify/pieces.h"

#include "base/tolerance.h"
#include "geometry/convex-decomposition/cut.h"
#include "simplify/bounding.h"
#include "simplify/wrap.h"

/* Joining leaves at least about one piece for so many cells. */
#define CELLS_PER_PIECE 3

#define SEED 1
#define SPHERE_SAMPLES 64

typedef struct {
  GArray *points; /* Those of its true hull; NULL once it has joined another. */
  MtSketch sketch;
  MtBox box;
  MtShape shape;
} Piece;

typedef struct {
  guint a, b;
  double cost;
} Pair;

static MtBox
bound (const GArray *points)
{
  MtBox box = MT_BOX_EMPTY;

  for (guint i = 0; i < points->len; i++)
    box = mt_box_include (box, g_array_index (points, MtVec3, i));

  return box;
}

static Piece
piece_new (GArray *points, MtShape shape)
{
  g_autoptr (MtPolytope) hull = mt_polytope_new (points, MT_BOUNDING_PAD);

  return (Piece){ g_array_ref (hull->vertices), mt_sketch_make (hull->vertices, G_MAXUINT),
                  bound (points), shape };
}

static void
piece_clear (gpointer data)
{
  Piece *piece = data;

  g_clear_pointer (&piece->points, g_array_unref);
  mt_sketch_clear (&piece->sketch);
  mt_shape_clear (&piece->shape);
}

/* Across the longest side of its box, a hair off the middle, where a face is likely to lie. */
static MtHalfSpace
find_halving_plane (const MtCell *cell)
{
  g_autoptr (MtPolytope) sketch = mt_bounding_sketch (cell->points);
  const MtShape box = mt_bounding_box (cell->points, sketch);
  const MtTransform frame = mt_placement_to_frame (box.placement);
  int axis = 0;

  while (mt_vec3_get (box.size, axis) < mt_vec3_largest (box.size))
    axis++;

  return (MtHalfSpace){ frame.axes[axis], -mt_vec3_dot (frame.axes[axis], frame.origin) +
                                            1e-4 * mt_vec3_largest (box.size) };
}

/* Holes and slots that a wrap may close are no reason to cut. */
static void
keep_wide_gaps (MtCell *cell, const MtTrueSurface *surface, double within)
{
  cell->hollowness = 0;
  for (guint i = cell->gaps->len; i-- > 0;) {
    const MtGapRay *gap = &g_array_index (cell->gaps, MtGapRay, i);
    const MtVec3 end = mt_vec3_step (gap->ray.origin, gap->ray.direction, gap->length);

    if (mt_true_surface_is_far (surface, end, 0.8 * within) ||
        mt_true_surface_is_far (surface, mt_vec3_mix (gap->ray.origin, end, 0.5), 0.8 * within))
      cell->hollowness += gap->length * gap->area;
    else
      g_array_remove_index (cell->gaps, i);
  }
}

static void
add_halves (GPtrArray *cells, const MtCell *cell, MtHalfSpace plane)
{
  MtCell *halves[2];

  mt_cell_split (cell, plane, halves);
  for (int side = 0; side < 2; side++) {
    if (halves[side]->points->len > 0)
      g_ptr_array_add (cells, halves[side]);
    else
      mt_cell_free (halves[side]);
  }
}

static gboolean
cut_up (const MtTrueSurface *surface, double within, guint most, GArray *pieces,
        const MtProgress *progress)
{
  g_autoptr (GPtrArray) cells = g_ptr_array_new_with_free_func ((GDestroyNotify) mt_cell_free);
  g_autoptr (GRand) random = g_rand_new_with_seed (SEED);

  g_ptr_array_add (cells, mt_cell_new (surface->solid));
  for (guint n_cuts = 0; cells->len > 0; g_ptr_array_remove_index (cells, 0)) {
    MtCell *cell = cells->pdata[0];
    MtHalfSpace plane;
    MtShape shape;

    if (mt_wrap_closely (cell->points, surface, within, &shape)) {
      g_array_append_vals (pieces, (Piece[]){ piece_new (cell->points, shape) }, 1);
      continue;
    }

    n_cuts++;
    if (n_cuts >= most || !mt_progress_report (progress, n_cuts, most))
      return FALSE;

    mt_cell_find_gaps (cell, random);
    keep_wide_gaps (cell, surface, within);
    add_halves (cells, cell,
                cell->gaps->len > 0 && mt_cell_choose_cut (cell, random, &plane)
                  ? plane
                  : find_halving_plane (cell));
  }

  return TRUE;
}

static GArray *
join_points (const GArray *a, const GArray *b)
{
  return g_array_append_vals (g_array_copy ((GArray *) a), b->data, b->len);
}

/* Pairs the last piece with its neighbours. A pair costs the volume that its hull adds. */
static void
add_pairs (GArray *pairs, const GArray *pieces, guint last, double reach)
{
  const Piece *piece = &g_array_index (pieces, Piece, last);

  for (guint i = 0; i < last; i++) {
    const Piece *other = &g_array_index (pieces, Piece, i);

    if (!other->points || mt_box_gap (piece->box, other->box) > reach)
      continue;

    g_autoptr (GArray) points = join_points (piece->sketch.vertices, other->sketch.vertices);
    g_auto (MtSketch) both = mt_sketch_make (points, G_MAXUINT);

    g_array_append_vals (
      pairs, &(Pair){ i, last, both.volume - piece->sketch.volume - other->sketch.volume }, 1);
  }
}

static int
compare_cheapest_last (gconstpointer a, gconstpointer b)
{
  const double first = ((const Pair *) a)->cost;
  const double second = ((const Pair *) b)->cost;

  return (first < second) - (first > second);
}

/* Most pairs span a hollow, which shows on the line between them. */
static gboolean
spans_hollow (const MtTrueSurface *surface, double within, const GArray *a, const GArray *b)
{
  for (guint i = 0; i < 32; i++)
    if (mt_true_surface_is_far (surface,
                                mt_vec3_mix (g_array_index (a, MtVec3, i * 7919 % a->len),
                                             g_array_index (b, MtVec3, i * 104729 % b->len), 0.5),
                                within))
      return TRUE;

  return FALSE;
}

static void
join_neighbours (const MtTrueSurface *surface, double within, GArray *pieces,
                 const MtProgress *progress)
{
  g_autoptr (GArray) pairs = g_array_new (FALSE, FALSE, sizeof (Pair));

  for (guint i = 0; i < pieces->len; i++)
    add_pairs (pairs, pieces, i, within);
  g_array_sort (pairs, compare_cheapest_last);

  while (pairs->len > 0 && mt_progress_report (progress, 1, 1)) {
    const Pair pair = g_array_index (pairs, Pair, pairs->len - 1);
    Piece *a = &g_array_index (pieces, Piece, pair.a);
    Piece *b = &g_array_index (pieces, Piece, pair.b);
    MtShape shape;

    g_array_set_size (pairs, pairs->len - 1);
    if (!a->points || !b->points || spans_hollow (surface, within, a->points, b->points))
      continue;

    g_autoptr (GArray) points = join_points (a->points, b->points);

    if (!mt_wrap_closely (points, surface, within, &shape))
      continue;

    piece_clear (a);
    piece_clear (b);
    g_array_append_vals (pieces, (Piece[]){ piece_new (points, shape) }, 1);
    add_pairs (pairs, pieces, pieces->len - 1, within);
    g_array_sort (pairs, compare_cheapest_last);
  }
}

GArray *
mt_pieces_fit (const MtTrueSurface *surface, double within, guint most, const MtProgress *progress)
{
  g_autoptr (GArray) pieces = g_array_new (FALSE, FALSE, sizeof (Piece));
  g_autoptr (GArray) shapes = mt_shapes_new ();

  g_array_set_clear_func (pieces, piece_clear);
  if (!cut_up (surface, within, CELLS_PER_PIECE * most, pieces, progress))
    return NULL;

  join_neighbours (surface, within, pieces, progress);
  for (guint i = 0; i < pieces->len; i++)
    if (g_array_index (pieces, Piece, i).points)
      mt_shapes_add_copy (shapes, &g_array_index (pieces, Piece, i).shape);

  return shapes->len <= most ? g_steal_pointer (&shapes) : NULL;
}

/* About how far it stands out, from points on a golden spiral. */
static double
sample_excess (const MtTrueSurface *surface, const MtShape *sphere)
{
  double worst = 0;

  for (int i = 0; i < SPHERE_SAMPLES; i++) {
    const double z = (2 * i + 1.0) / SPHERE_SAMPLES - 1;
    const double turn = i * G_PI * (3 - sqrt (5));
    const MtVec3 direction = { sqrt (1 - z * z) * cos (turn), sqrt (1 - z * z) * sin (turn), z };
    const MtVec3 point = mt_vec3_step (sphere->placement.at, direction, sphere->size.x / 2);

    if (mt_true_surface_is_far (surface, point, worst))
      worst = mt_true_surface_measure (surface, point);
  }

  return worst;
}

GArray *
mt_pieces_fit_spheres (const MtTrueSurface *surface, double within, guint most,
                       const MtProgress *progress)
{
  g_autoptr (GPtrArray) cells = g_ptr_array_new_with_free_func ((GDestroyNotify) mt_cell_free);
  g_autoptr (GArray) excesses = g_array_new (FALSE, FALSE, sizeof (double));
  GArray *spheres = mt_shapes_new ();

  g_ptr_array_add (cells, mt_cell_new (surface->solid));
  for (guint n_cuts = 0;; n_cuts++) {
    guint worst = 0;

    while (spheres->len < cells->len) {
      const MtShape sphere = mt_bounding_sphere (((MtCell *) cells->pdata[spheres->len])->points);

      g_array_append_val (spheres, sphere);
      g_array_append_vals (excesses, (double[]){ sample_excess (surface, &sphere) }, 1);
    }

    for (guint i = 0; i < excesses->len; i++)
      worst =
        g_array_index (excesses, double, i) > g_array_index (excesses, double, worst) ? i : worst;

    /* The samples fall short of the worst point. */
    if (n_cuts + 1 >= most || g_array_index (excesses, double, worst) <= 0.85 * within ||
        !mt_progress_report (progress, n_cuts, most))
      return spheres;

    add_halves (cells, cells->pdata[worst], find_halving_plane (cells->pdata[worst]));
    g_ptr_array_remove_index (cells, worst);
    g_array_remove_index (spheres, worst);
    g_array_remove_index (excesses, worst);
  }
}
