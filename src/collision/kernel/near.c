/* Finds the pairs within a fixed gap, by the separating-axis tests for boxes and for triangles. */
#include "collision/kernel/walk.h"

MT_INLINE MtLanes
rank_boxes (const MtMeshPair *encounter, const MtFacing *facing)
{
  MtLanes gap = mt_lanes_all (-INFINITY);

  for (int i = 0; i < 3; i++)
    gap = mt_lanes_max (gap, mt_lanes_max (mt_shadows_gap (mt_facing_on_one (facing, i)),
                                           mt_shadows_gap (mt_facing_on_eight (facing, i))));

  if (!(mt_lanes_below (gap - encounter->noise, mt_lanes_all (encounter->cutoff)) &
        mt_tree_node_used (facing->node)))
    return gap - encounter->noise;

  MtLanes across = gap;

  for (int i = 0; i < 3; i++)
    for (int k = 0; k < 3; k++)
      across = mt_lanes_max (across, mt_shadows_gap (mt_facing_across (facing, i, k)));

  /* A short cross product says nothing of how deep an overlap is. */
  return mt_lanes_if_below (across, mt_lanes_all (encounter->noise), gap, across) -
         encounter->noise;
}

MT_INLINE MtLanes
rank_triangles (const MtMeshPair *encounter, const MtPairs *pairs)
{
  const MtLanes limit = mt_lanes_all (encounter->cutoff + encounter->noise);
  MtLanes gap = mt_pairs_separate (pairs, mt_lanes_all (-INFINITY), limit);

  /* Triangles in one plane are parted by an axis in it. */
  for (int side = 0; side < 2 && mt_lanes_below (gap, limit); side++)
    for (int k = 0; k < 3; k++)
      gap = mt_pairs_widen (
        pairs, mt_lanes3_cross (mt_pairs_normal (pairs, side), pairs->edges[side][k]), gap);

  return gap - encounter->noise;
}

void
mt_search_near (MtSearch *search)
{
  mt_walk (search, FALSE, rank_boxes, rank_triangles);
}
