/* Branch and bound over patches of one surface, as for a Hausdorff distance. Two things bound the
 * depth within a patch: it changes no faster than the point moves, and it is at most the distance
 * to any one face, which is greatest at a corner. */
#include "collision/depth.h"

#include "base/tolerance.h"
#include "collision/pair.h"
#include "collision/query.h"

#define PRECISION 0.005

/* Keeps a measure to some milliseconds where wide faces lie on each other. */
#define MOST_SPLITS 1500

typedef struct {
  MtTriangle triangle;
  double bound;
} Patch;

typedef struct {
  MtBody solid;       /* In its own frame, as the patches are. */
  GSequence *patches; /* The highest bound first. */
  double depth;
} Sounding;

static int
compare_bounds (gconstpointer a, gconstpointer b, gpointer data)
{
  const double first = ((const Patch *) a)->bound;
  const double second = ((const Patch *) b)->bound;

  return (first < second) - (first > second);
}

static gboolean
may_be_deeper (const Sounding *self, double bound)
{
  return bound > self->depth * (1 + PRECISION) + MT_TOUCH_TOLERANCE / 2;
}

static double
distance_to (const MtTriangle *face, MtVec3 point)
{
  return mt_vec3_distance (mt_triangle_closest_point (face, point), point);
}

/* For a point inside. Returns its depth, and sets *@face to the nearest. */
static double
sound (Sounding *self, MtVec3 point, guint *face)
{
  double reach = self->depth + MT_TOUCH_TOLERANCE;
  double depth = mt_query_nearest (&self->solid, point, reach, face);

  while (isinf (depth)) {
    reach *= 2;
    depth = mt_query_nearest (&self->solid, point, reach, face);
  }

  self->depth = mt_max (self->depth, depth);
  return depth;
}

/* The farthest that the patch is from @face. That corner is sounded, as it is often the deepest. */
static double
bound_by_face (Sounding *self, const MtTriangle *patch, guint face)
{
  const MtTriangle wall = mt_mesh_triangle (self->solid.mesh, face);
  MtVec3 corner = patch->corners[0];
  double farthest = 0;

  for (int i = 0; i < 3; i++) {
    const double distance = distance_to (&wall, patch->corners[i]);

    corner = distance > farthest ? patch->corners[i] : corner;
    farthest = mt_max (farthest, distance);
  }

  if (may_be_deeper (self, farthest) && !mt_query_reaches (&self->solid, corner, self->depth) &&
      mt_query_contains (&self->solid, corner))
    sound (self, corner, &face);
  return farthest;
}

static void
offer (Sounding *self, MtTriangle triangle)
{
  const MtVec3 centre = mt_triangle_centre (&triangle);
  double radius = 0;
  guint face = 0;

  if (mt_box_separation (mt_triangle_bounds (&triangle), self->solid.mesh->bounds) >= 0)
    return;

  for (int i = 0; i < 3; i++)
    radius = mt_max (radius, mt_vec3_distance (centre, triangle.corners[i]));

  Patch patch = { triangle, radius };

  if (mt_query_contains (&self->solid, centre))
    patch.bound += sound (self, centre, &face);
  else if (may_be_deeper (self, radius))
    patch.bound -= mt_query_nearest (&self->solid, centre, radius - self->depth, &face);

  if (may_be_deeper (self, patch.bound))
    patch.bound = mt_min (patch.bound, bound_by_face (self, &triangle, face));
  if (may_be_deeper (self, patch.bound))
    g_sequence_insert_sorted (self->patches, g_memdup2 (&patch, sizeof patch), compare_bounds,
                              NULL);
}

/* Across its longest edge. */
static void
split (Sounding *self, MtTriangle triangle)
{
  int longest = 0;

  for (int i = 1; i < 3; i++)
    if (mt_vec3_length (mt_triangle_edge (&triangle, i)) >
        mt_vec3_length (mt_triangle_edge (&triangle, longest)))
      longest = i;

  for (int end = 0; end < 2; end++) {
    MtTriangle half = triangle;

    half.corners[(longest + end) % 3] =
      mt_vec3_step (triangle.corners[longest], mt_triangle_edge (&triangle, longest), 0.5);
    offer (self, half);
  }
}

/* How deep the surface of @visitor lies in @host, or @known if that is more. */
static double
measure_one_way (const MtBody *visitor, const MtBody *host, double known)
{
  const MtTransform relative = mt_transform_relative (&host->frame, &visitor->frame);
  g_autoptr (GSequence) patches = g_sequence_new (g_free);
  Sounding self = { { host->mesh, MT_TRANSFORM_IDENTITY }, patches, known };

  for (guint i = 0; i < visitor->mesh->n_faces; i++) {
    const MtTriangle face = mt_mesh_triangle (visitor->mesh, i);

    offer (&self, mt_triangle_transform (&face, &relative));
  }

  for (int i = 0; i < MOST_SPLITS && !g_sequence_is_empty (patches); i++) {
    GSequenceIter *first = g_sequence_get_begin_iter (patches);
    const Patch patch = *(const Patch *) g_sequence_get (first);

    if (!may_be_deeper (&self, patch.bound))
      break;

    g_sequence_remove (first);
    split (&self, patch.triangle);
  }

  return self.depth;
}

/* The smaller goes first: what it finds spares most patches of the larger. */
double
mt_depth_measure (const MtBody *a, const MtBody *b)
{
  const gboolean is_smaller = mt_box_diagonal (a->mesh->bounds) < mt_box_diagonal (b->mesh->bounds);
  const MtBody *small = is_smaller ? a : b;
  const MtBody *large = is_smaller ? b : a;
  const double depth = measure_one_way (large, small, measure_one_way (small, large, 0));

  return depth > MT_TOUCH_TOLERANCE / 2 ? depth : 0;
}
