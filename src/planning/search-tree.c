#include "planning/search-tree.h"

typedef struct {
  const double *points;
  const MtSearchNode *nodes;
  guint n_coordinates;
  const double *wanted;

  guint nearest;
  double least_square;
} Search;

MtSearchTree
mt_search_tree_new (guint n_coordinates)
{
  return (MtSearchTree){ mt_waypoints_new (n_coordinates),
                         g_array_new (FALSE, FALSE, sizeof (MtSearchNode)) };
}

void
mt_search_tree_clear (MtSearchTree *tree)
{
  g_clear_pointer (&tree->points, g_array_unref);
  g_clear_pointer (&tree->nodes, g_array_unref);
}

guint
mt_search_tree_add (MtSearchTree *tree, const double *point, guint parent)
{
  const guint count = mt_waypoints_count_coordinates (tree->points);
  const guint added = tree->nodes->len;

  g_array_append_vals (tree->points, point, 1);
  g_array_append_vals (tree->nodes, &(MtSearchNode){ parent, INFINITY, { MT_NO_NODE, MT_NO_NODE } },
                       1);

  for (guint node = 0, axis = 0; node != added; axis = (axis + 1) % count) {
    guint *side = &mt_search_tree_get_node (tree, node)
                     ->sides[point[axis] >= mt_waypoints_at (tree->points, node)[axis]];

    node = *side = *side == MT_NO_NODE ? added : *side;
  }

  return added;
}

static void
descend (Search *search, guint node, guint axis)
{
  while (node != MT_NO_NODE) {
    const double *point = search->points + (gsize) node * search->n_coordinates;
    const double square = mt_point_square_distance (point, search->wanted, search->n_coordinates);
    const double beyond = search->wanted[axis] - point[axis];

    if (square < search->least_square) {
      search->least_square = square;
      search->nearest = node;
    }

    axis = axis + 1 < search->n_coordinates ? axis + 1 : 0;
    descend (search, search->nodes[node].sides[beyond >= 0], axis);
    node =
      beyond * beyond < search->least_square ? search->nodes[node].sides[beyond < 0] : MT_NO_NODE;
  }
}

guint
mt_search_tree_find_nearest (const MtSearchTree *tree, const double *point, double *distance)
{
  Search search = { mt_waypoints_at (tree->points, 0),
                    mt_search_tree_get_node (tree, 0),
                    mt_waypoints_count_coordinates (tree->points),
                    point,
                    0,
                    INFINITY };

  descend (&search, 0, 0);
  *distance = sqrt (search.least_square);
  return search.nearest;
}
