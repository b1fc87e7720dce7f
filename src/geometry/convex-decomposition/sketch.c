/* Quickhull on a grid. There every product is exact in a double, so no case is a close call, and
 * none of the merging that slows qhull is needed. */
#include "geometry/convex-decomposition/sketch.h"

#define GRID 65536.0

/* A point this many steps of the grid above a facet is still taken to lie in it. */
#define SLACK 2

#define NONE G_MAXUINT

typedef struct {
  MtHalfSpace plane; /* With a normal as long as twice the area. */
  double slack;      /* SLACK, as a height above that plane. */
  double top;        /* The height of the first outside point, which is the highest. */
  guint corners[3];
  guint neighbours[3];
  guint outside; /* The head of a list of points. */
  gboolean buried;
} Facet;

typedef struct {
  MtVec3 at;
  guint next;    /* In its list of outside points. */
  guint leaving; /* The newest facet whose first edge starts here. */
} Point;

typedef struct {
  Point *points;
  guint n_points;
  MtVec3 origin;
  double step;

  Facet *facets;
  guint n_facets;
  guint room;
  guint orphans; /* The outside points of the facets that were just buried. */
} Hull;

static void
snap (Hull *hull, const MtVec3 *points)
{
  MtBox box = MT_BOX_EMPTY;

  for (guint i = 0; i < hull->n_points; i++)
    box = mt_box_include (box, points[i]);

  hull->origin = box.min;
  hull->step = mt_max (mt_vec3_largest (mt_box_size (box)), G_MINFLOAT) / GRID;

  const double scale = 1 / hull->step;

  for (guint i = 0; i < hull->n_points; i++) {
    const MtVec3 p =
      mt_vec3_step (mt_vec3 (0.5, 0.5, 0.5), mt_vec3_sub (points[i], box.min), scale);

    hull->points[i].at = mt_vec3 ((int) p.x, (int) p.y, (int) p.z);
    hull->points[i].next = i + 1 < hull->n_points ? i + 1 : NONE;
  }
}

static guint
add_facet (Hull *hull, guint a, guint b, guint c)
{
  const MtTriangle triangle = { { hull->points[a].at, hull->points[b].at, hull->points[c].at } };
  const MtVec3 cross = mt_triangle_cross (&triangle);

  if (hull->n_facets == hull->room) {
    hull->room = 2 * hull->room + 256;
    hull->facets = g_renew (Facet, hull->facets, hull->room);
  }

  hull->facets[hull->n_facets] = (Facet){
    .plane = { cross, -mt_vec3_dot (cross, triangle.corners[0]) },
    .slack = SLACK * mt_vec3_length (cross),
    .corners = { a, b, c },
    .outside = NONE,
  };
  return hull->n_facets++;
}

/* The point furthest from @from, or from the line through it along the unit vector @along. */
static guint
find_furthest (const Hull *hull, MtVec3 from, MtVec3 along)
{
  double furthest = -INFINITY;
  guint found = 0;

  for (guint i = 0; i < hull->n_points; i++) {
    const MtVec3 away = mt_vec3_sub (hull->points[i].at, from);
    const double ahead = mt_vec3_dot (away, along);
    const double squared = mt_vec3_dot (away, away) - ahead * ahead;

    if (squared > furthest) {
      furthest = squared;
      found = i;
    }
  }

  return found;
}

/* Starts with a large triangle, facing both ways. FALSE if the points are on a line. */
static gboolean
start (Hull *hull)
{
  const guint a = find_furthest (hull, hull->points[0].at, MT_VEC3_ZERO);
  const MtVec3 from = hull->points[a].at;
  const guint b = find_furthest (hull, from, MT_VEC3_ZERO);
  const guint c =
    find_furthest (hull, from, mt_vec3_normalize (mt_vec3_sub (hull->points[b].at, from)));

  add_facet (hull, a, b, c);
  add_facet (hull, a, c, b);
  for (int k = 0; k < 3; k++) {
    hull->facets[0].neighbours[k] = 1;
    hull->facets[1].neighbours[k] = 0;
  }

  return hull->facets[0].slack > 0;
}

/* Gives each orphan to a facet from @first on that it lies above, or drops it. */
static void
share_orphans (Hull *hull, guint first)
{
  for (guint i = hull->orphans, next; i != NONE; i = next) {
    Point *point = &hull->points[i];

    next = point->next;
    for (Facet *facet = hull->facets + first; facet < hull->facets + hull->n_facets; facet++) {
      const double height = mt_half_space_height (facet->plane, point->at);

      if (height <= facet->slack || facet->buried)
        continue;

      guint *link = height > facet->top ? &facet->outside : &hull->points[facet->outside].next;

      point->next = *link;
      *link = i;
      facet->top = mt_max (facet->top, height);
      break;
    }
  }

  hull->orphans = NONE;
}

/* Joins @apex to an edge of the horizon: that from @from to @to, which the facet @beyond keeps. */
static void
add_side (Hull *hull, guint from, guint to, guint apex, guint beyond)
{
  const guint side = add_facet (hull, from, to, apex);

  hull->points[from].leaving = side;
  hull->facets[side].neighbours[0] = beyond;
  for (int k = 0; k < 3; k++)
    if (hull->facets[beyond].corners[k] == to)
      hull->facets[beyond].neighbours[k] = side;
}

/* Buries the facet @index and those around it that @apex sees, and builds on their horizon. */
static void
bury (Hull *hull, guint index, guint apex)
{
  const Facet facet = hull->facets[index];

  hull->facets[index].buried = TRUE;
  for (guint i = facet.outside, next; i != NONE; i = next) {
    next = hull->points[i].next;
    hull->points[i].next = hull->orphans;
    hull->orphans = i;
  }

  for (int k = 0; k < 3; k++) {
    const Facet *neighbour = &hull->facets[facet.neighbours[k]];

    if (neighbour->buried)
      continue;

    if (mt_half_space_height (neighbour->plane, hull->points[apex].at) > 0)
      bury (hull, facet.neighbours[k], apex);
    else
      add_side (hull, facet.corners[k], facet.corners[(k + 1) % 3], apex, facet.neighbours[k]);
  }
}

/* @apex must be above the facet @index. */
static void
add_vertex (Hull *hull, guint index, guint apex)
{
  const guint first = hull->n_facets;

  bury (hull, index, apex);
  for (guint i = first; i < hull->n_facets; i++) {
    const guint next = hull->points[hull->facets[i].corners[1]].leaving;

    hull->facets[i].neighbours[1] = next;
    hull->facets[next].neighbours[2] = i;
  }
}

/* Makes the first triangle a tetrahedron. FALSE if the points are in its plane. */
static gboolean
raise_tip (Hull *hull)
{
  const Facet base = hull->facets[0];
  double highest = 0;
  guint tip = 0;

  for (guint i = 0; i < hull->n_points; i++) {
    const double height = mt_half_space_height (base.plane, hull->points[i].at);

    if (fabs (height) > fabs (highest)) {
      highest = height;
      tip = i;
    }
  }

  if (fabs (highest) <= base.slack)
    return FALSE;

  add_vertex (hull, highest > 0 ? 0 : 1, tip);
  return TRUE;
}

/* Older facets go first, so that a hull that stops early is equally rough all over. */
static void
grow (Hull *hull, guint most)
{
  guint count = 4;

  share_orphans (hull, 0);
  for (guint i = 0; i < hull->n_facets && count < most; i++) {
    if (!hull->facets[i].buried && hull->facets[i].outside != NONE) {
      const guint first = hull->n_facets;

      add_vertex (hull, i, hull->facets[i].outside);
      share_orphans (hull, first);
      count++;
    }
  }
}

static void
read_facet (MtSketch *sketch, Hull *hull, const Facet *facet, const MtVec3 *points)
{
  const guint *corners = facet->corners;
  const MtTriangle triangle = { { points[corners[0]], points[corners[1]], points[corners[2]] } };
  const MtVec3 normal = mt_vec3_scale (facet->plane.normal, SLACK / facet->slack);
  const MtVec3 snapped = mt_vec3_step (hull->origin, hull->points[corners[0]].at, hull->step);
  const MtHalfSpace plane = { normal, -mt_vec3_dot (normal, snapped) };

  g_array_append_val (sketch->planes, plane);
  sketch->volume +=
    mt_vec3_dot (mt_triangle_cross (&triangle), mt_vec3_sub (triangle.corners[0], points[0])) / 6;

  for (int k = 0; k < 3; k++) {
    if (hull->points[corners[k]].leaving != NONE)
      g_array_append_val (sketch->vertices, triangle.corners[k]);
    hull->points[corners[k]].leaving = NONE;
  }
}

MtSketch
mt_sketch_make (const GArray *points, guint most)
{
  const MtVec3 *places = (const MtVec3 *) points->data;
  Hull hull = { .points = g_new0 (Point, points->len), .n_points = points->len };

  snap (&hull, places);
  if (start (&hull) && raise_tip (&hull))
    grow (&hull, most);

  MtSketch sketch = {
    .vertices = g_array_sized_new (FALSE, FALSE, sizeof (MtVec3), hull.n_facets / 2),
    .planes = g_array_sized_new (FALSE, FALSE, sizeof (MtHalfSpace), hull.n_facets),
    .blur = SLACK * hull.step,
  };

  if (hull.n_facets == 2)
    g_array_append_vals (sketch.vertices, places, points->len);
  else
    for (guint i = 0; i < hull.n_facets; i++)
      if (!hull.facets[i].buried)
        read_facet (&sketch, &hull, &hull.facets[i], places);

  g_free (hull.points);
  g_free (hull.facets);
  return sketch;
}

void
mt_sketch_clear (MtSketch *sketch)
{
  g_clear_pointer (&sketch->vertices, g_array_unref);
  g_clear_pointer (&sketch->planes, g_array_unref);
}

gboolean
mt_sketch_contains (const MtSketch *sketch, MtVec3 point)
{
  for (guint i = 0; i < sketch->planes->len; i++)
    if (mt_half_space_height (g_array_index (sketch->planes, MtHalfSpace, i), point) > 0)
      return FALSE;

  return sketch->planes->len > 0;
}

double
mt_sketch_run (const MtSketch *sketch, MtRay ray, double limit)
{
  double run = sketch->planes->len > 0 ? limit : 0;

  for (guint i = 0; i < sketch->planes->len && run > 0; i++) {
    const MtHalfSpace plane = g_array_index (sketch->planes, MtHalfSpace, i);
    const double depth = -mt_half_space_height (plane, ray.origin) - sketch->blur;
    const double speed = mt_vec3_dot (plane.normal, ray.direction);

    if (depth < speed * run)
      run = depth > 0 ? depth / speed : 0;
  }

  return run;
}
