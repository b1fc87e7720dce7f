/* A binary tree of axis-aligned boxes over a mesh's faces. Private to the queries. */
#pragma once

#include "collision/body.h"

typedef struct {
  MtVec3 centre;
  MtVec3 half_size;
  MtVec3 area;   /* The sum of the faces' normals, each as long as its face's area. */
  guint32 right; /* How many nodes on the right child stands; the left is next. 0 in a leaf. */
  guint32 face;  /* Of a leaf. */
} MtTreeNode;

/* The root, owned by the mesh. */
const MtTreeNode *mt_mesh_get_tree (const MtMesh *mesh);

static inline gboolean
mt_tree_is_leaf (const MtTreeNode *node)
{
  return node->right == 0;
}

static inline const MtTreeNode *
mt_tree_child (const MtTreeNode *node, int side)
{
  return node + (side ? node->right : 1);
}
