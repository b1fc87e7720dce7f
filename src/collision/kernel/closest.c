/* Finds the closest pair. Beside the boxes' own axes it prunes along the line between the closest
 * points so far, which is nearly the best axis for every pair that could still win. */
#include "collision/kernel/walk.h"

/* How far the middles are apart beyond the shadows' reach, with its sign. */
MT_INLINE MtLanes
excess_of (MtShadows shadows)
{
  return shadows.apart - mt_lanes_min (mt_lanes_max (shadows.apart, -shadows.reach), shadows.reach);
}

MT_INLINE gboolean
any_open (const MtMeshPair *encounter, const MtFacing *facing, MtLanes gap)
{
  return (mt_lanes_below (gap - encounter->noise, mt_lanes_all (encounter->cutoff)) &
          mt_tree_node_used (facing->node)) != 0;
}

MT_INLINE MtLanes
rank_boxes (const MtMeshPair *encounter, const MtFacing *facing)
{
  MtLanes gap =
    mt_shadows_gap (mt_facing_on (facing, mt_lanes3_of_quad (encounter->directions[facing->side])));
  MtLanes3 from_one = mt_lanes3_all (MT_VEC3_ZERO);
  MtLanes3 from_eight = from_one;

  if (!any_open (encounter, facing, gap))
    return gap - encounter->noise;

  for (int i = 0; i < 3; i++) {
    from_one = mt_lanes3_step (from_one, mt_lanes3_of_quad (facing->axes[i]),
                               excess_of (mt_facing_on_one (facing, i)));
    from_eight = mt_lanes3_step (from_eight, facing->node->axes[i],
                                 excess_of (mt_facing_on_eight (facing, i)));
  }

  gap = mt_lanes_max (gap, mt_lanes_sqrt (mt_lanes_max (mt_lanes3_dot (from_one, from_one),
                                                        mt_lanes3_dot (from_eight, from_eight))));

  /* The ways out of the two boxes together point nearly along the shortest line. */
  const MtLanes3 guess = mt_lanes3_step (from_one, from_eight, mt_lanes_all (1));

  gap =
    mt_lanes_max (gap, mt_shadows_gap (mt_facing_on (facing, guess)) / mt_lanes3_length (guess));

  if (any_open (encounter, facing, gap))
    for (int i = 0; i < 3; i++)
      for (int k = 0; k < 3; k++)
        gap = mt_lanes_max (gap, mt_shadows_gap (mt_facing_across (facing, i, k)));

  return gap - encounter->noise;
}

MT_INLINE MtLanes
clamp_share (MtLanes share)
{
  return mt_lanes_min (mt_lanes_max (share, mt_lanes_all (0)), mt_lanes_all (1));
}

/* Roughly the shortest line from an edge of one triangle to an edge of the other. */
MT_INLINE MtLanes3
bridge_edges (const MtPairs *pairs)
{
  MtLanes3 best = mt_lanes3_all (MT_VEC3_ZERO);
  MtLanes least = mt_lanes_all (INFINITY);

  for (int i = 0; i < 3; i++) {
    const MtLanes3 u = pairs->edges[MT_MOVING][i];
    const MtLanes uu = mt_lanes3_dot (u, u) + 1e-18F;

    for (int k = 0; k < 3; k++) {
      const MtLanes3 v = pairs->edges[MT_STILL][k];
      const MtLanes3 apart =
        mt_lanes3_sub (pairs->corners[MT_STILL][k], pairs->corners[MT_MOVING][i]);
      const MtLanes vv = mt_lanes3_dot (v, v) + 1e-18F;
      const MtLanes uv = mt_lanes3_dot (u, v);
      const MtLanes on_u = mt_lanes3_dot (apart, u);
      const MtLanes on_v = mt_lanes3_dot (apart, v);

      const MtLanes on_lines =
        clamp_share ((on_u * vv - on_v * uv) / (uu * vv * 1.000001F - uv * uv));
      const MtLanes t = clamp_share ((on_lines * uv - on_v) / vv);
      const MtLanes s = clamp_share ((t * uv + on_u) / uu);
      const MtLanes3 bridge = mt_lanes3_step (mt_lanes3_step (apart, v, t), u, -s);
      const MtLanes square = mt_lanes3_dot (bridge, bridge);

      best = mt_lanes3_if_below (square, least, bridge, best);
      least = mt_lanes_min (square, least);
    }
  }

  return best;
}

MT_INLINE MtLanes
rank_triangles (const MtMeshPair *encounter, const MtPairs *pairs)
{
  const MtLanes limit = mt_lanes_all (encounter->cutoff + encounter->noise);
  MtLanes gap =
    mt_pairs_widen (pairs, mt_lanes3_of_quad (encounter->directions[MT_STILL]), mt_lanes_all (0));

  for (int side = 0; side < 2 && mt_lanes_below (gap, limit); side++)
    gap = mt_pairs_widen (pairs, mt_pairs_normal (pairs, side), gap);
  if (mt_lanes_below (gap, limit))
    gap = mt_pairs_widen (pairs, bridge_edges (pairs), gap);

  for (int i = 0; i < 3 && mt_lanes_below (gap, limit); i++)
    for (int k = 0; k < 3; k++)
      gap = mt_pairs_widen (pairs, mt_pairs_across (pairs, i, k), gap);

  return gap - encounter->noise;
}

void
mt_search_closest (MtSearch *search)
{
  mt_walk (search, TRUE, rank_boxes, rank_triangles);
}
