/* A linear bounding volume hierarchy: the items are sorted along a Morton curve, and split where
 * the highest bit of their codes changes. */
#include "geometry/box-tree.h"

#define LEAF_SIZE 4
#define AXIS_BITS 10

/* The nodes are in depth-first order, so a search needs no stack. */
typedef struct {
  MtBox box;
  guint32 first, count; /* Of a leaf's items. Other nodes count none. */
  guint32 after;        /* The next node that is not below this one. */
} Node;

typedef struct {
  guint32 code;
  guint32 item;
} Entry;

struct MtBoxTree {
  Entry *entries;
  GArray *nodes;
};

/* Puts two zeros between each two of the ten bits. */
static guint32
spread_bits (double value)
{
  guint32 bits = (guint32) value;

  bits = (bits | bits << 16) & 0x030000FF;
  bits = (bits | bits << 8) & 0x0300F00F;
  bits = (bits | bits << 4) & 0x030C30C3;
  return (bits | bits << 2) & 0x09249249;
}

/* A radix sort, which leaves its result in @spare. */
static void
sort_entries (Entry *entries, Entry *spare, guint count)
{
  const guint32 mask = (1U << AXIS_BITS) - 1;

  for (int pass = 0; pass < 3; pass++) {
    const Entry *from = pass % 2 ? spare : entries;
    Entry *to = pass % 2 ? entries : spare;
    guint32 starts[(1U << AXIS_BITS) + 1] = { 0 };

    for (guint i = 0; i < count; i++)
      starts[(from[i].code >> pass * AXIS_BITS & mask) + 1]++;
    for (guint i = 0; i < mask; i++)
      starts[i + 1] += starts[i];
    for (guint i = 0; i < count; i++)
      to[starts[from[i].code >> pass * AXIS_BITS & mask]++] = from[i];
  }
}

static Entry *
list_entries (guint count, MtBoxFunc get_box, gconstpointer data)
{
  g_autofree Entry *entries = g_new0 (Entry, count);
  Entry *sorted = g_new0 (Entry, count);
  MtBox all = MT_BOX_EMPTY;

  for (guint i = 0; i < count; i++)
    all = mt_box_join (all, get_box (i, data));

  const double size = mt_vec3_largest (mt_box_size (all));
  const double scale = size > 0 ? ((1U << AXIS_BITS) - 1) / size : 0;

  for (guint i = 0; i < count; i++) {
    const MtVec3 at =
      mt_vec3_scale (mt_vec3_sub (mt_box_centre (get_box (i, data)), all.min), scale);

    entries[i] =
      (Entry){ spread_bits (at.x) << 2 | spread_bits (at.y) << 1 | spread_bits (at.z), i };
  }

  sort_entries (entries, sorted, count);
  return sorted;
}

/* How many of @entries go to the first child. */
static guint
split (const Entry *entries, guint count)
{
  const guint32 differing = entries[0].code ^ entries[count - 1].code;
  const guint32 bit = 1U << (g_bit_storage (differing) - 1);
  guint low = 0;
  guint high = count - 1;

  while (differing && high - low > 1) {
    const guint middle = (low + high) / 2;

    if (entries[middle].code & bit)
      high = middle;
    else
      low = middle;
  }

  return differing ? high : count / 2;
}

static MtBox
build (MtBoxTree *tree, guint first, guint count, MtBoxFunc get_box, gconstpointer data)
{
  const guint index = tree->nodes->len;
  Node node = { MT_BOX_EMPTY, first, count <= LEAF_SIZE ? count : 0, 0 };

  g_array_set_size (tree->nodes, index + 1);
  for (guint i = 0; i < node.count; i++)
    node.box = mt_box_join (node.box, get_box (tree->entries[first + i].item, data));

  if (node.count == 0) {
    const guint low = split (tree->entries + first, count);

    node.box = build (tree, first, low, get_box, data);
    node.box = mt_box_join (node.box, build (tree, first + low, count - low, get_box, data));
  }

  node.after = tree->nodes->len;
  g_array_index (tree->nodes, Node, index) = node;
  return node.box;
}

MtBoxTree *
mt_box_tree_new (guint count, MtBoxFunc get_box, gconstpointer data)
{
  MtBoxTree *tree = g_new0 (MtBoxTree, 1);

  g_assert (count > 0);
  tree->entries = list_entries (count, get_box, data);
  tree->nodes = g_array_sized_new (FALSE, FALSE, sizeof (Node), count);
  build (tree, 0, count, get_box, data);
  return tree;
}

void
mt_box_tree_free (MtBoxTree *tree)
{
  g_free (tree->entries);
  g_array_unref (tree->nodes);
  g_free (tree);
}

static gboolean
visit_leaf (const MtBoxTree *tree, const Node *node, MtBoxVisitFunc visit, gpointer data)
{
  for (guint i = 0; i < node->count; i++)
    if (visit (tree->entries[node->first + i].item, data))
      return TRUE;

  return FALSE;
}

gboolean
mt_box_tree_search (const MtBoxTree *tree, MtBox box, MtBoxVisitFunc visit, gpointer data)
{
  for (guint i = 0; i < tree->nodes->len;) {
    const Node *node = &g_array_index (tree->nodes, Node, i);
    const gboolean met = mt_box_separation (node->box, box) <= 0;

    if (met && visit_leaf (tree, node, visit, data))
      return TRUE;
    i = met ? i + 1 : node->after;
  }

  return FALSE;
}

gboolean
mt_box_tree_trace (const MtBoxTree *tree, MtRay ray, MtSpan range, MtBoxVisitFunc visit,
                   gpointer data)
{
  const MtVec3 pace = mt_ray_get_pace (ray);

  for (guint i = 0; i < tree->nodes->len;) {
    const Node *node = &g_array_index (tree->nodes, Node, i);
    const gboolean met = mt_box_meets_ray (&node->box, ray.origin, pace, range);

    if (met && visit_leaf (tree, node, visit, data))
      return TRUE;
    i = met ? i + 1 : node->after;
  }

  return FALSE;
}
