#include "features/seeds.h"

/* The fewest lines that can fail to lie on a circle. */
#define RULINGS 4

/* A cylinder has five unknowns, and a strip of this many edges has twice as many corners. */
#define STRIP_EDGES 9

#define PARALLEL_ANGLE 1e-3
#define MOST_USES 32
#define MOST_STEPS 6

/* Normals that spread along the axis by this share of their spread around it are a dome's. */
#define DOME_SHARE 0.2

/* The facets that a twisted seed is made of. */
typedef struct {
  guint32 facets[MT_SEED_EDGES + 1];
  guint count;
  guint used; /* How many have been in a seed before. */
} Trail;

static void
add_edge (MtSeed *seed, const MtMesh *mesh, const MtBorder *border)
{
  seed->points[seed->n_points++] = mesh->vertices[border->from];
  seed->points[seed->n_points++] = mesh->vertices[border->to];
}

static gboolean
fits (const MtFacets *facets, const MtSeed *seed)
{
  const MtCylinder *cylinder = &seed->cylinder;
  MtSpan span = MT_SPAN_EMPTY;
  double miss = 0;

  for (guint i = 0; i < seed->n_points; i++) {
    span = mt_span_include (span, mt_vec3_dot (seed->points[i], cylinder->axis));
    miss = mt_max (miss, fabs (mt_cylinder_miss (cylinder, seed->points[i])));
  }

  return cylinder->radius > 0 && cylinder->radius < 2 * mt_box_diagonal (facets->mesh->bounds) &&
         miss < mt_seed_tolerance (facets, cylinder->radius, span.to - span.from) / 2;
}

/* The border across the facet from @entry, by which it was entered. As outlines run round, that one
 * points the same way. */
static const MtBorder *
find_next_ruling (const MtFacets *facets, const MtBorder *entry, guint32 behind)
{
  const MtFacet *facet = &facets->items[entry->beyond];
  const MtVec3 along = mt_border_edge (entry, facets->mesh);

  for (guint i = 0; i < facet->n_borders; i++) {
    const MtBorder *border = &facet->borders[i];

    if (!mt_border_is_gentle (border) || border->beyond == behind)
      continue;

    const MtVec3 edge = mt_border_edge (border, facets->mesh);
    const double product = mt_vec3_dot (edge, along);

    if (product > 0 && mt_vec3_length (mt_vec3_cross (edge, along)) <
                         PARALLEL_ANGLE * product +
                           2 * facets->noise * (mt_vec3_length (edge) + mt_vec3_length (along)))
      return border;
  }

  return NULL;
}

static gboolean
follow_rulings (const MtFacets *facets, guint32 facet, const MtBorder *border, guint8 *uses,
                MtSeed *seed)
{
  MtVec3 along = MT_VEC3_ZERO;

  seed->facet = border->beyond;
  seed->n_points = 0;

  while (TRUE) {
    const guint32 next = border->beyond;

    add_edge (seed, facets->mesh, border);
    along = mt_vec3_add (along, mt_border_edge (border, facets->mesh));
    if (seed->n_points == 2 * RULINGS)
      break;
    if (uses[next] == MOST_USES)
      return FALSE;

    uses[next]++;
    border = find_next_ruling (facets, border, facet);
    facet = next;
    if (!border)
      return FALSE;
  }

  seed->cylinder.axis = mt_vec3_normalize (along);
  return mt_cylinder_fit_circle (&seed->cylinder, seed->points, seed->n_points) &&
         fits (facets, seed);
}

/* The longest gentle border is tried, and then one across it: a band between two fillets bends
 * about both, and either may be the longer. */
static gboolean
find_ruled (const MtFacets *facets, guint32 start, guint8 *uses, MtSeed *seed)
{
  const MtFacet *facet = &facets->items[start];
  MtVec3 tried = MT_VEC3_ZERO;

  for (int pass = 0; pass < 2; pass++) {
    const MtBorder *best = NULL;
    double longest = 0;

    for (guint i = 0; i < facet->n_borders; i++) {
      const MtVec3 edge = mt_border_edge (&facet->borders[i], facets->mesh);
      const double along = mt_vec3_dot (edge, tried);
      const double squared = mt_vec3_dot (edge, edge) - along * along;

      if (mt_border_is_gentle (&facet->borders[i]) && squared > longest) {
        longest = squared;
        best = &facet->borders[i];
      }
    }

    if (!best)
      return FALSE;
    if (follow_rulings (facets, start, best, uses, seed))
      return TRUE;
    tried = mt_vec3_normalize (mt_border_edge (best, facets->mesh));
  }

  return FALSE;
}

/* A facet with many borders is a flat face, unless the surface is so fine that triangles merge. */
static gboolean
may_cross (const MtFacets *facets, const Trail *trail, const MtBorder *border)
{
  if (!mt_border_is_gentle (border))
    return FALSE;

  for (guint i = trail->count; i > 0; i--)
    if (trail->facets[i - 1] == border->beyond)
      return FALSE;

  return facets->items[border->beyond].n_borders <= (mt_border_is_faint (border) ? 4096 : 8);
}

static void
cross (const MtFacets *facets, Trail *trail, const MtBorder *border, const guint8 *uses,
       MtSeed *seed)
{
  add_edge (seed, facets->mesh, border);
  trail->facets[trail->count++] = border->beyond;
  trail->used += uses[border->beyond];
}

static gboolean
walk_strip (const MtFacets *facets, Trail *trail, const guint8 *uses, MtSeed *seed)
{
  double first = 0; /* Squared, as is the longest. */

  while (trail->count <= STRIP_EDGES) {
    const MtFacet *facet = &facets->items[trail->facets[trail->count - 1]];
    const MtBorder *best = NULL;
    double longest = 0;

    for (guint i = 0; i < facet->n_borders; i++) {
      const MtVec3 edge = mt_border_edge (&facet->borders[i], facets->mesh);

      if (mt_vec3_dot (edge, edge) > longest && may_cross (facets, trail, &facet->borders[i])) {
        longest = mt_vec3_dot (edge, edge);
        best = &facet->borders[i];
      }
    }

    if (!best || trail->used > STRIP_EDGES / 2)
      return FALSE;

    /* Much longer edges are another surface's, as when a chamfer leads into its hole. */
    if (longest > 2 * first) {
      const guint32 here = trail->facets[trail->count - 1];

      *trail = (Trail){ .facets = { here }, .count = 1, .used = uses[here] };
      seed->n_points = 0;
      first = longest;
    }
    cross (facets, trail, best, uses, seed);
  }

  return TRUE;
}

static gboolean
spread_patch (const MtFacets *facets, Trail *trail, const guint8 *uses, MtSeed *seed)
{
  for (guint i = 0; i < trail->count && trail->used <= MT_SEED_EDGES / 3; i++) {
    const MtFacet *facet = &facets->items[trail->facets[i]];

    for (guint k = 0; k < facet->n_borders; k++) {
      if (may_cross (facets, trail, &facet->borders[k]))
        cross (facets, trail, &facet->borders[k], uses, seed);
      if (trail->count > MT_SEED_EDGES)
        return TRUE;
    }
  }

  return FALSE;
}

/* The direction most nearly at right angles to all the normals: the least eigenvector of their
 * moments, which is the greatest of the adjugate. */
static gboolean
guess_axis (const MtFacets *facets, const Trail *trail, MtVec3 *axis)
{
  MtTransform moments = { 0 };
  MtTransform adjugate = { 0 };
  double area = 0;
  double minors = 0;
  int best = 0;

  for (guint i = 0; i < trail->count; i++) {
    const MtFacet *facet = &facets->items[trail->facets[i]];
    const MtVec3 weighted = mt_vec3_scale (facet->normal, facet->area);

    moments.axes[0] = mt_vec3_step (moments.axes[0], weighted, facet->normal.x);
    moments.axes[1] = mt_vec3_step (moments.axes[1], weighted, facet->normal.y);
    moments.axes[2] = mt_vec3_step (moments.axes[2], weighted, facet->normal.z);
    area += facet->area;
  }

  for (int k = 0; k < 3; k++) {
    adjugate.axes[k] = mt_vec3_cross (moments.axes[(k + 1) % 3], moments.axes[(k + 2) % 3]);
    minors += mt_vec3_get (adjugate.axes[k], k);
    if (mt_vec3_get (adjugate.axes[k], k) > mt_vec3_get (adjugate.axes[best], best))
      best = k;
  }

  *axis = mt_vec3_normalize (mt_transform_direction (&adjugate, adjugate.axes[best]));
  return mt_vec3_dot (adjugate.axes[0], moments.axes[0]) * area < DOME_SHARE * minors * minors;
}

static gboolean
settle (const MtFacets *facets, MtSeed *seed)
{
  double last = INFINITY;

  for (int i = 0; i < MOST_STEPS; i++) {
    const double moved =
      mt_cylinder_refine (&seed->cylinder, seed->points, seed->n_points, G_MAXUINT);

    if (!(moved < last))
      return FALSE;
    if (fits (facets, seed))
      return TRUE;

    /* The steps close in fast where there is a cylinder to find, and have ended once small. */
    if (moved < 1e-4 * seed->cylinder.radius)
      return FALSE;
    last = moved;
  }

  return FALSE;
}

static gboolean
find_twisted (const MtFacets *facets, MtSeedKind kind, guint32 start, guint8 *uses, MtSeed *seed)
{
  Trail trail = { .facets = { start }, .count = 1 };

  seed->n_points = 0;
  if (uses[start] ||
      !(kind == MT_SEED_STRIP ? walk_strip : spread_patch) (facets, &trail, uses, seed))
    return FALSE;

  for (guint i = 0; i < trail.count; i++)
    uses[trail.facets[i]] = 1;

  seed->facet = trail.facets[1];
  return guess_axis (facets, &trail, &seed->cylinder.axis) &&
         mt_cylinder_fit_circle (&seed->cylinder, seed->points, seed->n_points) &&
         settle (facets, seed);
}

gboolean
mt_seed_find (const MtFacets *facets, MtSeedKind kind, guint32 start, guint8 *uses, MtSeed *seed)
{
  return kind == MT_SEED_RULED ? find_ruled (facets, start, uses, seed)
                               : find_twisted (facets, kind, start, uses, seed);
}
