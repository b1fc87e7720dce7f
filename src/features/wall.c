#include "features/wall.h"

#include "features/seeds.h"

/* The next slice of a curved surface bends away by under 28°; a chamfer does by more. */
#define SLICE_COSINE 0.883

/* A wall is a slice if the surface carries on over this share of its rim: more than one end. */
#define SLICE_SHARE 0.6

/* A shred has this share of its rim running on smoothly, and fills less than this share of the band
 * that its rim and its length would make. */
#define SHRED_SMOOTH_SHARE 0.85
#define SHRED_FILL 0.6

/* A facet that is tilted by more than this does not lie along the axis. */
#define RULED_TILT 3e-4

MtWall *
mt_wall_new (void)
{
  MtWall *wall = g_new0 (MtWall, 1);

  wall->facets = g_array_new (FALSE, FALSE, sizeof (guint32));
  wall->corners = g_array_new (FALSE, FALSE, sizeof (MtVec3));
  return wall;
}

void
mt_wall_free (MtWall *wall)
{
  g_array_unref (wall->facets);
  g_array_unref (wall->corners);
  g_free (wall);
}

static const MtFacet *
facet_at (const MtWall *wall, const MtFacets *facets, guint index)
{
  return &facets->items[g_array_index (wall->facets, guint32, index)];
}

static MtSpan
project (const MtWall *wall, const MtFacets *facets)
{
  MtSpan span = MT_SPAN_EMPTY;

  for (guint i = 0; i < wall->facets->len; i++) {
    const MtSpan own =
      mt_facet_project (facet_at (wall, facets, i), facets->mesh, wall->cylinder.axis);

    span = mt_span_include (mt_span_include (span, own.from), own.to);
  }

  return span;
}

/* The angles about the z of @frame that the facet covers, starting within ±π. */
static MtSpan
find_arc (const MtFacet *facet, const MtMesh *mesh, const MtTransform *frame)
{
  MtVec3 first = mt_transform_local_point (frame, mesh->vertices[facet->borders[0].from]);
  MtVec3 last = first;

  for (guint i = 1; i < facet->n_borders; i++) {
    const MtVec3 p = mt_transform_local_point (frame, mesh->vertices[facet->borders[i].from]);

    if (mt_vec3_cross (p, first).z > 0)
      first = p;
    if (mt_vec3_cross (last, p).z > 0)
      last = p;
  }

  const double from = atan2 (first.y, first.x);

  return (MtSpan){ from, from + atan2 (mt_vec3_cross (first, last).z,
                                       first.x * last.x + first.y * last.y) };
}

static int
compare_arcs (const void *a, const void *b)
{
  const double difference = ((const MtSpan *) a)->from - ((const MtSpan *) b)->from;

  return (difference > 0) - (difference < 0);
}

/* How much of a turn the arcs cover together. Gaps of under @slack do not count. */
static double
cover (MtSpan *arcs, guint count, double slack)
{
  double reached = -INFINITY;
  double gaps = 0;

  qsort (arcs, count, sizeof *arcs, compare_arcs);
  for (guint i = 0; i < count; i++)
    reached = mt_max (reached, arcs[i].to - 2 * G_PI);

  for (guint i = 0; i < count; i++) {
    if (arcs[i].from > reached + slack)
      gaps += arcs[i].from - reached;
    reached = mt_max (reached, arcs[i].to);
  }

  return 2 * G_PI - gaps;
}

void
mt_wall_measure (MtWall *wall, const MtFacets *facets)
{
  MtCylinder *cylinder = &wall->cylinder;
  g_autofree MtSpan *arcs = g_new (MtSpan, wall->facets->len);

  mt_cylinder_refine (cylinder, (MtVec3 *) wall->corners->data, wall->corners->len, G_MAXUINT);

  const MtTransform frame = mt_cylinder_frame (cylinder);
  const MtSpan span = project (wall, facets);
  const double base = mt_vec3_dot (cylinder->origin, cylinder->axis);

  wall->area = wall->side = 0;
  for (guint i = 0; i < wall->facets->len; i++) {
    const MtFacet *facet = facet_at (wall, facets, i);

    arcs[i] = find_arc (facet, facets->mesh, &frame);
    wall->area += facet->area;
    wall->side += facet->area * (arcs[i].to - arcs[i].from);
  }

  wall->side /= wall->area;
  wall->span = (MtSpan){ span.from - base, span.to - base };
  wall->sweep = cover (arcs, wall->facets->len, 4 * facets->noise / cylinder->radius);
}

static double
length_along (const MtFacet *facet, const MtMesh *mesh, MtVec3 axis)
{
  const MtSpan span = mt_facet_project (facet, mesh, axis);

  return span.to - span.from;
}

/* How strongly what lies beyond @border of @facet looks like more of a curved surface, from 0 to 2.
 * @length is the wall's. */
static double
weigh_sequel (const MtWall *wall, const MtFacets *facets, const MtFacet *facet,
              const MtBorder *border, double length)
{
  if (border->cosine < SLICE_COSINE || facets->items[border->beyond].n_borders > 64)
    return 0;

  const MtVec3 axis = wall->cylinder.axis;
  const MtFacet *beyond = &facets->items[border->beyond];
  const double own = length_along (facet, facets->mesh, axis);
  const double next = length_along (beyond, facets->mesh, axis);
  const double tilt = fabs (mt_vec3_dot (beyond->normal, axis));

  const MtVec3 edge = mt_border_edge (border, facets->mesh);
  const gboolean oblique =
    fabs (mt_vec3_dot (edge, axis)) > 2 * facets->noise + 1e-3 * mt_vec3_length (edge);

  /* A coarse surface: the wall is one band, and the next is like it. The bands of a bent pipe are
   * mitred, which gives away even the last of them. */
  if (own > (oblique ? 0.25 : 0.4) * length && next > 0.6 * own && next < 1.6 * own)
    return oblique ? 2 : 1;

  /* A fine one: the wall ends raggedly, or just where the curve has used up the tolerance. */
  return (oblique && own < 0.4 * length) ||
         tilt * length < 16 * mt_seed_tolerance (facets, wall->cylinder.radius, mt_min (own, next));
}

/* Where a very fine ball or ring comes within the tolerance of a cylinder, the wall is a ragged
 * shred of facets that are slightly askew. One that blends into other faces has straight ones. */
static gboolean
is_shred (const MtWall *wall, const MtFacets *facets, double band)
{
  double area = 0;
  double askew = 0;

  for (guint i = 0; i < wall->facets->len; i++) {
    const MtFacet *facet = facet_at (wall, facets, i);

    area += facet->area;
    if (fabs (mt_vec3_dot (facet->normal, wall->cylinder.axis)) > RULED_TILT)
      askew += facet->area;
  }

  return area < SHRED_FILL * band && askew > area / 4;
}

gboolean
mt_wall_is_slice (const MtWall *wall, const MtFacets *facets, const guint32 *marks, guint32 mark)
{
  const MtSpan span = project (wall, facets);
  double rim = 0;
  double smooth = 0;
  double sequel = 0;

  for (guint i = 0; i < wall->facets->len; i++) {
    const MtFacet *facet = facet_at (wall, facets, i);

    for (guint k = 0; k < facet->n_borders; k++) {
      const MtBorder *border = &facet->borders[k];

      if (border->beyond != MT_NO_FACET && marks[border->beyond] == mark)
        continue;

      const double around =
        mt_vec3_length (mt_vec3_cross (mt_border_edge (border, facets->mesh), wall->cylinder.axis));

      rim += around;
      if (border->cosine > SLICE_COSINE)
        smooth += around;
      if (around > 4 * facets->noise)
        sequel += around * weigh_sequel (wall, facets, facet, border, span.to - span.from);
    }
  }

  return sequel > SLICE_SHARE * rim || (smooth > SHRED_SMOOTH_SHARE * rim &&
                                        is_shred (wall, facets, rim / 2 * (span.to - span.from)));
}
