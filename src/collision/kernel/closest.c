/* Finds the closest pair. Beside the boxes' own axes it prunes along the line between the closest
 * points so far, which is nearly the best axis for every pair that could still win. */
#include "collision/kernel/walk.h"

MT_INLINE MtLanes
square_of_gap (MtShadows shadows)
{
  const MtLanes gap = mt_lanes_max (mt_shadows_gap (shadows), mt_lanes_all (0));

  return gap * gap;
}

MT_INLINE MtLanes
rank_boxes (const MtEncounter *encounter, const MtFacing *facing)
{
  MtLanes on_one = mt_lanes_all (0);
  MtLanes on_eight = mt_lanes_all (0);

  for (int i = 0; i < 3; i++) {
    on_one += square_of_gap (mt_facing_on_one (facing, i));
    on_eight += square_of_gap (mt_facing_on_eight (facing, i));
  }

  MtLanes gap = mt_lanes_sqrt (mt_lanes_max (on_one, on_eight));

  gap = mt_lanes_max (gap, mt_shadows_gap (mt_facing_on (
                             facing, mt_lanes3_of_quad (encounter->directions[facing->side]))));

  if (mt_lanes_below (gap - encounter->noise, mt_lanes_all (encounter->cutoff)) &
      mt_tree_node_used (facing->node))
    for (int i = 0; i < 3; i++)
      for (int k = 0; k < 3; k++)
        gap = mt_lanes_max (gap, mt_shadows_gap (mt_facing_across (facing, i, k)));

  return gap - encounter->noise;
}

MT_INLINE MtLanes
rank_triangles (const MtEncounter *encounter, const MtPairs *pairs)
{
  const MtLanes gap =
    mt_pairs_widen (pairs, mt_lanes3_of_quad (encounter->directions[MT_STILL]), mt_lanes_all (0));

  return mt_pairs_separate (pairs, gap, mt_lanes_all (encounter->cutoff + encounter->noise)) -
         encounter->noise;
}

void
mt_search_closest (MtSearch *search)
{
  mt_walk (search, TRUE, rank_boxes, rank_triangles);
}
