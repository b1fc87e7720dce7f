#include "geometry/convex-decomposition/gaps.h"

#define SAMPLES 384
#define SKETCH_VERTICES 256

/* Gaps that sweep less than this share of the hull are not worth a cut. */
#define NEGLIGIBLE 5e-5

static MtVec3
random_point (const MtTriangle *triangle, GRand *random)
{
  const MtVec3 *corners = triangle->corners;
  const MtVec3 base = mt_vec3_mix (corners[1], corners[2], g_rand_double (random));

  return mt_vec3_mix (corners[0], base, sqrt (g_rand_double (random)));
}

static void
sample (MtCell *cell, guint shard, double area, GRand *random)
{
  const MtTriangle triangle = mt_cell_triangle (cell, shard);
  const guint32 face = g_array_index (cell->shards, MtShard, shard).face;
  MtGapRay gap = {
    { random_point (&triangle, random), cell->solid->walls[face].normal }, 0, area, face
  };

  gap.length = mt_sketch_run (&cell->sketch, gap.ray, cell->solid->size);
  if (gap.length > 0)
    gap.length = mt_min (gap.length, mt_solid_free_run (cell->solid, gap.ray));

  if (gap.length > 0 && area > 0) {
    g_array_append_val (cell->gaps, gap);
    cell->hollowness += gap.length * gap.area;
  }
}

/* Their shards come first. */
static guint
count_walls (const MtCell *cell)
{
  guint count = cell->shards->len;

  while (count > 0 && g_array_index (cell->shards, MtShard, count - 1).face >= cell->solid->n_walls)
    count--;

  return count;
}

void
mt_cell_find_gaps (MtCell *cell, GRand *random)
{
  const guint count = count_walls (cell);
  g_autofree double *areas = g_new0 (double, count);
  double total = 0;

  cell->sketch = mt_sketch_make (cell->points, SKETCH_VERTICES);
  cell->gaps = g_array_new (FALSE, FALSE, sizeof (MtGapRay));

  for (guint i = 0; i < count; i++) {
    const MtTriangle triangle = mt_cell_triangle (cell, i);

    areas[i] = mt_triangle_area (&triangle);
    total += areas[i];
  }

  /* Each sample falls anywhere in its own stretch of the shards, since even steps would beat with
   * the pattern of a mesh. Some go by count instead of area, to find small holes in large faces. */
  double next = g_rand_double (random);
  double passed = 0;

  for (guint i = 0; i < count && total > 0; i++) {
    const double expected = SAMPLES * (0.75 * areas[i] / total + 0.25 / count);

    passed += expected;
    while (next < passed) {
      sample (cell, i, areas[i] / expected, random);
      next = floor (next) + 1 + g_rand_double (random);
    }
  }

  if (cell->hollowness < NEGLIGIBLE * cell->sketch.volume)
    cell->hollowness = 0;
}
