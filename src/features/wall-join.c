/* Puts together a cylinder that slits, seams or crossing holes have cut into pieces. */
#include "base/sets.h"
#include "features/wall.h"

/* Pieces of one cylinder agree within this share of its radius, and within this angle. */
#define SAME_SHARE 4e-3
#define SAME_ANGLE 0.01

/* The keys of such pieces differ by less than this share of the mesh's size. */
#define KEY_SHARE 1e-3

typedef struct {
  double key;
  guint32 wall;
} Entry;

typedef struct {
  guint32 a, b;
} Pair;

typedef struct {
  GPtrArray *walls;
  const MtFacets *facets;
  const guint32 *of_facet;
  guint32 *leaders;
} Joining;

static MtWall *
wall_at (const Joining *joining, guint32 index)
{
  return g_ptr_array_index (joining->walls, index);
}

static MtVec3
point_at (const MtWall *wall, double height)
{
  return mt_vec3_step (wall->cylinder.origin, wall->cylinder.axis, height);
}

static double
length_of (const MtWall *wall)
{
  return wall->span.to - wall->span.from;
}

static double
tolerance_of (const Joining *joining, const MtWall *wall)
{
  return 4 * joining->facets->noise + SAME_SHARE * wall->cylinder.radius;
}

static gboolean
are_parallel (const MtWall *a, const MtWall *b)
{
  return fabs (mt_vec3_dot (a->cylinder.axis, b->cylinder.axis)) > cos (SAME_ANGLE);
}

/* The longer one has the surer axis. */
static gboolean
share_cylinder (const Joining *joining, const MtWall *a, const MtWall *b)
{
  const MtWall *longer = length_of (a) > length_of (b) ? a : b;
  const MtWall *shorter = longer == a ? b : a;
  const MtVec3 middle = point_at (shorter, mt_span_middle (shorter->span));

  return a->hollow == b->hollow &&
         fabs (a->cylinder.radius - b->cylinder.radius) < tolerance_of (joining, a) &&
         are_parallel (a, b) &&
         mt_vec3_length (mt_cylinder_spoke (&longer->cylinder, middle)) < tolerance_of (joining, a);
}

/* Along their common axis; negative where they overlap. */
static double
gap_between (const MtWall *a, const MtWall *b)
{
  const MtVec3 apart =
    mt_vec3_sub (point_at (a, mt_span_middle (a->span)), point_at (b, mt_span_middle (b->span)));

  return fabs (mt_vec3_dot (apart, a->cylinder.axis)) - (length_of (a) + length_of (b)) / 2;
}

static int
compare_entries (const void *a, const void *b)
{
  const Entry *first = a;
  const Entry *second = b;

  if (first->key != second->key)
    return first->key < second->key ? -1 : 1;
  return (first->wall > second->wall) - (first->wall < second->wall);
}

/* Sorted by where each axis passes the mesh's middle, seen from a direction that no design favours,
 * the pieces of a cylinder are near each other. */
static GArray *
list_coaxial_pairs (const Joining *joining)
{
  const MtBox bounds = joining->facets->mesh->bounds;
  const double window = KEY_SHARE * mt_box_diagonal (bounds);
  const guint count = joining->walls->len;
  g_autofree Entry *entries = g_new (Entry, count);
  GArray *pairs = g_array_new (FALSE, FALSE, sizeof (Pair));

  for (guint32 i = 0; i < count; i++) {
    const MtCylinder *cylinder = &wall_at (joining, i)->cylinder;
    const MtVec3 spoke = mt_cylinder_spoke (cylinder, mt_box_centre (bounds));

    entries[i] = (Entry){ mt_vec3_dot (spoke, mt_vec3 (0.41, 0.57, 0.71)) + cylinder->radius, i };
  }

  qsort (entries, count, sizeof *entries, compare_entries);
  for (guint i = 0; i < count; i++)
    for (guint k = i + 1; k < count && entries[k].key < entries[i].key + window; k++) {
      const Pair pair = { entries[i].wall, entries[k].wall };
      const MtWall *a = wall_at (joining, pair.a);
      const MtWall *b = wall_at (joining, pair.b);

      if (share_cylinder (joining, a, b) && gap_between (a, b) < length_of (a) + length_of (b))
        g_array_append_val (pairs, pair);
    }

  return pairs;
}

/* The leaders of the holes that cross @wall and meet it. */
static GHashTable *
list_crossings (const Joining *joining, const MtWall *wall)
{
  GHashTable *crossings = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < wall->facets->len; i++) {
    const MtFacet *facet = &joining->facets->items[g_array_index (wall->facets, guint32, i)];

    for (guint k = 0; k < facet->n_borders; k++) {
      const guint32 beyond = facet->borders[k].beyond;
      const guint32 other = beyond == MT_NO_FACET ? MT_NO_WALL : joining->of_facet[beyond];

      if (other != MT_NO_WALL && wall_at (joining, other)->hollow &&
          !are_parallel (wall, wall_at (joining, other)))
        g_hash_table_add (crossings, wall_at (joining, mt_sets_find (joining->leaders, other)));
    }
  }

  return crossings;
}

static gboolean
is_among (gpointer key, gpointer value, gpointer set)
{
  return g_hash_table_contains (set, key);
}

/* Whether the gap between them is a hole drilled across. */
static gboolean
are_cut_by_hole (const Joining *joining, const MtWall *a, const MtWall *b)
{
  g_autoptr (GHashTable) first = list_crossings (joining, a);
  g_autoptr (GHashTable) second = list_crossings (joining, b);

  return g_hash_table_find (first, is_among, second) != NULL;
}

static void
move_facets (const Joining *joining)
{
  const guint count = joining->walls->len;
  g_autofree gboolean *grown = g_new0 (gboolean, count);

  for (guint32 i = 0; i < count; i++) {
    const guint32 leader = mt_sets_find (joining->leaders, i);
    MtWall *whole = wall_at (joining, leader);
    MtWall *piece = wall_at (joining, i);

    if (leader != i) {
      g_array_append_vals (whole->facets, piece->facets->data, piece->facets->len);
      g_array_append_vals (whole->corners, piece->corners->data, piece->corners->len);
      g_array_set_size (piece->facets, 0);
      grown[leader] = TRUE;
    }
  }

  for (guint32 i = 0; i < count; i++)
    if (grown[i])
      mt_wall_measure (wall_at (joining, i), joining->facets);
}

void
mt_walls_join (GPtrArray *walls, const MtFacets *facets, const guint32 *of_facet)
{
  if (walls->len < 2)
    return;

  g_autofree guint32 *leaders = mt_sets_new (walls->len);
  const Joining joining = { walls, facets, of_facet, leaders };
  g_autoptr (GArray) pairs = list_coaxial_pairs (&joining);

  for (guint i = 0; i < pairs->len; i++) {
    const Pair pair = g_array_index (pairs, Pair, i);
    const MtWall *a = wall_at (&joining, pair.a);

    if (gap_between (a, wall_at (&joining, pair.b)) < tolerance_of (&joining, a))
      mt_sets_unite (leaders, pair.a, pair.b);
  }

  for (guint i = 0; i < pairs->len; i++) {
    const Pair pair = g_array_index (pairs, Pair, i);

    if (mt_sets_find (leaders, pair.a) != mt_sets_find (leaders, pair.b) &&
        are_cut_by_hole (&joining, wall_at (&joining, pair.a), wall_at (&joining, pair.b)))
      mt_sets_unite (leaders, pair.a, pair.b);
  }

  move_facets (&joining);
}
