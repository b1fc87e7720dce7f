/* Finds the faces along a ray, by the slab test, the nearest boxes first. */
#include "collision/kernel/path.h"
#include "collision/kernel/travels.h"

typedef struct {
  MtLanes3 origin;
  MtLanes3 direction;
  MtRaySearch *search;
  const MtTree *tree;
  double noise;
} Cast;

static void
visit_leaf (MtRaySearch *search, const MtTreeLeaf *leaf)
{
  for (int i = 0; i < mt_tree_leaf_count (leaf); i++)
    search->visit (search, leaf->faces[i]);
}

static void
descend (const Cast *cast, const MtTreeNode *node)
{
  MtRaySearch *search = cast->search;
  const MtLanes3 apart = mt_lanes3_sub (node->centre, cast->origin);
  MtTravels travels = mt_travels_between (0, search->length);

  for (int i = 0; i < 3; i++) {
    const MtLanes middle = mt_lanes3_dot (apart, node->axes[i]);
    const MtLanes reach = node->half_size[i] + (float) (search->margin + cast->noise);

    travels = mt_travels_narrow (travels, middle - reach, middle + reach,
                                 mt_lanes3_dot (cast->direction, node->axes[i]));
  }

  const MtLanes ranks = mt_travels_first (travels);

  for (MtLaneSet open = mt_lanes_below (ranks, mt_lanes_all (INFINITY)) & mt_tree_node_used (node);
       open;) {
    const int lane = mt_lanes_take_least (&open, &ranks);
    const gint32 child = node->children[lane];

    if (ranks[lane] > search->length)
      return;

    if (child >= 0)
      descend (cast, &cast->tree->nodes[child]);
    else
      visit_leaf (search, &cast->tree->leaves[~child]);
  }
}

void
mt_search_along (MtRaySearch *search)
{
  const MtTree *tree = mt_mesh_get_tree (search->mesh);
  const MtVec3 origin = mt_vec3_sub (search->ray.origin, tree->middle);
  const Cast cast = { mt_lanes3_all (origin), mt_lanes3_all (search->ray.direction), search, tree,
                      MT_FLOAT_NOISE * (2 * tree->radius + mt_vec3_length (origin)) };

  descend (&cast, tree->nodes);
}
