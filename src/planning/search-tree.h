/* A tree of points that grows from its roots, with a k-d tree to find the nearest. */
#pragma once

#include "planning/waypoints.h"

#define MT_NO_NODE G_MAXUINT

typedef struct {
  guint parent;  /* MT_NO_NODE for a root. */
  double domain; /* Samples that are further away are not worth trying from it. */
  guint sides[2];
} MtSearchNode;

typedef struct {
  MtWaypoints *points;
  GArray *nodes; /* MtSearchNode. */
} MtSearchTree;

MtSearchTree mt_search_tree_new (guint n_coordinates);
void mt_search_tree_clear (MtSearchTree *tree);

static inline MtSearchNode *
mt_search_tree_get_node (const MtSearchTree *tree, guint index)
{
  return &g_array_index (tree->nodes, MtSearchNode, index);
}

/* Returns the new node. @point must not be one of the tree's own. */
guint mt_search_tree_add (MtSearchTree *tree, const double *point, guint parent);

/* The tree must not be empty. */
guint mt_search_tree_find_nearest (const MtSearchTree *tree, const double *point, double *distance);
