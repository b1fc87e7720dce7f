/* Eberly's method: from the right, each hole is joined to a corner that its rightmost point sees.
 */
#include "formats/collada/holes.h"

typedef struct {
  guint start, count;
  guint rightmost; /* From @start. */
  double x;        /* Of that. */
} Hole;

/* Positive where @c is to the left of the way from @a to @b. */
static double
turn (MtVec3 a, MtVec3 b, MtVec3 c)
{
  return (b.x - a.x) * (c.y - b.y) - (b.y - a.y) * (c.x - b.x);
}

/* Twice the area, as a vector. */
static MtVec3
find_normal (const MtVec3 *loop, guint count)
{
  MtVec3 normal = MT_VEC3_ZERO;

  for (guint i = 2; i < count; i++)
    normal = mt_vec3_add (
      normal, mt_vec3_cross (mt_vec3_sub (loop[i - 1], loop[0]), mt_vec3_sub (loop[i], loop[0])));

  return normal;
}

/* Into x and y, with the outline counter-clockwise. */
static MtVec3 *
flatten (const GArray *points, guint n_outer)
{
  const MtVec3 *given = (const MtVec3 *) points->data;
  const MtVec3 normal = find_normal (given, n_outer);
  const MtVec3 size = mt_vec3_abs (normal);
  const int axis = size.x > MAX (size.y, size.z) ? 0 : 1 + (size.y <= size.z);
  const double side = mt_vec3_get (normal, axis) < 0 ? -1 : 1;
  MtVec3 *flat = g_new0 (MtVec3, points->len + 1);

  for (guint i = 0; i < points->len; i++)
    flat[i] = mt_vec3 (mt_vec3_get (given[i], (axis + 1) % 3),
                       side * mt_vec3_get (given[i], (axis + 2) % 3), 0);

  return flat;
}

static int
compare_from_right (gconstpointer a, gconstpointer b)
{
  const double difference = ((const Hole *) b)->x - ((const Hole *) a)->x;

  return (difference > 0) - (difference < 0);
}

static GArray *
list_holes (const MtVec3 *flat, const GArray *ends)
{
  GArray *holes = g_array_new (FALSE, FALSE, sizeof (Hole));

  for (guint i = 1; i < ends->len; i++) {
    Hole hole = { .start = g_array_index (ends, guint, i - 1), .x = -INFINITY };

    hole.count = g_array_index (ends, guint, i) - hole.start;
    for (guint k = 0; k < hole.count; k++) {
      if (flat[hole.start + k].x > hole.x) {
        hole.rightmost = k;
        hole.x = flat[hole.start + k].x;
      }
    }

    if (hole.count >= 3)
      g_array_append_val (holes, hole);
  }

  g_array_sort (holes, compare_from_right);
  return holes;
}

static MtVec3
corner_at (const MtVec3 *flat, const GArray *outline, guint place)
{
  return flat[g_array_index (outline, guint, place % outline->len)];
}

/* Whether the way from the corner to @point starts inside. Of a corner that earlier cuts have
 * doubled, only one copy does. */
static gboolean
opens_towards (const MtVec3 *flat, const GArray *outline, guint place, MtVec3 point)
{
  const MtVec3 before = corner_at (flat, outline, place + outline->len - 1);
  const MtVec3 corner = corner_at (flat, outline, place);
  const MtVec3 after = corner_at (flat, outline, place + 1);
  const gboolean left_of_arriving = turn (before, corner, point) >= 0;
  const gboolean left_of_leaving = turn (corner, after, point) >= 0;

  return turn (before, corner, after) > 0 ? left_of_arriving && left_of_leaving
                                          : left_of_arriving || left_of_leaving;
}

/* Where a ray from @point along x meets the outline. *@place is the right end of that edge. */
static double
cast_ray (const MtVec3 *flat, const GArray *outline, MtVec3 point, guint *place)
{
  double nearest = INFINITY;

  for (guint i = 0; i < outline->len; i++) {
    const MtVec3 a = corner_at (flat, outline, i);
    const MtVec3 b = corner_at (flat, outline, i + 1);

    if (!(a.y <= point.y && point.y <= b.y && a.y < b.y))
      continue;

    const double x = a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y);

    if (x >= point.x && x < nearest) {
      nearest = x;
      *place = a.x > b.x ? i : (i + 1) % outline->len;
    }
  }

  return nearest;
}

/* Of the corners that may hide the end of the edge, the one nearest to the ray. FALSE if @point is
 * outside. */
static gboolean
find_seen_corner (const MtVec3 *flat, const GArray *outline, MtVec3 point, guint *place)
{
  const MtVec3 hit = { cast_ray (flat, outline, point, place), point.y, 0 };
  const MtVec3 end = corner_at (flat, outline, *place);
  const double side = end.y < point.y ? -1 : 1;
  double least_slope = INFINITY;
  double least_run = INFINITY;

  for (guint i = 0; isfinite (hit.x) && i < outline->len; i++) {
    const MtVec3 corner = corner_at (flat, outline, i);
    const double run = corner.x - point.x;
    const double rise = side * (corner.y - point.y);

    if (run <= 0 || corner.x > end.x || rise < 0 || side * turn (hit, end, corner) < 0 ||
        side * turn (end, point, corner) < 0 || !opens_towards (flat, outline, i, point))
      continue;

    if (rise / run < least_slope || (rise / run == least_slope && run < least_run)) {
      least_slope = rise / run;
      least_run = run;
      *place = i;
    }
  }

  return isfinite (hit.x);
}

static void
join (const MtVec3 *flat, GArray *outline, const Hole *hole)
{
  const gboolean is_clockwise = find_normal (flat + hole->start, hole->count).z < 0;
  g_autofree guint *detour = g_new (guint, hole->count + 2);
  guint place = 0;

  if (!find_seen_corner (flat, outline, flat[hole->start + hole->rightmost], &place))
    return;

  for (guint i = 0; i <= hole->count; i++)
    detour[i] =
      hole->start + (hole->rightmost + (is_clockwise ? i : hole->count - i)) % hole->count;
  detour[hole->count + 1] = g_array_index (outline, guint, place);

  g_array_insert_vals (outline, place + 1, detour, hole->count + 2);
}

GArray *
mt_holes_join (const GArray *points, const GArray *ends, gint64 *steps)
{
  const guint n_outer = g_array_index (ends, guint, 0);
  g_autofree MtVec3 *flat = flatten (points, n_outer);
  g_autoptr (GArray) holes = list_holes (flat, ends);
  g_autoptr (GArray) outline = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < n_outer; i++)
    g_array_append_val (outline, i);

  for (guint i = 0; n_outer >= 3 && i < holes->len; i++) {
    *steps -= outline->len;
    if (*steps < 0)
      return NULL;
    join (flat, outline, &g_array_index (holes, Hole, i));
  }

  return g_steal_pointer (&outline);
}
