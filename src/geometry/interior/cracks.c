/* Each end of a free edge looks for the nearest free edge across a crack. It is merged with an end
 * of that edge if one is near, and otherwise splits it. */
#include "geometry/interior/cracks.h"

#include "base/sets.h"
#include "geometry/box-tree.h"

/* A crack is narrower than these shares of the whole surface, and of the edge across it. */
#define WIDEST 0.01
#define WIDEST_FOR_EDGE 0.2

/* Cosines: between the two edges of a crack, and between faces that are layers. */
#define PARALLEL 0.8
#define LAYERED 0.95

/* An end is near within this many widths of the crack, or this share of its edge. */
#define NEAR_WIDTHS 3
#define NEAR_SHARE 1e-4

typedef struct {
  guint32 half;
  guint32 ends[2];
  MtVec3 direction;
  MtVec3 inward;
  double length;
  double reach;
} Edge;

typedef struct {
  guint32 half;
  guint32 point;
  double along;
} Split;

typedef struct {
  MtSoup *soup;
  GArray *edges;  /* Edge: those that only one face has. */
  GArray *splits; /* Split. */
  guint32 *leaders;
  double width;
} Stitching;

typedef struct {
  const Stitching *stitching;
  const Edge *own;
  int end;
  const Edge *found;
  double distance;
  double along;
} Search;

static const Edge *
edge_at (const Stitching *self, guint index)
{
  return &g_array_index (self->edges, Edge, index);
}

static GArray *
list_free_edges (const MtSoup *soup)
{
  GArray *edges = g_array_new (FALSE, FALSE, sizeof (Edge));
  MtBox all = MT_BOX_EMPTY;

  for (guint32 half = 0; half < 3 * soup->faces->len; half++)
    all = mt_box_include (all, mt_soup_point (soup, mt_soup_corner (soup, half, 0)));

  for (guint32 half = 0; half < 3 * soup->faces->len; half++) {
    if (soup->ring[half] != half)
      continue;

    Edge edge = { .half = half,
                  .ends = { mt_soup_corner (soup, half, 0), mt_soup_corner (soup, half, 1) },
                  .inward = mt_soup_inward (soup, half) };
    const MtVec3 along =
      mt_vec3_sub (mt_soup_point (soup, edge.ends[1]), mt_soup_point (soup, edge.ends[0]));

    edge.direction = mt_vec3_normalize (along);
    edge.length = mt_vec3_length (along);
    edge.reach = mt_min (WIDEST * mt_box_diagonal (all), WIDEST_FOR_EDGE * edge.length);
    g_array_append_val (edges, edge);
  }

  return edges;
}

static MtBox
get_reach (guint index, gconstpointer data)
{
  const Stitching *self = data;
  const Edge *edge = edge_at (self, index);
  const MtVec3 a = mt_soup_point (self->soup, edge->ends[0]);
  const MtVec3 b = mt_soup_point (self->soup, edge->ends[1]);

  return (MtBox){ mt_vec3_step (mt_vec3_min (a, b), MT_VEC3_ONE, -edge->reach),
                  mt_vec3_step (mt_vec3_max (a, b), MT_VEC3_ONE, edge->reach) };
}

static gboolean
consider_edge (guint index, gpointer data)
{
  Search *search = data;
  const MtSoup *soup = search->stitching->soup;
  const Edge *own = search->own;
  const Edge *edge = edge_at (search->stitching, index);
  const double cosine = mt_vec3_dot (own->direction, edge->direction);

  if (fabs (cosine) < PARALLEL || edge->half / 3 == own->half / 3 ||
      mt_vec3_dot (own->inward, edge->inward) > LAYERED)
    return FALSE;

  const MtVec3 offset =
    mt_vec3_sub (mt_soup_point (soup, own->ends[search->end]), mt_soup_point (soup, edge->ends[0]));
  const double along = mt_vec3_dot (offset, edge->direction);
  const double other_end = along + (search->end ? -cosine : cosine) * own->length;
  const double shared =
    mt_min (mt_max (along, other_end), edge->length) - mt_max (mt_min (along, other_end), 0);
  const double nearest = CLAMP (along, 0, edge->length);
  const double distance = mt_vec3_distance (offset, mt_vec3_scale (edge->direction, nearest));

  if (distance <= edge->reach && distance < search->distance &&
      shared > mt_max (distance, NEAR_SHARE * own->length)) {
    search->found = edge;
    search->distance = distance;
    search->along = nearest;
  }

  return FALSE;
}

static gboolean
stitch_end (Stitching *self, const MtBoxTree *tree, const Edge *own, int end)
{
  const guint32 point = own->ends[end];
  const MtVec3 place = mt_soup_point (self->soup, point);
  Search search = { self, own, end, NULL, INFINITY, 0 };

  mt_box_tree_search (tree, (MtBox){ place, place }, consider_edge, &search);
  if (!search.found)
    return FALSE;

  const Edge *edge = search.found;
  const double shorter = mt_min (own->length, edge->length);
  const double to_end = mt_min (search.along, edge->length - search.along);
  const guint32 nearer = edge->ends[search.along > edge->length / 2];

  if (nearer == point)
    return FALSE;

  self->width = mt_max (self->width, search.distance);
  if (to_end <=
      mt_min (NEAR_WIDTHS * search.distance + NEAR_SHARE * shorter, WIDEST_FOR_EDGE * shorter))
    mt_sets_unite (self->leaders, point, nearer);
  else
    g_array_append_vals (self->splits, &(Split){ edge->half, point, search.along }, 1);

  return TRUE;
}

static int
compare_splits (gconstpointer a, gconstpointer b)
{
  const Split *first = a;
  const Split *second = b;

  if (first->half != second->half)
    return first->half < second->half ? -1 : 1;
  return (first->along > second->along) - (first->along < second->along);
}

/* Replaces the face of the split at @index by a fan about its middle. Returns the next face's. */
static guint
split_face (Stitching *self, guint index)
{
  MtSoup *soup = self->soup;
  const Split *splits = (const Split *) self->splits->data;
  const guint32 face = splits[index].half / 3;
  const MtSoupFace whole = *mt_soup_face (soup, face);
  const MtTriangle triangle = mt_soup_triangle (soup, &whole);
  const MtVec3 middle = mt_triangle_centre (&triangle);
  MtSoupFace blade = whole;

  blade.at[1] = whole.at[0];
  blade.at[2] = g_array_append_val (soup->points, middle)->len - 1;
  mt_soup_face (soup, face)->dropped = TRUE;

  for (guint32 k = 0; k < 3;) {
    const gboolean more = index < self->splits->len && splits[index].half == 3 * face + k;

    blade.at[0] = blade.at[1];
    blade.at[1] = more ? splits[index++].point : whole.at[++k % 3];
    g_array_append_val (soup->faces, blade);
  }

  return index;
}

static void
merge_points (Stitching *self, guint n_points)
{
  const MtSoup *soup = self->soup;
  double furthest = 0;

  for (guint32 point = 0; point < n_points; point++)
    furthest = mt_max (
      furthest, mt_vec3_distance (mt_soup_point (soup, point),
                                  mt_soup_point (soup, mt_sets_find (self->leaders, point))));
  self->width += furthest;

  for (guint i = 0; i < soup->faces->len; i++) {
    guint32 *at = mt_soup_face (soup, i)->at;

    for (int k = 0; k < 3; k++)
      at[k] = at[k] < n_points ? mt_sets_find (self->leaders, at[k]) : at[k];
    if (at[0] == at[1] || at[1] == at[2] || at[2] == at[0])
      mt_soup_face (soup, i)->dropped = TRUE;
  }
}

gboolean
mt_soup_stitch_cracks (MtSoup *soup, double *width)
{
  g_autoptr (GArray) edges = list_free_edges (soup);

  if (edges->len == 0)
    return FALSE;

  const guint n_points = soup->points->len;
  g_autoptr (GArray) splits = g_array_new (FALSE, FALSE, sizeof (Split));
  g_autofree guint32 *leaders = mt_sets_new (n_points);
  Stitching self = { soup, edges, splits, leaders, 0 };
  g_autoptr (MtBoxTree) tree = mt_box_tree_new (edges->len, get_reach, &self);
  gboolean any = FALSE;

  for (guint i = 0; i < edges->len; i++)
    for (int end = 0; end < 2; end++)
      any |= stitch_end (&self, tree, edge_at (&self, i), end);

  g_array_sort (splits, compare_splits);
  for (guint i = 0; i < splits->len;)
    i = split_face (&self, i);

  merge_points (&self, n_points);
  *width = self.width;
  return any;
}
