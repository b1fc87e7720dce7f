/* Loops that touch are first traced anew, into ones that do not. Then comes Eberly's method: from
 * the right, each hole is joined to a corner that its rightmost point sees. */
#include "formats/collada/holes.h"

#include "geometry/polygon.h"
#include "math/box.h"

/* A point this near to an edge, as a share of the polygon's size, is on it but for rounding. */
#define TOUCHING 1e-5

/* What a new edge counts for, so that the limit of steps bounds the memory too. */
#define SPLITTING_STEPS 100

/* The polygon lies to its left. */
typedef struct {
  MtVec3 from, to;
  guint place; /* That of @from among the points. */
  gboolean is_used;
} Edge;

typedef struct {
  double along;
  guint place;
} Stop;

typedef struct {
  const GArray *loop; /* Clockwise. */
  guint rightmost;    /* In the loop. */
  double x;           /* Of that. */
} Hole;

/* Into x and y, with the outline counter-clockwise. */
static MtVec3 *
flatten (const GArray *points, guint n_outer)
{
  const MtVec3 *given = (const MtVec3 *) points->data;
  const MtVec3 normal = mt_polygon_find_normal (given, n_outer);
  MtVec3 *flat = g_new0 (MtVec3, points->len + 1);

  for (guint i = 0; i < points->len; i++)
    flat[i] = mt_polygon_flatten (normal, given[i]);

  return flat;
}

static int
compare_from_right (gconstpointer a, gconstpointer b)
{
  const double difference = ((const Hole *) b)->x - ((const Hole *) a)->x;

  return (difference > 0) - (difference < 0);
}

static int
compare_edges (gconstpointer a, gconstpointer b)
{
  const MtVec3 step = mt_vec3_sub (((const Edge *) a)->from, ((const Edge *) b)->from);
  const double difference = step.x != 0 ? step.x : step.y;

  return (difference > 0) - (difference < 0);
}

static int
compare_stops (gconstpointer a, gconstpointer b)
{
  const double difference = ((const Stop *) a)->along - ((const Stop *) b)->along;

  return (difference > 0) - (difference < 0);
}

/* Sorted by their starts, as every list of edges is. */
static GArray *
list_edges (const MtVec3 *flat, const GArray *ends)
{
  GArray *edges = g_array_new (FALSE, FALSE, sizeof (Edge));

  for (guint i = 0; i < ends->len; i++) {
    const guint start = i > 0 ? g_array_index (ends, guint, i - 1) : 0;
    const guint count = g_array_index (ends, guint, i) - start;
    const guint step = i > 0 && mt_polygon_find_normal (flat + start, count).z > 0 ? count - 1 : 1;

    for (guint k = 0; count >= 3 && k < count; k++) {
      const Edge edge = { flat[start + k], flat[start + (k + step) % count], start + k, FALSE };

      if (!mt_vec3_equal (edge.from, edge.to))
        g_array_append_val (edges, edge);
    }
  }

  g_array_sort (edges, compare_edges);
  return edges;
}

/* The first edge that starts at @point, or after it. */
static guint
find_edge (const GArray *edges, MtVec3 point)
{
  const Edge wanted = { .from = point };
  guint low = 0;

  for (guint high = edges->len; low < high;) {
    const guint middle = (low + high) / 2;

    if (compare_edges (&g_array_index (edges, Edge, middle), &wanted) < 0)
      low = middle + 1;
    else
      high = middle;
  }

  return low;
}

/* The corners that lie within @edge, in order. */
static GArray *
list_stops (const GArray *edges, const Edge *edge, double slack, gint64 *steps)
{
  const MtVec3 way = mt_vec3_sub (edge->to, edge->from);
  const double square = mt_vec3_dot (way, way);
  GArray *stops = g_array_new (FALSE, FALSE, sizeof (Stop));

  for (guint i = find_edge (edges, mt_vec3 (MIN (edge->from.x, edge->to.x) - slack, -INFINITY, 0));
       i < edges->len && --*steps >= 0; i++) {
    const Edge *other = &g_array_index (edges, Edge, i);
    const Stop stop = { mt_vec3_dot (way, mt_vec3_sub (other->from, edge->from)), other->place };

    if (other->from.x > MAX (edge->from.x, edge->to.x) + slack)
      break;
    if (stop.along > 0 && stop.along < square &&
        fabs (mt_polygon_turn (edge->from, edge->to, other->from)) <= slack * sqrt (square))
      g_array_append_val (stops, stop);
  }

  g_array_sort (stops, compare_stops);
  return stops;
}

static double
measure (const GArray *edges)
{
  MtBox bounds = MT_BOX_EMPTY;

  for (guint i = 0; i < edges->len; i++)
    bounds = mt_box_include (bounds, g_array_index (edges, Edge, i).from);

  return mt_vec3_length (mt_box_size (bounds));
}

/* Afterwards, edges touch only at their ends, or all along. */
static GArray *
split_edges (const MtVec3 *flat, const GArray *edges, gint64 *steps)
{
  const double slack = TOUCHING * measure (edges);
  GArray *pieces = g_array_new (FALSE, FALSE, sizeof (Edge));

  for (guint i = 0; i < edges->len; i++) {
    const Edge *edge = &g_array_index (edges, Edge, i);
    g_autoptr (GArray) stops = list_stops (edges, edge, slack, steps);
    guint place = edge->place;

    *steps -= (gint64) SPLITTING_STEPS * stops->len;
    for (guint k = 0; k < stops->len; k++) {
      const guint next = g_array_index (stops, Stop, k).place;

      if (!mt_vec3_equal (flat[place], flat[next]))
        g_array_append_vals (pieces, &(Edge){ flat[place], flat[next], place, FALSE }, 1);
      place = next;
    }

    g_array_append_vals (pieces, &(Edge){ flat[place], edge->to, place, FALSE }, 1);
  }

  g_array_sort (pieces, compare_edges);
  return pieces;
}

/* Of the unused edges that go on from @edge, the one that turns most to the left; or NULL. */
static Edge *
find_next (GArray *edges, const Edge *edge, gint64 *steps)
{
  const MtVec3 way = mt_vec3_sub (edge->to, edge->from);
  Edge *best = NULL;
  double most = -INFINITY;

  for (guint i = find_edge (edges, edge->to); i < edges->len && --*steps >= 0; i++) {
    Edge *next = &g_array_index (edges, Edge, i);

    if (!mt_vec3_equal (next->from, edge->to))
      break;

    const double angle = mt_vec3_equal (next->to, edge->from)
                           ? G_PI
                           : atan2 (mt_polygon_turn (edge->from, edge->to, next->to),
                                    mt_vec3_dot (way, mt_vec3_sub (next->to, next->from)));

    if (!next->is_used && angle > most) {
      most = angle;
      best = next;
    }
  }

  return best;
}

/* Nothing lies between two edges that run against each other. */
static void
cancel_edges (GArray *edges, gint64 *steps)
{
  for (guint i = 0; i < edges->len; i++) {
    Edge *edge = &g_array_index (edges, Edge, i);
    Edge *next = edge->is_used ? NULL : find_next (edges, edge, steps);

    if (next && mt_vec3_equal (next->to, edge->from))
      edge->is_used = next->is_used = TRUE;
  }
}

/* The places of the corners, all the way round from @first. */
static GArray *
trace_loop (GArray *edges, Edge *first, gint64 *steps)
{
  GArray *loop = g_array_new (FALSE, FALSE, sizeof (guint));
  Edge *edge = first;

  do {
    g_array_append_val (loop, edge->place);
    edge->is_used = edge != first;
    edge = find_next (edges, edge, steps);
  } while (edge && edge != first);

  first->is_used = TRUE;
  return loop;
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
  const gboolean left_of_arriving = mt_polygon_turn (before, corner, point) >= 0;
  const gboolean left_of_leaving = mt_polygon_turn (corner, after, point) >= 0;

  return mt_polygon_turn (before, corner, after) > 0 ? left_of_arriving && left_of_leaving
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

    if (run <= 0 || corner.x > end.x || rise < 0 || side * mt_polygon_turn (hit, end, corner) < 0 ||
        side * mt_polygon_turn (end, point, corner) < 0 || !opens_towards (flat, outline, i, point))
      continue;

    if (rise / run < least_slope || (rise / run == least_slope && run < least_run)) {
      least_slope = rise / run;
      least_run = run;
      *place = i;
    }
  }

  return isfinite (hit.x);
}

/* Of a corner that the loop passes twice, only one copy faces right. */
static Hole
make_hole (const MtVec3 *flat, const GArray *loop)
{
  Hole hole = { .loop = loop, .x = -INFINITY };

  for (guint i = 0; i < loop->len; i++) {
    const MtVec3 corner = corner_at (flat, loop, i);

    if (corner.x > hole.x &&
        opens_towards (flat, loop, i, mt_vec3 (corner.x + fabs (corner.x) + 1, corner.y, 0))) {
      hole.rightmost = i;
      hole.x = corner.x;
    }
  }

  return hole;
}

static gboolean
is_clockwise (const MtVec3 *flat, const GArray *loop)
{
  double area = 0;

  for (guint i = 2; i < loop->len; i++)
    area += mt_polygon_turn (corner_at (flat, loop, 0), corner_at (flat, loop, i - 1),
                             corner_at (flat, loop, i));

  return area < 0;
}

static gboolean
surrounds (const MtVec3 *flat, const GArray *outline, MtVec3 point)
{
  gboolean is_inside = FALSE;

  for (guint i = 0; i < outline->len; i++) {
    const MtVec3 a = corner_at (flat, outline, i);
    const MtVec3 b = corner_at (flat, outline, i + 1);

    if ((a.y > point.y) != (b.y > point.y) && (mt_polygon_turn (a, b, point) > 0) == (b.y > a.y))
      is_inside = !is_inside;
  }

  return is_inside;
}

/* Joins @hole to the one of @outlines that it lies in, if any. */
static void
join (const MtVec3 *flat, GPtrArray *outlines, const Hole *hole, gint64 *steps)
{
  const guint count = hole->loop->len;
  const MtVec3 point = corner_at (flat, hole->loop, hole->rightmost);
  g_autofree guint *detour = g_new (guint, count + 2);

  for (guint i = 0; i <= count; i++)
    detour[i] = g_array_index (hole->loop, guint, (hole->rightmost + i) % count);

  for (guint i = 0; i < outlines->len && *steps >= 0; i++) {
    GArray *outline = outlines->pdata[i];
    guint place = 0;

    *steps -= outline->len;
    if ((outlines->len == 1 || surrounds (flat, outline, point)) &&
        find_seen_corner (flat, outline, point, &place)) {
      detour[count + 1] = g_array_index (outline, guint, place);
      g_array_insert_vals (outline, place + 1, detour, count + 2);
      return;
    }
  }
}

static GPtrArray *
join_loops (const MtVec3 *flat, GArray *edges, gint64 *steps)
{
  GPtrArray *outlines = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  g_autoptr (GPtrArray) inner = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  g_autoptr (GArray) holes = g_array_new (FALSE, FALSE, sizeof (Hole));

  for (guint i = 0; i < edges->len && *steps >= 0; i++) {
    Edge *edge = &g_array_index (edges, Edge, i);
    GArray *loop = edge->is_used ? NULL : trace_loop (edges, edge, steps);

    if (loop)
      g_ptr_array_add (is_clockwise (flat, loop) ? inner : outlines, loop);
  }

  for (guint i = 0; i < inner->len; i++) {
    const Hole hole = make_hole (flat, inner->pdata[i]);

    g_array_append_val (holes, hole);
  }

  g_array_sort (holes, compare_from_right);
  for (guint i = 0; i < holes->len; i++)
    join (flat, outlines, &g_array_index (holes, Hole, i), steps);

  return outlines;
}

GPtrArray *
mt_holes_join (const GArray *points, const GArray *ends, gint64 *steps)
{
  g_autofree MtVec3 *flat = flatten (points, g_array_index (ends, guint, 0));
  g_autoptr (GArray) whole = list_edges (flat, ends);
  g_autoptr (GArray) edges = split_edges (flat, whole, steps);

  cancel_edges (edges, steps);

  g_autoptr (GPtrArray) outlines = join_loops (flat, edges, steps);

  return *steps >= 0 ? g_steal_pointer (&outlines) : NULL;
}
