#include "planning/shortcut.h"

#include "base/random.h"

/* A shortcut must save this share of the path. */
#define LEAST_SAVING 5e-4

#define TRIES_TO_A_PRUNING 50

/* In the space's units. */
#define WIDEST_CURVE 0.5

#define NARROWING 0.6
#define MOST_NARROWINGS 10
#define DEGREES_TO_A_CHORD 4

static gboolean
is_free (MtMotionValidator *validator, const MtWaypoints *path)
{
  for (guint i = 1; i < path->len; i++)
    if (!mt_motion_validator_is_free (validator, mt_waypoints_at (path, i - 1),
                                      mt_waypoints_at (path, i)))
      return FALSE;

  return TRUE;
}

/* Drops each corner that the path can do without. */
static void
prune (MtWaypoints *path, MtMotionValidator *validator)
{
  for (guint i = 1; i + 1 < path->len;) {
    if (mt_motion_validator_is_free (validator, mt_waypoints_at (path, i - 1),
                                     mt_waypoints_at (path, i + 1)))
      g_array_remove_index (path, i);
    else
      i++;
  }
}

/* Appends to @piece the point that is so far along @path, and returns the corner after it. */
static guint
add_point_along (MtWaypoints *piece, const MtWaypoints *path, double way)
{
  guint next = 1;

  for (; next + 1 < path->len && way > mt_waypoints_measure_segment (path, next); next++)
    way -= mt_waypoints_measure_segment (path, next);

  mt_point_mix (mt_waypoints_at (path, next - 1), mt_waypoints_at (path, next),
                mt_min (way / mt_waypoints_measure_segment (path, next), 1),
                mt_waypoints_count_coordinates (path), mt_waypoints_add (piece));
  return next;
}

/* Lets one coordinate go evenly from its first value to its last. */
static void
straighten (MtWaypoints *piece, guint coordinate)
{
  g_autofree double *ways = g_new0 (double, piece->len + 1);
  const double first = mt_waypoints_at (piece, 0)[coordinate];
  const double last = mt_waypoints_at (piece, piece->len - 1)[coordinate];

  for (guint i = 1; i < piece->len; i++)
    ways[i] = ways[i - 1] + mt_waypoints_measure_segment (piece, i);
  for (guint i = 1; i + 1 < piece->len; i++)
    mt_waypoints_at (piece, i)[coordinate] =
      first + (last - first) * ways[i] / ways[piece->len - 1];
}

/* Between two places along the path, for one @coordinate or, if it has no such, for all. The
 * joints that an obstacle holds back need not keep the others from going straight. */
static void
try_shortcut (MtWaypoints *path, MtMotionValidator *validator, MtSpan ways, guint coordinate)
{
  const guint count = mt_waypoints_count_coordinates (path);
  const double length = mt_waypoints_measure (path);
  g_autoptr (MtWaypoints) piece = mt_waypoints_new (count);
  const guint first = add_point_along (piece, path, ways.from * length);
  const guint end = add_point_along (piece, path, ways.to * length);

  if (first == end)
    return;

  if (coordinate < count) {
    g_array_insert_vals (piece, 1, mt_waypoints_at (path, first), end - first);
    straighten (piece, coordinate);
  }

  if (mt_waypoints_measure (piece) > (ways.to - ways.from - LEAST_SAVING) * length ||
      !is_free (validator, piece))
    return;

  g_array_remove_range (path, first, end - first);
  g_array_insert_vals (path, first, piece->data + (ways.from == 0 ? count * sizeof (double) : 0),
                       piece->len - (ways.from == 0) - (ways.to == 1));
}

void
mt_path_shorten (MtWaypoints *path, MtMotionValidator *validator, guint64 *random, guint tries,
                 const MtDeadline *deadline)
{
  const guint count = mt_waypoints_count_coordinates (path);

  prune (path, validator);
  mt_motion_validator_leave_room (validator, TRUE);

  for (guint i = 0; i < tries && path->len > 2 && !mt_deadline_has_passed (deadline); i++) {
    const double middle = mt_random_between (random, 0, 1);
    const double half = pow (mt_random_between (random, 0.15, 0.85), 2);

    /* The first and the last tries put right each joint that has no reason to stray at all. */
    if (i < count || i + count >= tries)
      try_shortcut (path, validator, (MtSpan){ 0, 1 }, i % count);
    else
      try_shortcut (path, validator,
                    (MtSpan){ mt_max (middle - half, 0), mt_min (middle + half, 1) },
                    (guint) (mt_random_next (random) % (count + count / 2 + 1)));

    if (i % TRIES_TO_A_PRUNING == TRIES_TO_A_PRUNING - 1)
      prune (path, validator);
  }

  prune (path, validator);
  mt_motion_validator_leave_room (validator, FALSE);
}

/* A parabola from one segment of the @corner to the other. It takes that @share of the half of each
 * that is its own. */
static MtWaypoints *
curve_new (const MtWaypoints *path, guint corner, double share)
{
  const guint count = mt_waypoints_count_coordinates (path);
  const double *apex = mt_waypoints_at (path, corner);
  g_autofree double *ends = g_new0 (double, 2 * (gsize) count);
  MtWaypoints *curve = mt_waypoints_new (count);
  double widths[2];

  for (guint side = 0; side < 2; side++) {
    const double length = mt_max (mt_waypoints_measure_segment (path, corner + side), G_MINDOUBLE);

    widths[side] = share * mt_min (length / 2, WIDEST_CURVE);
    mt_point_mix (apex, mt_waypoints_at (path, corner + 2 * side - 1), widths[side] / length, count,
                  ends + (gsize) side * count);
  }

  const double cosine = (mt_point_square_distance (ends, ends + count, count) -
                         widths[0] * widths[0] - widths[1] * widths[1]) /
                        mt_max (2 * widths[0] * widths[1], G_MINDOUBLE);
  const int chords =
    2 + (int) mt_max (mt_degrees (acos (CLAMP (cosine, -1, 1))) / DEGREES_TO_A_CHORD,
                      2 * mt_max (widths[0], widths[1]) / MT_LONGEST_STEP);

  for (int i = 0; i <= chords; i++) {
    const double t = (double) i / chords;
    double *point = mt_waypoints_add (curve);

    for (guint k = 0; k < count; k++)
      point[k] =
        apex[k] + (1 - t) * (1 - t) * (ends[k] - apex[k]) + t * t * (ends[count + k] - apex[k]);
  }

  return curve;
}

static void
add_corner (MtWaypoints *rounded, const MtWaypoints *path, guint corner,
            MtMotionValidator *validator)
{
  for (int i = 0; i < MOST_NARROWINGS; i++) {
    g_autoptr (MtWaypoints) curve = curve_new (path, corner, pow (NARROWING, i));

    if (is_free (validator, curve)) {
      g_array_append_vals (rounded, curve->data, curve->len);
      return;
    }
  }

  g_array_append_vals (rounded, mt_waypoints_at (path, corner), 1);
}

MtWaypoints *
mt_path_round_corners (const MtWaypoints *path, MtMotionValidator *validator)
{
  MtWaypoints *rounded = mt_waypoints_new (mt_waypoints_count_coordinates (path));

  g_array_append_vals (rounded, mt_waypoints_at (path, 0), 1);
  for (guint corner = 1; corner + 1 < path->len; corner++)
    add_corner (rounded, path, corner, validator);

  return g_array_append_vals (rounded, mt_waypoints_at (path, path->len - 1), 1);
}
