/* Finds the pair that passes closest in a sweep, on axes that are square to its direction. */
#include "collision/kernel/walk.h"

/* A shorter cross product is not square enough. */
#define SHORTEST 0.05F

/* Below this, a length is more padding than measure, and says nothing of the angle. */
#define NO_LENGTH 1e-15F

MT_INLINE MtLanes3
square_to (MtLanes3 v, MtQuad direction)
{
  const MtLanes3 across = mt_lanes3_cross (v, mt_lanes3_of_quad (direction));
  const MtLanes length = mt_lanes3_length (across);

  return mt_lanes3_scale (across,
                          mt_lanes_if_below (length, SHORTEST * mt_lanes3_length (v) + NO_LENGTH,
                                             mt_lanes_all (0), 1 / length));
}

MT_INLINE MtLanes
rank_boxes (const MtMeshPair *encounter, const MtFacing *facing)
{
  const MtQuad direction = encounter->directions[facing->side];
  MtLanes gap = mt_shadows_gap (mt_facing_on (
    facing, square_to (mt_lanes3_cross (facing->apart, mt_lanes3_of_quad (direction)), direction)));

  for (int i = 0; i < 3; i++) {
    gap = mt_lanes_max (
      gap, mt_shadows_gap (mt_facing_on (facing, square_to (facing->node->axes[i], direction))));
    gap =
      mt_lanes_max (gap, mt_shadows_gap (mt_facing_on (
                           facing, square_to (mt_lanes3_of_quad (facing->axes[i]), direction))));
  }

  return gap - encounter->noise / SHORTEST;
}

MT_INLINE MtLanes
rank_triangles (const MtMeshPair *encounter, const MtPairs *pairs)
{
  MtLanes gap = mt_lanes_all (0);

  for (int side = 0; side < 2; side++)
    for (int k = 0; k < 3; k++)
      gap = mt_pairs_widen (
        pairs, square_to (pairs->edges[side][k], encounter->directions[MT_STILL]), gap);

  return gap - encounter->noise / SHORTEST;
}

void
mt_search_passing (MtSearch *search)
{
  mt_walk (search, TRUE, rank_boxes, rank_triangles);
}
