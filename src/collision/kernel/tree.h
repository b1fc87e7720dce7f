/* A tree of oriented boxes over a mesh's faces: eight children to a node, four triangles to a leaf.
 * It holds floats, measured from the middle of the mesh, and so only ever rules things out. */
#pragma once

#include "collision/kernel/lanes.h"
#include "geometry/mesh.h"

#define MT_LEAF_SIZE 4
#define MT_NO_FACE G_MAXUINT32

/* A child in each lane. An unused lane has a negative size, and the child 0. */
typedef struct {
  MtLanes3 centre;
  MtLanes half_size[3];
  MtLanes3 axes[3];
  gint32 children[MT_LANES]; /* A node's index, or the complement of a leaf's. */
} MtTreeNode;

/* A leaf that is not full repeats a triangle, as MT_NO_FACE. */
typedef struct {
  MtQuad corners[3][3]; /* By corner and coordinate. */
  guint32 faces[MT_LEAF_SIZE];
} MtTreeLeaf;

/* Names a box: its node's index times MT_LANES, plus its lane. The box of the whole is 0. */
typedef guint32 MtTreeSlot;

typedef struct {
  MtVec3 middle;
  double radius;
  MtTreeNode *nodes;
  guint n_nodes;
  MtTreeLeaf *leaves;
  guint n_leaves;
} MtTree;

/* Owned by the mesh. Thread-safe. */
const MtTree *mt_mesh_get_tree (const MtMesh *mesh);

void mt_tree_free (MtTree *tree);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtTree, mt_tree_free)

gsize mt_tree_count_bytes (const MtTree *tree);

MT_INLINE gint32
mt_tree_child (const MtTree *tree, MtTreeSlot slot)
{
  return tree->nodes[slot / MT_LANES].children[slot % MT_LANES];
}

MT_INLINE int
mt_tree_leaf_count (const MtTreeLeaf *leaf)
{
  int count = 1;

  while (count < MT_LEAF_SIZE && leaf->faces[count] != MT_NO_FACE)
    count++;
  return count;
}

MT_INLINE MtLaneSet
mt_tree_node_used (const MtTreeNode *node)
{
  return mt_lanes_below (mt_lanes_all (-1), node->half_size[0]);
}

/* Each triangle twice. */
MT_INLINE MtLanes3
mt_tree_leaf_corner (const MtTreeLeaf *leaf, int corner)
{
  const MtQuad *p = leaf->corners[corner];

  return (MtLanes3){ mt_lanes_join (p[0], p[0]), mt_lanes_join (p[1], p[1]),
                     mt_lanes_join (p[2], p[2]) };
}
