/* Karp and Luby's measure of a union: points are drawn evenly from the hulls of all segments, and
 * one counts only for the first segment that sweeps it. */
#include "motion/monte-carlo.h"

#include "base/random.h"
#include "base/threads.h"
#include "motion/sweep-segment.h"

#define POINTS_TO_A_ROUND 16384
#define MOST_ROUNDS 128

/* Two standard errors, as shares of the measure: what the probes may have, and what is aimed at. */
#define FAIR_DOUBT 0.01
#define FINE_DOUBT 0.005

typedef struct {
  const MtSweepSegment *segments;
  guint n_stretches;
  double *sums; /* Of the hulls' volumes, up to and with each. */

  guint rounds;
  GArray *found;  /* MtVec3: the points that count. */
  MtVec3 *points; /* Of one round; NAN for each that does not count. */
} Sampling;

static guint
find_segment (const Sampling *self, double sum)
{
  guint low = 0;

  for (guint high = self->n_stretches - 1; low < high;) {
    const guint middle = (low + high) / 2;

    if (self->sums[middle] < sum)
      low = middle + 1;
    else
      high = middle;
  }

  return low;
}

static MtVec3
draw_point (const Sampling *self, gsize number)
{
  guint64 random = mt_random_seed (self->rounds, number);
  const double share = ((double) number + mt_random_between (&random, 0, 1)) / POINTS_TO_A_ROUND;
  const guint index = find_segment (self, share * self->sums[self->n_stretches - 1]);
  const MtSweepSegment *segment = &self->segments[index];
  double at[3];

  for (int axis = 0; axis < 3; axis++)
    at[axis] = mt_random_between (&random, mt_vec3_get (segment->hull.min, axis),
                                  mt_vec3_get (segment->hull.max, axis));

  const MtVec3 point = mt_transform_point (&segment->heading, mt_vec3 (at[0], at[1], at[2]));
  gboolean counts = mt_sweep_segment_sweeps (segment, point);

  for (guint i = index; counts && i-- > 0;)
    counts = !mt_sweep_segment_sweeps (&self->segments[i], point);

  return counts ? point : mt_vec3 (NAN, NAN, NAN);
}

static void
draw_points (MtShares *shares, gpointer data)
{
  const Sampling *self = data;
  gsize from;
  gsize to;

  while (mt_shares_take (shares, &from, &to))
    for (gsize number = from; number < to; number++)
      self->points[number] = draw_point (self, number);
}

static void
enter_round (Sampling *self)
{
  for (guint i = 0; i < POINTS_TO_A_ROUND; i++)
    if (!isnan (self->points[i].x))
      g_array_append_val (self->found, self->points[i]);

  self->rounds++;
}

/* A few hits or none say less than their own spread suggests. */
static MtEstimate
estimate (const Sampling *self)
{
  const double count = (double) self->rounds * POINTS_TO_A_ROUND;
  const double hits = self->found->len;
  const double unit = self->sums[self->n_stretches - 1] / count;

  return (MtEstimate){ hits * unit, 2 * sqrt (hits * (1 - hits / count) + 4) * unit };
}

static gboolean
agree (MtEstimate a, MtEstimate b)
{
  return fabs (a.measure - b.measure) <= 2 * hypot (a.doubt, b.doubt);
}

static void
mark_cells (MtVoxelGrid *region, const GArray *points)
{
  for (guint i = 0; i < points->len; i++) {
    const MtVec3 point = g_array_index (points, MtVec3, i);
    MtCell *cell = mt_voxel_grid_get_cell (region, mt_lattice_locate (&region->lattice, point));

    if (cell)
      cell->is_reached = TRUE;
  }
}

gboolean
mt_monte_carlo_improve (MtVoxelGrid *region, const GArray *segments, const MtProgress *progress)
{
  g_autofree double *sums = g_new0 (double, segments->len);
  g_autofree MtVec3 *points = g_new0 (MtVec3, POINTS_TO_A_ROUND);
  g_autoptr (GArray) found = g_array_new (FALSE, FALSE, sizeof (MtVec3));
  Sampling self = { (const MtSweepSegment *) segments->data, segments->len, sums, .found = found,
                    .points = points };
  MtEstimate probed;
  MtEstimate tallied;

  probed.measure = mt_voxel_grid_measure (region, &probed.doubt);

  for (guint i = 0; i < segments->len; i++) {
    const MtVec3 size = mt_box_size (self.segments[i].hull);

    sums[i] = (i > 0 ? sums[i - 1] : 0) + size.x * size.y * size.z;
  }

  do {
    const MtProgress stage = mt_progress_stage (progress, (double) self.rounds / MOST_ROUNDS,
                                                (self.rounds + 1.0) / MOST_ROUNDS);

    if (!mt_threads_share (0, POINTS_TO_A_ROUND, 256, draw_points, &self, &stage))
      return FALSE;

    enter_round (&self);
    tallied = estimate (&self);

    if (probed.doubt < FAIR_DOUBT * probed.measure && agree (probed, tallied))
      return TRUE;
  } while (tallied.doubt > FINE_DOUBT * tallied.measure && self.rounds < MOST_ROUNDS);

  if (probed.measure == 0 || tallied.doubt < probed.doubt || !agree (probed, tallied)) {
    region->finer = tallied;
    mark_cells (region, found);
  }

  return TRUE;
}
