/* Every plane passes a hair clear of the face or edge that suggests it. A face then lies wholly on
 * the side of its own matter, whatever noise its file has, and no corner of a cell lies on one. */
#include "geometry/convex-decomposition/cut.h"

#define SUGGESTING_GAPS 32

/* How many planes of each kind are tried in full. */
#define FACE_PLANES 8
#define CROSS_PLANES 8

#define SKETCH_VERTICES 96

/* A cell of more points has its cuts tried on a coarse likeness. */
#define MANY_POINTS 3000

/* What the volume that gaps sweep counts for, beside that of the hulls. */
#define GAP_WEIGHT 0.5

/* The cosine between normals that are taken for the same: a third of a degree. */
#define PARALLEL 0.99998

/* As shares of the mesh's size: the hair, and how far noise can move a vertex from its plane. */
#define HAIR 1e-6
#define NOISE 2e-4

typedef struct {
  MtHalfSpace plane;
  double promise;
} Candidate;

typedef struct {
  const MtCell *cell;
  const MtCell *likeness;
  GRand *random;
  GArray *tried; /* MtHalfSpace. */
  GArray *halves[2];
  MtHalfSpace best;
  double least_cost;
} Search;

static MtHalfSpace
plane_through (MtVec3 point, MtVec3 normal)
{
  return (MtHalfSpace){ normal, -mt_vec3_dot (normal, point) };
}

/* The gap at @share of the volume that they all sweep. */
static const MtGapRay *
pick_gap (const MtCell *cell, double share)
{
  const MtGapRay *gap = (const MtGapRay *) cell->gaps->data;
  double left = share * cell->hollowness;

  for (guint i = 1; i < cell->gaps->len && left > gap->length * gap->area; i++, gap++)
    left -= gap->length * gap->area;

  return gap;
}

static gboolean
is_parallel (const MtCell *cell, guint shard, MtVec3 normal)
{
  const guint32 face = g_array_index (cell->shards, MtShard, shard).face;

  return face < cell->solid->n_walls &&
         mt_vec3_dot (cell->solid->walls[face].normal, normal) > PARALLEL;
}

/* The plane just above the whole flat face that @gap leaves, of which one triangle tells little. */
static MtHalfSpace
fit_face_plane (const MtCell *cell, const MtGapRay *gap)
{
  MtVec3 sum = MT_VEC3_ZERO;
  double top = 0;

  for (guint i = 0; i < cell->shards->len; i++) {
    if (is_parallel (cell, i, gap->ray.direction)) {
      const MtTriangle triangle = mt_cell_triangle (cell, i);
      const MtVec3 cross = mt_triangle_cross (&triangle);

      sum = mt_vec3_step (sum, cross, mt_vec3_dot (cross, gap->ray.direction) < 0 ? -1 : 1);
    }
  }

  MtHalfSpace plane = plane_through (gap->ray.origin, mt_vec3_normalize (sum));

  for (guint i = 0; i < cell->points->len; i++) {
    const double height = mt_half_space_height (plane, g_array_index (cell->points, MtVec3, i));

    if (height < NOISE * cell->solid->size)
      top = mt_max (top, height);
  }

  plane.offset -= top;
  return plane;
}

/* The volume of the two hulls, and some of what the gaps would still sweep within them. */
static double
find_cost (const Search *search, MtHalfSpace plane)
{
  g_auto (MtSketch) within = mt_sketch_make (search->halves[0], SKETCH_VERTICES);
  g_auto (MtSketch) beyond = mt_sketch_make (search->halves[1], SKETCH_VERTICES);
  const GArray *gaps = search->cell->gaps;
  double cost = within.volume + beyond.volume;

  for (guint i = 0; i < gaps->len && cost < search->least_cost; i++) {
    const MtGapRay *gap = &g_array_index (gaps, MtGapRay, i);
    const MtSketch *half = mt_half_space_height (plane, gap->ray.origin) > 0 ? &beyond : &within;

    cost += GAP_WEIGHT * gap->area * mt_sketch_run (half, gap->ray, gap->length);
  }

  return cost;
}

static gboolean
was_tried (const Search *search, MtHalfSpace plane)
{
  const MtVec3 point = g_array_index (search->cell->points, MtVec3, 0);

  for (guint i = 0; i < search->tried->len; i++) {
    const MtHalfSpace other = g_array_index (search->tried, MtHalfSpace, i);
    const double cosine = mt_vec3_dot (plane.normal, other.normal);
    const double apart =
      mt_half_space_height (plane, point) - cosine * mt_half_space_height (other, point);

    if (fabs (cosine) > PARALLEL && fabs (apart) < NOISE * search->cell->solid->size)
      return TRUE;
  }

  return FALSE;
}

static void
try_plane (Search *search, MtHalfSpace plane)
{
  plane.offset -= HAIR * search->cell->solid->size * g_rand_double_range (search->random, 0.5, 1);
  g_array_append_val (search->tried, plane);

  mt_cell_preview_split (search->likeness, plane, search->halves);
  if (search->halves[0]->len == 0 || search->halves[1]->len == 0)
    return;

  const double cost = find_cost (search, plane);

  if (cost < search->least_cost) {
    search->least_cost = cost;
    search->best = plane;
  }
}

static void
try_face_planes (Search *search)
{
  guint count = 0;

  for (guint i = 0; i < SUGGESTING_GAPS && count < FACE_PLANES; i++) {
    const MtGapRay *gap = pick_gap (search->cell, g_rand_double (search->random));

    if (!was_tried (search, plane_through (gap->ray.origin, gap->ray.direction))) {
      try_plane (search, fit_face_plane (search->cell, gap));
      count++;
    }
  }
}

/* A plane's promise is how much it cuts off the gaps, which needs no hulls to tell. */
static void
suggest (GArray *candidates, const MtCell *cell, MtVec3 point, MtVec3 normal)
{
  Candidate candidate = { plane_through (point, mt_vec3_normalize (normal)), 0 };

  if (mt_vec3_equal (normal, MT_VEC3_ZERO))
    return;

  for (guint i = 0; i < cell->gaps->len; i++) {
    const MtGapRay *gap = &g_array_index (cell->gaps, MtGapRay, i);
    const double from = mt_half_space_height (candidate.plane, gap->ray.origin);
    const double to = from + gap->length * mt_vec3_dot (candidate.plane.normal, gap->ray.direction);

    if (from * to < 0)
      candidate.promise += gap->area * gap->length * to / (to - from);
  }

  g_array_append_val (candidates, candidate);
}

/* The planes that halve the reflex angles at the edges of the gap's face. In a bore, these hold its
 * axis. A face that has none suggests the plane half way across its gap. */
static void
suggest_around (GArray *candidates, const MtCell *cell, const MtGapRay *gap)
{
  const MtDecomposedSolid *solid = cell->solid;
  const MtTriangle triangle = mt_mesh_triangle (solid->mesh, gap->face);
  const MtVec3 normal = gap->ray.direction;
  const guint before = candidates->len;

  for (int k = 0; k < 3; k++) {
    const guint32 neighbour = solid->walls[gap->face].neighbours[k];
    const MtVec3 other = neighbour == MT_NO_FACE ? normal : solid->walls[neighbour].normal;

    if (mt_vec3_dot (other, normal) < PARALLEL &&
        mt_vec3_dot (other, mt_triangle_edge (&triangle, (k + 1) % 3)) > 0)
      suggest (candidates, cell, triangle.corners[k],
               mt_vec3_cross (mt_triangle_edge (&triangle, k), mt_vec3_add (normal, other)));
  }

  if (candidates->len == before)
    suggest (candidates, cell, mt_vec3_step (gap->ray.origin, normal, gap->length / 2), normal);
}

static int
compare_promise (gconstpointer a, gconstpointer b)
{
  const double first = ((const Candidate *) a)->promise;
  const double second = ((const Candidate *) b)->promise;

  return (first < second) - (first > second);
}

static void
try_cross_planes (Search *search)
{
  g_autoptr (GArray) candidates = g_array_new (FALSE, FALSE, sizeof (Candidate));
  guint count = 0;

  for (guint i = 0; i < SUGGESTING_GAPS; i++)
    suggest_around (candidates, search->cell, pick_gap (search->cell, (i + 0.5) / SUGGESTING_GAPS));

  g_array_sort (candidates, compare_promise);
  for (guint i = 0; i < candidates->len && count < CROSS_PLANES; i++) {
    const MtHalfSpace plane = g_array_index (candidates, Candidate, i).plane;

    if (!was_tried (search, plane)) {
      try_plane (search, plane);
      count++;
    }
  }
}

gboolean
mt_cell_choose_cut (const MtCell *cell, GRand *random, MtHalfSpace *plane)
{
  g_autoptr (GArray) tried = g_array_new (FALSE, FALSE, sizeof (MtHalfSpace));
  g_autoptr (GArray) within = g_array_new (FALSE, FALSE, sizeof (MtVec3));
  g_autoptr (GArray) beyond = g_array_new (FALSE, FALSE, sizeof (MtVec3));
  g_autoptr (MtCell) coarse = cell->points->len > MANY_POINTS ? mt_cell_coarsen (cell) : NULL;
  Search search = { cell,  coarse ? coarse : cell, random,
                    tried, { within, beyond },     .least_cost = INFINITY };

  try_face_planes (&search);
  try_cross_planes (&search);

  *plane = search.best;
  return search.least_cost < INFINITY;
}
