/* Grows each seed over the facets that lie on its cylinder, fitting it again on the way. */
#include "base/memory.h"
#include "features/seeds.h"
#include "features/wall.h"

/* A wider facet is a flat on the cylinder. This is half of its angle. */
#define WIDEST_HALF_SIDE mt_radians (24)

/* Twelve sides to a turn cover 30° each, and eight 45°. */
#define WIDEST_MEAN_SIDE mt_radians (38)

/* Less than this is a gear's tip or flank, and says little about its axis. */
#define LEAST_SWEEP mt_radians (40)

/* Any three facets that are symmetric lie on a cylinder. */
#define FEWEST_FACETS 4

/* A facet's normal is within 45° of the spokes to its corners. */
#define FACING_COSINE 0.7

/* Twisted triangles of a short cylinder bend sharply, but by under 72°. */
#define SHARPEST_COSINE 0.3F

#define RULED_ANGLE 2e-3
#define STEEPEST_TAPER 3e-3

/* How many corners a fit on the way looks at, and by what share it may change the radius. */
#define SAMPLE 16
#define WIDEST_STEP 0.2

/* A facet is given up once it has been in this many walls that came to nothing. */
#define MOST_FAILURES 3

typedef struct {
  const MtFacets *facets;
  guint32 *of_facet;
  guint8 *failures;
  guint32 *marks; /* For each facet, the number of the last attempt that took it. */
  guint32 attempt;
  MtWall *wall;
  GPtrArray *refused; /* MtBorder: those that a better fit may yet cross. */
} Growth;

/* Either all its vertices are on the cylinder, or it is what a cut has left of a prism's side. */
static gboolean
lies_on (const MtWall *wall, const MtFacets *facets, const MtFacet *facet)
{
  const MtCylinder *cylinder = &wall->cylinder;
  const MtVec3 outward = mt_vec3_scale (facet->normal, wall->hollow ? -1 : 1);
  const MtVec3 across = mt_vec3_cross (cylinder->axis, outward);
  const double radius = cylinder->radius;
  const double loosest = mt_seed_tolerance (facets, radius, INFINITY);
  MtSpan misses = MT_SPAN_EMPTY;
  MtSpan along = MT_SPAN_EMPTY;
  MtSpan around = MT_SPAN_EMPTY;
  double depth = INFINITY;

  for (guint i = 0; i < facet->n_borders; i++) {
    const MtVec3 point = facets->mesh->vertices[facet->borders[i].from];
    const MtVec3 spoke = mt_cylinder_spoke (cylinder, point);

    misses = mt_span_include (misses, mt_vec3_length (spoke) - radius);
    depth = mt_min (depth, mt_vec3_dot (spoke, outward));
    if (misses.to > loosest || (depth < FACING_COSINE * radius && !facet->sliver))
      return FALSE;

    along = mt_span_include (along, mt_vec3_dot (point, cylinder->axis));
    around = mt_span_include (around, mt_vec3_dot (spoke, across));
  }

  const double tolerance = mt_seed_tolerance (facets, radius, along.to - along.from);

  if (facet->n_borders == 0 || misses.to > tolerance || misses.to < -tolerance)
    return FALSE;
  if (misses.from > -tolerance)
    return around.to - around.from < 2 * radius * sin (WIDEST_HALF_SIDE);

  return fabs (mt_vec3_dot (outward, cylinder->axis)) * (along.to - along.from) <
           2 * facets->noise + RULED_ANGLE * (along.to - along.from) &&
         depth > radius * cos (WIDEST_HALF_SIDE);
}

static gboolean
is_free (const Growth *growth, guint32 facet)
{
  return facet != MT_NO_FACET && growth->marks[facet] != growth->attempt &&
         growth->of_facet[facet] == MT_NO_WALL && growth->failures[facet] < MOST_FAILURES;
}

static gboolean
take (Growth *growth, guint32 facet)
{
  if (!lies_on (growth->wall, growth->facets, &growth->facets->items[facet]))
    return FALSE;

  growth->marks[facet] = growth->attempt;
  g_array_append_val (growth->wall->facets, facet);
  return TRUE;
}

static gboolean
cross (Growth *growth, const MtBorder *border)
{
  const MtVec3 *vertices = growth->facets->mesh->vertices;
  const MtVec3 ends[] = { vertices[border->from], vertices[border->to] };
  const MtCylinder *cylinder = &growth->wall->cylinder;
  const double tolerance = mt_seed_tolerance (growth->facets, cylinder->radius, INFINITY);

  if (mt_cylinder_miss (cylinder, ends[0]) < -tolerance ||
      mt_cylinder_miss (cylinder, ends[1]) < -tolerance || !take (growth, border->beyond))
    return FALSE;

  g_array_append_vals (growth->wall->corners, ends, 2);
  return TRUE;
}

static void
spread_from (Growth *growth, guint32 index)
{
  const MtFacet *facet = &growth->facets->items[index];

  for (guint i = 0; i < facet->n_borders; i++) {
    const MtBorder *border = &facet->borders[i];

    if (is_free (growth, border->beyond) &&
        (border->cosine > SHARPEST_COSINE || facet->sliver ||
         growth->facets->items[border->beyond].sliver) &&
        !cross (growth, border))
      g_ptr_array_add (growth->refused, (gpointer) border);
  }
}

/* Returns whether that moved the cylinder by enough to matter. */
static gboolean
refit (Growth *growth)
{
  MtWall *wall = growth->wall;
  MtCylinder better = wall->cylinder;
  const double moved =
    mt_cylinder_refine (&better, (MtVec3 *) wall->corners->data, wall->corners->len, SAMPLE);

  /* Corners along too narrow an arc can send the radius anywhere. */
  if (!isfinite (moved) || fabs (better.radius / wall->cylinder.radius - 1) > WIDEST_STEP)
    return FALSE;

  wall->cylinder = better;
  return moved > mt_seed_tolerance (growth->facets, better.radius, 0) / 8;
}

static void
retry (Growth *growth)
{
  for (guint i = 0; i < growth->refused->len; i++) {
    const MtBorder *border = g_ptr_array_index (growth->refused, i);

    if (is_free (growth, border->beyond))
      cross (growth, border);
  }
}

static void
grow (Growth *growth)
{
  const GArray *taken = growth->wall->facets;
  guint next_fit = 8;
  guint retries = 0;

  for (guint i = 0; i < taken->len; i++) {
    spread_from (growth, g_array_index (taken, guint32, i));

    if (i + 1 == taken->len) {
      if (growth->refused->len > 0 && retries++ < 4 && refit (growth))
        retry (growth);
    } else if (taken->len >= next_fit) {
      refit (growth);
      next_fit *= 3;
    }
  }
}

/* A quick test, ahead of the measures. */
static gboolean
turns_enough (const MtWall *wall, const MtFacets *facets)
{
  const guint32 *members = (const guint32 *) wall->facets->data;

  for (guint i = 1; i < wall->facets->len; i++)
    if (mt_vec3_dot (facets->items[members[0]].normal, facets->items[members[i]].normal) <
        cos (LEAST_SWEEP / 3))
      return TRUE;

  return FALSE;
}

static gboolean
is_sound (Growth *growth)
{
  MtWall *wall = growth->wall;

  if (!turns_enough (wall, growth->facets) ||
      mt_wall_is_slice (wall, growth->facets, growth->marks, growth->attempt))
    return FALSE;

  mt_wall_measure (wall, growth->facets);

  const double taper =
    mt_cylinder_taper (&wall->cylinder, (MtVec3 *) wall->corners->data, wall->corners->len);

  return wall->sweep > LEAST_SWEEP && wall->side < WIDEST_MEAN_SIDE &&
         fabs (taper) < STEEPEST_TAPER + growth->facets->noise / (wall->span.to - wall->span.from);
}

static void
start (Growth *growth, const MtSeed *seed)
{
  const MtFacet *facet = &growth->facets->items[seed->facet];
  const MtVec3 spoke = mt_cylinder_spoke (&seed->cylinder, seed->points[0]);
  MtWall *wall = growth->wall;

  wall->cylinder = seed->cylinder;
  wall->hollow = mt_vec3_dot (spoke, facet->normal) < 0;
  g_array_set_size (wall->facets, 0);
  g_array_set_size (wall->corners, 0);
  g_array_append_vals (wall->corners, seed->points, seed->n_points);

  growth->attempt++;
  g_ptr_array_set_size (growth->refused, 0);
  if (is_free (growth, seed->facet))
    take (growth, seed->facet);
}

static void
try_seed (Growth *growth, const MtSeed *seed, GPtrArray *walls)
{
  const GArray *taken = growth->wall->facets;

  start (growth, seed);
  grow (growth);

  /* So few say nothing against another seed among them. */
  if (taken->len < FEWEST_FACETS) {
    for (guint i = 0; i < taken->len; i++)
      growth->marks[g_array_index (taken, guint32, i)] = 0;
    return;
  }

  if (!is_sound (growth)) {
    for (guint i = 0; i < taken->len; i++)
      growth->failures[g_array_index (taken, guint32, i)]++;
    return;
  }

  for (guint i = 0; i < taken->len; i++)
    growth->of_facet[g_array_index (taken, guint32, i)] = walls->len;
  g_ptr_array_add (walls, growth->wall);
  growth->wall = mt_wall_new ();
}

GPtrArray *
mt_walls_grow (const MtFacets *facets, guint32 *of_facet)
{
  GPtrArray *walls = g_ptr_array_new_with_free_func ((GDestroyNotify) mt_wall_free);
  g_autofree guint8 *failures = g_new0 (guint8, facets->count);
  g_autofree guint32 *marks = mt_new_large (guint32, facets->count);
  g_autoptr (GPtrArray) refused = g_ptr_array_new ();
  Growth growth = { facets, of_facet, failures, marks, 0, mt_wall_new (), refused };
  MtSeed seed;

  for (guint i = 0; i < facets->count; i++)
    of_facet[i] = MT_NO_WALL;

  for (MtSeedKind kind = 0; kind < MT_SEED_N_KINDS; kind++) {
    g_autofree guint8 *uses = g_new0 (guint8, facets->count);

    for (guint32 i = 0; i < facets->count; i++)
      if (marks[i] == 0 && mt_seed_find (facets, kind, i, uses, &seed) && marks[seed.facet] == 0)
        try_seed (&growth, &seed, walls);
  }

  mt_wall_free (growth.wall);
  return walls;
}
