#include "mating/hole-pairs.h"

/* Holes line up within this share of a diameter, beside what the wider one leaves. */
#define SLACK 0.1
#define PARALLEL 0.01

typedef struct {
  const MtSlot *hole;
  double distance;
} Neighbour;

typedef struct {
  const MtSlot *moved;
  const MtSlot *still;
} Pair;

static double
slack_of (const MtSlot *a, const MtSlot *b)
{
  return fabs (a->diameter - b->diameter) / 2 + SLACK * mt_min (a->diameter, b->diameter);
}

static gboolean
are_parallel (const MtSlot *a, const MtSlot *b)
{
  return mt_vec3_length (mt_vec3_cross (a->axis, b->axis)) < PARALLEL;
}

static double
distance_from_axis (const MtSlot *hole, MtVec3 point)
{
  return mt_vec3_length (mt_vec3_cross (mt_vec3_sub (point, hole->centre), hole->axis));
}

gboolean
mt_holes_line_up (const MtSlot *a, const MtSlot *b)
{
  return mt_fit_sizes_match (MT_MATE_PATTERN, a, b) && are_parallel (a, b) &&
         distance_from_axis (a, b->centre) <= slack_of (a, b);
}

static int
compare_nearer_first (gconstpointer a, gconstpointer b)
{
  const double first = ((const Neighbour *) a)->distance;
  const double second = ((const Neighbour *) b)->distance;

  return (first > second) - (first < second);
}

/* Those of @holes that are parallel to @seed, by their distance from its axis. */
static GArray *
list_neighbours (const GArray *holes, const MtSlot *seed)
{
  GArray *neighbours = g_array_sized_new (FALSE, FALSE, sizeof (Neighbour), holes->len);

  for (guint i = 0; i < holes->len; i++) {
    const MtSlot *hole = &g_array_index (holes, MtSlot, i);
    const Neighbour neighbour = { hole, distance_from_axis (seed, hole->centre) };

    if (are_parallel (seed, hole))
      g_array_append_val (neighbours, neighbour);
  }

  g_array_sort (neighbours, compare_nearer_first);
  return neighbours;
}

GArray *
mt_hole_pairs_find (const MtFit *seed, const GArray *moved_holes, const GArray *still_holes)
{
  g_autoptr (GArray) moved = list_neighbours (moved_holes, &seed->moved_slot);
  g_autoptr (GArray) still = list_neighbours (still_holes, &seed->still_slot);
  const Neighbour *others = (const Neighbour *) still->data;
  GArray *pairs = g_array_new (FALSE, FALSE, sizeof (Pair));
  guint first = 0;

  for (guint i = 0; i < moved->len; i++) {
    const Neighbour own = g_array_index (moved, Neighbour, i);
    const double reach = own.hole->diameter / 2; /* More than any slack. */

    while (first > 0 && others[first - 1].distance >= own.distance - reach)
      first--;
    while (first < still->len && others[first].distance < own.distance - reach)
      first++;

    for (guint k = first; k < still->len && others[k].distance <= own.distance + reach; k++) {
      const Pair pair = { own.hole, others[k].hole };

      if (fabs (own.distance - others[k].distance) <= slack_of (pair.moved, pair.still) &&
          mt_fit_sizes_match (MT_MATE_PATTERN, pair.moved, pair.still))
        g_array_append_val (pairs, pair);
    }
  }

  return pairs;
}

GArray *
mt_hole_pairs_list (const GArray *pairs, const MtTransform *moved, const MtTransform *still)
{
  GArray *hole_pairs = g_array_sized_new (FALSE, FALSE, sizeof (MtHolePair), pairs->len);

  for (guint i = 0; i < pairs->len; i++) {
    const MtSlot *a = g_array_index (pairs, Pair, i).moved;
    const MtSlot *b = g_array_index (pairs, Pair, i).still;
    MtHolePair spoke = { mt_transform_local_point (moved, a->centre),
                         mt_transform_local_point (still, b->centre), slack_of (a, b) };
    const double gap = fabs (spoke.moved.z - spoke.still.z) - (a->length + b->length) / 2;

    spoke.moved.z = spoke.still.z = 0;
    if (fabs (gap) <= spoke.slack)
      g_array_append_val (hole_pairs, spoke);
  }

  return hole_pairs;
}

double
mt_hole_pair_get_angle (const MtHolePair *spoke)
{
  return atan2 (mt_vec3_cross (spoke->moved, spoke->still).z,
                mt_vec3_dot (spoke->moved, spoke->still));
}

static MtHoleMatch
match_at (const GArray *hole_pairs, double angle)
{
  const double sine = sin (angle);
  const double cosine = cos (angle);
  MtHoleMatch match = { 0 };

  for (guint i = 0; i < hole_pairs->len; i++) {
    const MtHolePair *spoke = &g_array_index (hole_pairs, MtHolePair, i);
    const double x = cosine * spoke->moved.x - sine * spoke->moved.y - spoke->still.x;
    const double y = sine * spoke->moved.x + cosine * spoke->moved.y - spoke->still.y;

    if (x * x + y * y <= spoke->slack * spoke->slack) {
      match.moved = mt_vec3_add (match.moved, spoke->moved);
      match.still = mt_vec3_add (match.still, spoke->still);
      match.sine += mt_vec3_cross (spoke->moved, spoke->still).z;
      match.cosine += mt_vec3_dot (spoke->moved, spoke->still);
      match.count++;
    }
  }

  return match;
}

/* A near hole tells the turn too roughly for the far ones, so it is refined while more line up. */
MtHoleMatch
mt_hole_pairs_match (const GArray *hole_pairs, double angle)
{
  MtHoleMatch best = { 0 };

  for (MtHoleMatch next = match_at (hole_pairs, angle); next.count > best.count;
       next = match_at (hole_pairs, atan2 (best.sine, best.cosine)))
    best = next;

  return best;
}
