#include "collision/tree.h"

#include "collision/query.h"

/* From here down, faces are split by count, which bounds the depth on any input. */
#define DEEPEST_SPATIAL_SPLIT 48

typedef struct {
  MtVec3 centre;
  guint32 face;
} Item;

/* Splits at the middle of the longest side, and returns how many items went to the left. */
static guint
partition (Item *items, guint count)
{
  MtBox box = MT_BOX_EMPTY;
  guint left = 0;
  int axis = 0;

  for (guint i = 0; i < count; i++)
    box = mt_box_include (box, items[i].centre);

  const MtVec3 size = mt_box_size (box);

  while (axis < 2 && mt_vec3_get (size, axis) < mt_vec3_largest (size))
    axis++;

  const double middle = mt_vec3_get (mt_box_centre (box), axis);

  for (guint i = 0; i < count; i++) {
    if (mt_vec3_get (items[i].centre, axis) < middle) {
      const Item item = items[i];

      items[i] = items[left];
      items[left++] = item;
    }
  }

  return left == 0 || left == count ? count / 2 : left;
}

/* Fills 2 * @count - 1 nodes from @node on. */
static MtBox
build (MtTreeNode *node, const MtMesh *mesh, Item *items, guint count, int depth)
{
  MtBox box;

  if (count == 1) {
    const MtTriangle triangle = mt_mesh_triangle (mesh, items->face);

    box = mt_triangle_bounds (&triangle);
    node->face = items->face;
    node->area = mt_vec3_scale (mt_triangle_cross (&triangle), 0.5);
  } else {
    const guint left = depth < DEEPEST_SPATIAL_SPLIT ? partition (items, count) : count / 2;

    node->right = 2 * left;
    box = build (node + 1, mesh, items, left, depth + 1);
    box =
      mt_box_join (box, build (node + node->right, mesh, items + left, count - left, depth + 1));
    node->area = mt_vec3_add (node[1].area, node[node->right].area);
  }

  node->centre = mt_box_centre (box);
  node->half_size = mt_vec3_scale (mt_box_size (box), 0.5);
  return box;
}

static gpointer
tree_new (const MtMesh *mesh)
{
  MtTreeNode *nodes = g_new0 (MtTreeNode, 2 * mesh->n_faces - 1);
  g_autofree Item *items = g_new0 (Item, mesh->n_faces);

  for (guint i = 0; i < mesh->n_faces; i++) {
    const MtTriangle triangle = mt_mesh_triangle (mesh, i);

    items[i] = (Item){ mt_box_centre (mt_triangle_bounds (&triangle)), i };
  }

  build (nodes, mesh, items, mesh->n_faces, 0);
  return nodes;
}

const MtTreeNode *
mt_mesh_get_tree (const MtMesh *mesh)
{
  return mt_mesh_derive (mesh, MT_MESH_SLOT_TREE, tree_new, g_free);
}

void
mt_query_prepare (const MtMesh *mesh)
{
  mt_mesh_get_tree (mesh);
}
