/* Eight pairs of triangles, and their shadows on axes that may separate them.
 *
 * An axis need not be accurate: whatever vector comes out, the corners are projected on that very
 * one. So slivers and triangles with no area weaken a test, but never make it wrong. */
#pragma once

#include "collision/kernel/encounter.h"

typedef struct {
  MtLanes3 corners[2][3]; /* By side, in the still side's frame. */
  MtLanes3 edges[2][3];
} MtPairs;

MT_INLINE void
mt_pairs_find_edges (MtPairs *pairs, int side)
{
  for (int k = 0; k < 3; k++)
    pairs->edges[side][k] =
      mt_lanes3_sub (pairs->corners[side][(k + 1) % 3], pairs->corners[side][k]);
}

/* Lane i gets the leaf's triangle i % 4. */
MT_INLINE void
mt_pairs_set_moving (MtPairs *pairs, const MtMeshPair *encounter, const MtTreeLeaf *leaf)
{
  const MtQuad *columns = encounter->into[MT_STILL].columns;

  for (int k = 0; k < 3; k++) {
    const MtLanes3 p = mt_tree_leaf_corner (leaf, k);

    pairs->corners[MT_MOVING][k] =
      mt_lanes3_step (mt_lanes3_step (mt_lanes3_step (mt_lanes3_of_quad (columns[3]),
                                                      mt_lanes3_of_quad (columns[0]), p.x),
                                      mt_lanes3_of_quad (columns[1]), p.y),
                      mt_lanes3_of_quad (columns[2]), p.z);
  }
  mt_pairs_find_edges (pairs, MT_MOVING);
}

/* Lane i gets the leaf's triangle 2 · @half + i / 4. */
MT_INLINE void
mt_pairs_set_still (MtPairs *pairs, const MtTreeLeaf *leaf, int half)
{
  for (int k = 0; k < 3; k++) {
    const MtQuad *p = leaf->corners[k];

    pairs->corners[MT_STILL][k] =
      (MtLanes3){ mt_lanes_spread (p[0], half), mt_lanes_spread (p[1], half),
                  mt_lanes_spread (p[2], half) };
  }
  mt_pairs_find_edges (pairs, MT_STILL);
}

MT_INLINE MtLanes3
mt_pairs_normal (const MtPairs *pairs, int side)
{
  return mt_lanes3_cross (pairs->edges[side][0], pairs->edges[side][1]);
}

MT_INLINE MtLanes3
mt_pairs_across (const MtPairs *pairs, int moving_edge, int still_edge)
{
  return mt_lanes3_cross (pairs->edges[MT_MOVING][moving_edge], pairs->edges[MT_STILL][still_edge]);
}

/* The shifts of the moving triangle along @axis, times its length, between which the shadows meet.
 */
MT_INLINE void
mt_pairs_shifts (const MtPairs *pairs, MtLanes3 axis, MtLanes *from, MtLanes *to)
{
  MtLanes low[2];
  MtLanes high[2];

  for (int side = 0; side < 2; side++) {
    const MtLanes a = mt_lanes3_dot (axis, pairs->corners[side][0]);
    const MtLanes b = mt_lanes3_dot (axis, pairs->corners[side][1]);
    const MtLanes c = mt_lanes3_dot (axis, pairs->corners[side][2]);

    low[side] = mt_lanes_min (a, mt_lanes_min (b, c));
    high[side] = mt_lanes_max (a, mt_lanes_max (b, c));
  }

  *from = low[MT_STILL] - high[MT_MOVING];
  *to = high[MT_STILL] - low[MT_MOVING];
}

/* The greater of @gap and the gap between the shadows on @axis. */
MT_INLINE MtLanes
mt_pairs_widen (const MtPairs *pairs, MtLanes3 axis, MtLanes gap)
{
  MtLanes from;
  MtLanes to;

  mt_pairs_shifts (pairs, axis, &from, &to);
  return mt_lanes_max (mt_lanes_max (from, -to) / mt_lanes3_length (axis), gap);
}

/* Goes on to the normals and then to the edges' cross products, while any lane is under @limit. */
MT_INLINE MtLanes
mt_pairs_separate (const MtPairs *pairs, MtLanes gap, MtLanes limit)
{
  for (int side = 0; side < 2 && mt_lanes_below (gap, limit); side++)
    gap = mt_pairs_widen (pairs, mt_pairs_normal (pairs, side), gap);

  for (int i = 0; i < 3 && mt_lanes_below (gap, limit); i++)
    for (int k = 0; k < 3; k++)
      gap = mt_pairs_widen (pairs, mt_pairs_across (pairs, i, k), gap);

  return gap;
}
