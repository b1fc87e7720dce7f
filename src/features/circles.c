#include "features/circles.h"

#include "features/creases.h"
#include "features/cylinder.h"
#include "features/features.h"

/* Low enough for the rings of a fillet, which stand in for the edge that it has rounded off. */
#define CREASE_ANGLE mt_radians (10)

/* An octagon is taken for a circle, and a hexagon is not. */
#define SHARPEST_TURN mt_radians (48)

/* Any three points lie on a circle, and four do by symmetry. */
#define FEWEST_POINTS 5
#define LEAST_SWEEP mt_radians (50)

/* How far a vertex may miss its circle, as shares of the radius and of the edge that leads to it.
 */
#define RADIUS_SHARE 0.01
#define EDGE_SHARE 0.1

/* A vertex with more creases is the hub of a fan, from which no arc is started. */
#define BUSIEST_START 12

/* Exact arcs are of one circle within this share of its radius. So many are tried for each. */
#define SAME_SHARE 1e-5
#define MOST_CONCENTRIC 32

#define NO_CREASE G_MAXUINT32

/* An arc that is being followed along creases. */
typedef struct {
  const MtMesh *mesh;
  MtCreases creases;
  gboolean *taken; /* For each crease, whether it is part of an arc. */

  GArray *points; /* MtVec3 */
  GArray *path;   /* The creases between them, as guint32. */
  guint32 ends[2];
  MtCircle circle;
} Tracer;

static MtVec3
point_at (const Tracer *self, guint index)
{
  return g_array_index (self->points, MtVec3, index);
}

static gboolean
circumscribe (MtVec3 a, MtVec3 b, MtVec3 c, MtCircle *circle)
{
  const MtVec3 u = mt_vec3_sub (b, a);
  const MtVec3 v = mt_vec3_sub (c, a);
  const MtVec3 normal = mt_vec3_cross (u, v);
  const double square = mt_vec3_dot (normal, normal);

  if (!(square > 1e-8 * mt_vec3_dot (u, u) * mt_vec3_dot (v, v)))
    return FALSE;

  const MtVec3 mixed = mt_vec3_step (mt_vec3_scale (v, mt_vec3_dot (u, u)), u, -mt_vec3_dot (v, v));
  const MtVec3 spoke = mt_vec3_scale (mt_vec3_cross (mixed, normal), 0.5 / square);

  *circle = (MtCircle){ .centre = mt_vec3_add (a, spoke),
                        .axis = mt_vec3_normalize (normal),
                        .radius = mt_vec3_length (spoke) };
  return TRUE;
}

static double
measure_miss (const MtCircle *circle, MtVec3 point)
{
  const MtVec3 offset = mt_vec3_sub (point, circle->centre);
  const double height = mt_vec3_dot (offset, circle->axis);
  const double beyond =
    mt_vec3_length (mt_vec3_step (offset, circle->axis, -height)) - circle->radius;

  return sqrt (height * height + beyond * beyond);
}

static gboolean
turns_gently (MtVec3 a, MtVec3 b, MtVec3 c)
{
  return mt_vec3_dot (mt_vec3_normalize (mt_vec3_sub (b, a)),
                      mt_vec3_normalize (mt_vec3_sub (c, b))) > cos (SHARPEST_TURN);
}

/* The crease that best continues the circle from the last point. */
static guint32
find_next (const Tracer *self)
{
  const guint32 end = self->ends[1];
  const MtVec3 last = point_at (self, self->points->len - 1);
  const MtVec3 before = point_at (self, self->points->len - 2);
  const double longest = 2 * self->circle.radius * sin (SHARPEST_TURN / 2);
  double least = RADIUS_SHARE * self->circle.radius;
  guint32 best = NO_CREASE;

  for (guint i = self->creases.starts[end]; i < self->creases.starts[end + 1]; i++) {
    const guint32 index = self->creases.at[i];
    const MtVec3 next =
      self->mesh->vertices[mt_crease_other_end (mt_creases_get (&self->creases, index), end)];
    const double length = mt_vec3_distance (last, next);
    const double miss = measure_miss (&self->circle, next);

    if (!self->taken[index] && miss < least && miss < EDGE_SHARE * length && length < longest &&
        turns_gently (before, last, next)) {
      least = miss;
      best = index;
    }
  }

  return best;
}

static void
take (Tracer *self, guint32 crease)
{
  self->taken[crease] = TRUE;
  self->ends[1] = mt_crease_other_end (mt_creases_get (&self->creases, crease), self->ends[1]);
  g_array_append_val (self->path, crease);
  g_array_append_val (self->points, self->mesh->vertices[self->ends[1]]);
}

/* The circle is drawn anew through points far apart, as long as those between stay on it. */
static void
extend (Tracer *self)
{
  for (guint32 next; self->ends[0] != self->ends[1] && (next = find_next (self)) != NO_CREASE;) {
    take (self, next);

    const guint last = self->points->len - 1;
    MtCircle wider;

    if (circumscribe (point_at (self, last / 6), point_at (self, last / 2),
                      point_at (self, last - last / 6), &wider) &&
        measure_miss (&wider, point_at (self, 0)) < RADIUS_SHARE * wider.radius)
      self->circle = wider;
  }
}

static void
turn_round (Tracer *self)
{
  MtVec3 *points = &g_array_index (self->points, MtVec3, 0);
  const guint32 end = self->ends[0];

  for (guint i = 0, k = self->points->len - 1; i < k; i++, k--) {
    const MtVec3 point = points[i];

    points[i] = points[k];
    points[k] = point;
  }

  self->ends[0] = self->ends[1];
  self->ends[1] = end;
}

/* Newell's normal of the arc and its chord, and a circle by least squares in that plane. */
static gboolean
fit (Tracer *self)
{
  const MtVec3 *points = &g_array_index (self->points, MtVec3, 0);
  const guint count = self->points->len;
  MtVec3 normal = MT_VEC3_ZERO;
  MtVec3 sum = MT_VEC3_ZERO;

  for (guint i = 1; i < count; i++) {
    const MtVec3 offset = mt_vec3_sub (points[i], points[0]);

    normal = mt_vec3_add (normal, mt_vec3_cross (mt_vec3_sub (points[i - 1], points[0]), offset));
    sum = mt_vec3_add (sum, offset);
  }

  MtCylinder cylinder = { .axis = mt_vec3_normalize (normal) };

  if (!mt_cylinder_fit_circle (&cylinder, points, count))
    return FALSE;

  self->circle = (MtCircle){
    .centre =
      mt_vec3_step (cylinder.origin, cylinder.axis, mt_vec3_dot (sum, cylinder.axis) / count),
    .axis = cylinder.axis,
    .radius = cylinder.radius,
  };

  for (guint i = 0; i < count; i++)
    if (measure_miss (&self->circle, points[i]) > RADIUS_SHARE * cylinder.radius)
      return FALSE;

  return TRUE;
}

static void
measure_arc (Tracer *self)
{
  MtCircle *circle = &self->circle;
  double outwardness = 0;

  for (guint i = 0; i < self->path->len; i++) {
    const MtCrease *crease =
      mt_creases_get (&self->creases, g_array_index (self->path, guint32, i));
    const MtVec3 a = self->mesh->vertices[crease->ends[0]];
    const MtVec3 b = self->mesh->vertices[crease->ends[1]];

    circle->sweep += 2 * asin (mt_min (1, mt_vec3_distance (a, b) / (2 * circle->radius)));
    outwardness +=
      mt_vec3_dot (crease->outward, mt_vec3_sub (mt_vec3_mix (a, b, 0.5), circle->centre));
  }

  circle->sweep = mt_min (circle->sweep, 2 * G_PI);
  circle->is_hole = outwardness < 0;
}

/* Follows the circle through two creases that meet at @vertex. If it is an arc, they stay taken. */
static gboolean
trace (Tracer *self, guint32 vertex, guint32 first, guint32 second)
{
  const MtVec3 *vertices = self->mesh->vertices;
  const guint32 from = mt_crease_other_end (mt_creases_get (&self->creases, first), vertex);
  const guint32 to = mt_crease_other_end (mt_creases_get (&self->creases, second), vertex);

  if (self->taken[first] || self->taken[second] ||
      !turns_gently (vertices[from], vertices[vertex], vertices[to]) ||
      !circumscribe (vertices[from], vertices[vertex], vertices[to], &self->circle))
    return FALSE;

  g_array_set_size (self->path, 0);
  g_array_set_size (self->points, 0);
  g_array_append_val (self->points, vertices[from]);
  self->ends[0] = self->ends[1] = from;
  take (self, first);
  take (self, second);
  extend (self);
  turn_round (self);
  extend (self);

  if (self->points->len >= FEWEST_POINTS && fit (self)) {
    measure_arc (self);
    if (self->circle.sweep >= LEAST_SWEEP)
      return TRUE;
  }

  /* A long curve that is no arc is not tried again from each of its vertices. */
  for (guint i = 0; self->path->len < 4 * FEWEST_POINTS && i < self->path->len; i++)
    self->taken[g_array_index (self->path, guint32, i)] = FALSE;
  return FALSE;
}

static void
add_edges (GArray *circles, const MtMesh *mesh)
{
  g_auto (MtCreases) creases = mt_creases_find (mesh, CREASE_ANGLE);
  g_autofree gboolean *taken = g_new0 (gboolean, creases.creases->len);
  g_autoptr (GArray) points = g_array_new (FALSE, FALSE, sizeof (MtVec3));
  g_autoptr (GArray) path = g_array_new (FALSE, FALSE, sizeof (guint32));
  Tracer tracer = {
    .mesh = mesh, .creases = creases, .taken = taken, .points = points, .path = path
  };

  for (guint32 vertex = 0; vertex < mesh->n_vertices; vertex++) {
    const guint from = creases.starts[vertex];
    const guint to = creases.starts[vertex + 1];

    for (guint i = from; i < to && to - from <= BUSIEST_START; i++)
      for (guint k = i + 1; k < to; k++)
        if (trace (&tracer, vertex, creases.at[i], creases.at[k]))
          g_array_append_val (circles, tracer.circle);
  }
}

static void
add_fitted_cylinders (GArray *circles, const MtMesh *mesh)
{
  const GArray *features = mt_mesh_get_features (mesh)->features;

  for (guint i = 0; i < features->len; i++) {
    const MtFeature *feature = &g_array_index (features, MtFeature, i);

    for (int end = -1; feature->type != MT_FEATURE_FACE && end <= 1; end += 2) {
      const MtCircle circle = {
        mt_vec3_step (feature->centre, feature->axis, end * feature->length / 2),
        feature->axis,
        feature->diameter / 2,
        feature->sweep,
        feature->type == MT_FEATURE_HOLE,
      };

      g_array_append_val (circles, circle);
    }
  }
}

/* Whether both are arcs of one circle, to within rounding. */
static gboolean
are_one (const MtCircle *a, const MtCircle *b)
{
  return a->is_hole == b->is_hole &&
         mt_vec3_distance (a->centre, b->centre) + fabs (a->radius - b->radius) +
             a->radius * mt_vec3_length (mt_vec3_cross (a->axis, b->axis)) <
           SAME_SHARE * a->radius;
}

/* Along a slanting direction, so that few have the same place. */
static double
get_place (const MtCircle *circle)
{
  return mt_vec3_dot (circle->centre, mt_vec3 (0.5, 0.31, 0.17));
}

static int
compare_places (gconstpointer a, gconstpointer b)
{
  const double first = get_place (&((const MtMeshCircle *) a)->circle);
  const double second = get_place (&((const MtMeshCircle *) b)->circle);

  return (first > second) - (first < second);
}

/* Many CAD programs write a cylinder as two halves, which are put together here. */
static void
add_exact_cylinders (GArray *circles, const MtMesh *mesh)
{
  g_autoptr (GArray) arcs = g_array_copy (mesh->circles);

  g_array_sort (arcs, compare_places);

  for (guint i = 0; i < arcs->len; i++) {
    MtCircle whole = g_array_index (arcs, MtMeshCircle, i).circle;

    for (guint k = i + 1; k < MIN (arcs->len, i + MOST_CONCENTRIC) && whole.sweep > 0; k++) {
      MtCircle *arc = &g_array_index (arcs, MtMeshCircle, k).circle;

      if (are_one (&whole, arc)) {
        whole.sweep = mt_min (whole.sweep + arc->sweep, 2 * G_PI);
        arc->sweep = 0;
      }
    }

    if (whole.sweep >= LEAST_SWEEP)
      g_array_append_val (circles, whole);
  }
}

static int
compare_lengths (gconstpointer a, gconstpointer b)
{
  const double first = ((const MtCircle *) a)->radius * ((const MtCircle *) a)->sweep;
  const double second = ((const MtCircle *) b)->radius * ((const MtCircle *) b)->sweep;

  return (first < second) - (first > second);
}

/* A hole through a curved wall, or a shaft with a spline, has no round edge. */
static gpointer
find_circles (const MtMesh *mesh)
{
  GArray *circles = g_array_new (FALSE, FALSE, sizeof (MtCircle));

  add_edges (circles, mesh);
  (mesh->circles ? add_exact_cylinders : add_fitted_cylinders) (circles, mesh);
  g_array_sort (circles, compare_lengths);
  return circles;
}

const GArray *
mt_mesh_get_circles (const MtMesh *mesh)
{
  return mt_mesh_derive (mesh, MT_MESH_SLOT_CIRCLES, find_circles, (GDestroyNotify) g_array_unref);
}
