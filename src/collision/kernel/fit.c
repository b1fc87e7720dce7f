/* Fits an oriented box: the smallest in eight candidate frames, which are tried at once. */
#include "collision/kernel/path.h"

typedef struct {
  MtLanes3 axes[3];
} Frames;

MT_INLINE MtLanes3
normalize (MtLanes3 v)
{
  return mt_lanes3_scale (v, 1 / mt_lanes3_length (v));
}

/* The mesh's own axes stand in wherever @soundness is under a half. */
MT_INLINE Frames
or_upright (Frames frames, MtLanes soundness)
{
  for (int i = 0; i < 3; i++)
    frames.axes[i] = mt_lanes3_if_below (mt_lanes_all (0.5F), soundness, frames.axes[i],
                                         mt_lanes3_all (mt_vec3_unit (i)));
  return frames;
}

MT_INLINE void
put_longer_first (MtLanes3 *a, MtLanes3 *b)
{
  const MtLanes first = mt_lanes3_dot (*a, *a);
  const MtLanes second = mt_lanes3_dot (*b, *b);
  const MtLanes3 longer = mt_lanes3_if_below (first, second, *b, *a);

  *b = mt_lanes3_if_below (first, second, *a, *b);
  *a = longer;
}

/* Each triangle's plane, with its longest edge and with its next longest. */
static Frames
frames_of_leaf (const MtTreeLeaf *leaf)
{
  MtLanes3 edges[3];

  for (int i = 0; i < 3; i++)
    edges[i] =
      mt_lanes3_sub (mt_tree_leaf_corner (leaf, (i + 1) % 3), mt_tree_leaf_corner (leaf, i));
  put_longer_first (&edges[0], &edges[1]);
  put_longer_first (&edges[0], &edges[2]);
  put_longer_first (&edges[1], &edges[2]);

  const MtLanes3 along = normalize (
    mt_lanes3_if_below ((MtLanes){ 0, 0, 0, 0, 1, 1, 1, 1 }, mt_lanes_all (1), edges[0], edges[1]));
  const MtLanes3 normal = normalize (mt_lanes3_cross (along, normalize (edges[2])));
  const MtLanes3 across = mt_lanes3_cross (normal, along);
  const MtLanes3 second = normalize (across);

  return or_upright ((Frames){ { along, second, mt_lanes3_cross (along, second) } },
                     mt_lanes_if_below (mt_lanes_all (1e-24F), mt_lanes3_dot (edges[1], edges[1]),
                                        mt_lanes3_dot (across, across), mt_lanes_all (0)));
}

/* The children's frames, and the mesh's own in place of the smallest's. */
static Frames
frames_of_node (const MtTreeNode *node)
{
  const MtLanes sizes = node->half_size[0] + node->half_size[1] + node->half_size[2];
  MtLanes soundness =
    mt_lanes_if_below (sizes, mt_lanes_all (0), mt_lanes_all (0), mt_lanes_all (1));
  MtLaneSet all = (1U << MT_LANES) - 1;

  soundness[mt_lanes_take_least (&all, &sizes)] = 0;
  return or_upright ((Frames){ { node->axes[0], node->axes[1], node->axes[2] } }, soundness);
}

/* One axis at a time, so that all of it stays in registers. */
MT_INLINE void
project (const MtTreeLeaf *leaf, const MtTreeLeaf *end, MtLanes3 axis, MtLanes *middle,
         MtLanes *half_size)
{
  MtLanes low[3];
  MtLanes high[3];

  for (int k = 0; k < 3; k++) {
    low[k] = mt_lanes_all (INFINITY);
    high[k] = mt_lanes_all (-INFINITY);
  }

  for (; leaf < end; leaf++) {
    for (int k = 0; k < 3; k++) {
      const float *p = (const float *) leaf->corners[k];

      for (int i = 0; i < MT_LEAF_SIZE; i++) {
        const MtLanes height =
          axis.x * p[i] + axis.y * p[i + MT_LEAF_SIZE] + axis.z * p[i + 2 * MT_LEAF_SIZE];

        low[k] = mt_lanes_min (low[k], height);
        high[k] = mt_lanes_max (high[k], height);
      }
    }
  }

  low[0] = mt_lanes_min (low[0], mt_lanes_min (low[1], low[2]));
  high[0] = mt_lanes_max (high[0], mt_lanes_max (high[1], high[2]));
  *middle = (high[0] + low[0]) * 0.5F;
  *half_size = (high[0] - low[0]) * 0.5F;
}

MT_INLINE void
copy_lane (MtLanes3 *to, guint lane, const MtLanes3 *from, int source)
{
  to->x[lane] = from->x[source];
  to->y[lane] = from->y[source];
  to->z[lane] = from->z[source];
}

void
mt_tree_fit (MtTree *tree, MtTreeSlot slot, guint first_leaf)
{
  const gint32 child = mt_tree_child (tree, slot);
  const Frames frames =
    child < 0 ? frames_of_leaf (&tree->leaves[~child]) : frames_of_node (&tree->nodes[child]);
  MtTreeNode *node = &tree->nodes[slot / MT_LANES];
  MtLanes3 centre = mt_lanes3_all (MT_VEC3_ZERO);
  MtLaneSet all = (1U << MT_LANES) - 1;
  MtLanes half[3];

  for (int i = 0; i < 3; i++) {
    MtLanes middle;

    project (tree->leaves + first_leaf, tree->leaves + tree->n_leaves, frames.axes[i], &middle,
             &half[i]);
    centre = mt_lanes3_step (centre, frames.axes[i], middle);
  }

  const MtLanes areas = half[0] * half[1] + half[1] * half[2] + half[2] * half[0];
  const int best = mt_lanes_take_least (&all, &areas);

  copy_lane (&node->centre, slot % MT_LANES, &centre, best);
  for (int i = 0; i < 3; i++) {
    copy_lane (&node->axes[i], slot % MT_LANES, &frames.axes[i], best);
    node->half_size[i][slot % MT_LANES] = half[i][best];
  }
}
