/* Builds a tree: splits from the top down, and fits the boxes on the way back up. */
#include "collision/kernel/path.h"

#define FULL_NODE (MT_LANES * MT_LEAF_SIZE)

/* From here down, faces are split evenly, which bounds the depth on any input. */
#define DEEPEST_SPATIAL_SPLIT 20

#define CACHE_LINE 64

typedef struct {
  MtQuad corners[3]; /* The fourth element is unused. */
} Face;

typedef struct {
  const MtMesh *mesh;
  MtTree *tree;
  guint node_room;
  guint leaf_room;
} Builder;

MT_INLINE Face
read_face (const Builder *builder, guint32 number)
{
  const MtTriangle triangle = mt_mesh_triangle (builder->mesh, number);
  Face face;

  for (int k = 0; k < 3; k++) {
    const MtVec3 p = mt_vec3_sub (triangle.corners[k], builder->tree->middle);

    face.corners[k] = (MtQuad){ (float) p.x, (float) p.y, (float) p.z, 0 };
  }

  return face;
}

static MtTreeItem
make_item (const Builder *builder, guint32 number)
{
  const Face face = read_face (builder, number);
  MtTreeItem item = mt_lanes_all (-INFINITY);

  for (int k = 0; k < 3; k++)
    item = mt_lanes_max (item, mt_lanes_join (-face.corners[k], face.corners[k]));

  return item + (MtTreeItem){ 0, 0, 0, (float) (number & 0xFFFF), 0, 0, 0, (float) (number >> 16) };
}

static gint32
add_leaf (Builder *builder, const MtTreeRange *range)
{
  MtTree *tree = builder->tree;

  if (tree->n_leaves == builder->leaf_room)
    tree->leaves = g_renew (MtTreeLeaf, tree->leaves, builder->leaf_room *= 2);

  MtTreeLeaf *leaf = &tree->leaves[tree->n_leaves];

  for (guint i = 0; i < MT_LEAF_SIZE; i++) {
    const MtTreeItem *item = &range->items[MIN (i, range->count - 1)];
    const guint32 number = (guint32) (*item)[3] | (guint32) (*item)[7] << 16;
    const Face face = read_face (builder, number);

    leaf->faces[i] = i < range->count ? number : MT_NO_FACE;
    for (int k = 0; k < 9; k++)
      leaf->corners[k / 3][k % 3][i] = face.corners[k / 3][k % 3];
  }

  return ~(gint32) tree->n_leaves++;
}

static void
make_room_for_nodes (Builder *builder, guint count)
{
  MtTree *tree = builder->tree;
  MtTreeNode *nodes = g_aligned_alloc (count, sizeof *nodes, CACHE_LINE);

  for (guint i = 0; i < tree->n_nodes; i++)
    nodes[i] = tree->nodes[i];

  g_aligned_free (tree->nodes);
  tree->nodes = nodes;
  builder->node_room = count;
}

static gint32
add_node (Builder *builder)
{
  MtTree *tree = builder->tree;

  if (tree->n_nodes == builder->node_room)
    make_room_for_nodes (builder, 2 * builder->node_room);

  tree->nodes[tree->n_nodes] = (MtTreeNode){ .half_size = { mt_lanes_all (-1) } };
  return (gint32) tree->n_nodes++;
}

/* What is too much for a node goes first, the largest before the others. Lanes that are left then
 * go to the range that turns into the fewest leaves, which saves its node. */
static float
urgency_of (const MtTreeRange *range, guint free_lanes)
{
  const MtQuad size = mt_lanes_low (range->box) + mt_lanes_high (range->box);

  if (range->count > FULL_NODE)
    return 1 + (size[0] * size[1] + size[1] * size[2] + size[2] * size[0]) * (float) range->count;
  return range->count > MT_LEAF_SIZE && range->count <= (free_lanes + 1) * MT_LEAF_SIZE
           ? 1 / (float) range->count
           : 0;
}

/* Splits the first of @ranges into at most MT_LANES, and returns how many. */
static guint
divide (MtTreeRange *ranges, int depth)
{
  for (guint count = 1; count < MT_LANES; count++) {
    MtTreeRange *next = NULL;
    float most = 0;

    for (guint i = 0; i < count; i++) {
      const float urgency = urgency_of (&ranges[i], MT_LANES - count);

      next = urgency > most ? &ranges[i] : next;
      most = urgency > most ? urgency : most;
    }

    if (!next)
      return count;
    ranges[count] = mt_tree_split (next, depth > DEEPEST_SPATIAL_SPLIT && next->count > FULL_NODE);
  }

  return MT_LANES;
}

static void
fill (Builder *builder, MtTreeSlot slot, const MtTreeRange *range, int depth)
{
  const guint first_leaf = builder->tree->n_leaves;
  const gint32 child =
    range->count <= MT_LEAF_SIZE ? add_leaf (builder, range) : add_node (builder);

  if (child >= 0) {
    MtTreeRange ranges[MT_LANES];

    ranges[0] = *range;
    for (guint i = 0, count = divide (ranges, depth); i < count; i++)
      fill (builder, (guint) child * MT_LANES + i, &ranges[i], depth + 1);
  }

  builder->tree->nodes[slot / MT_LANES].children[slot % MT_LANES] = child;
  mt_tree_fit (builder->tree, slot, first_leaf);
}

MtTree *
mt_tree_build (const MtMesh *mesh)
{
  MtTree *tree = g_new0 (MtTree, 1);
  Builder builder = { mesh, tree, 0, mesh->n_faces / 3 + 1 };
  MtTreeRange all = { mt_lanes_all (1),
                      g_aligned_alloc (mesh->n_faces, sizeof (MtTreeItem), CACHE_LINE),
                      mesh->n_faces };

  tree->middle = mt_box_centre (mesh->bounds);
  tree->radius = mt_box_diagonal (mesh->bounds) / 2;
  tree->leaves = g_new (MtTreeLeaf, builder.leaf_room);
  make_room_for_nodes (&builder, mesh->n_faces / 12 + 2);

  for (guint32 i = 0; i < mesh->n_faces; i++)
    all.items[i] = make_item (&builder, i);

  add_node (&builder);
  fill (&builder, 0, &all, 0);

  g_aligned_free (all.items);
  tree->leaves = g_renew (MtTreeLeaf, tree->leaves, tree->n_leaves);
  make_room_for_nodes (&builder, tree->n_nodes);
  return tree;
}
