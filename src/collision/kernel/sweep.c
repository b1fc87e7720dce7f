/* Finds the pairs that meet while one body slides. Each separating axis allows an interval of
 * travels, and a pair can meet only within them all, so nothing is stepped. */
#include "collision/kernel/travels.h"
#include "collision/kernel/walk.h"
#include "collision/spans.h"

/* The start is rounded down, and the end up. */
MT_INLINE MtTravels
all_travels (const MtMeshPair *encounter)
{
  return mt_travels_between (encounter->search->start - encounter->noise,
                             encounter->cutoff + encounter->noise);
}

MT_INLINE MtTravels
narrow_for_boxes (MtTravels travels, MtShadows shadows, float margin, MtLanes speed)
{
  return mt_travels_narrow (travels, -shadows.apart - shadows.reach - margin,
                            -shadows.apart + shadows.reach + margin, speed);
}

MT_INLINE MtLanes
rank_travels (const MtMeshPair *encounter, MtTravels travels)
{
  const GArray *covered = encounter->search->covered;
  MtLanes ranks = mt_travels_first (travels);

  /* Long stretches go first, since they cover the most of the others. */
  for (MtLaneSet open = covered ? mt_lanes_below (ranks, mt_lanes_all (INFINITY)) : 0; open;) {
    const int lane = mt_lanes_take (&open);

    ranks[lane] = mt_spans_cover (covered, (MtSpan){ travels.from[lane], travels.to[lane] })
                    ? INFINITY
                    : travels.from[lane] - travels.to[lane];
  }

  return ranks;
}

MT_INLINE MtLanes
rank_boxes (const MtMeshPair *encounter, const MtFacing *facing)
{
  const MtQuad velocity = encounter->directions[facing->side];
  const float margin = (float) encounter->search->margin + encounter->noise;
  MtTravels travels = all_travels (encounter);
  float speeds[3];

  for (int i = 0; i < 3; i++) {
    speeds[i] = mt_quad_dot (facing->axes[i], velocity);
    travels =
      narrow_for_boxes (travels, mt_facing_on_one (facing, i), margin, mt_lanes_all (speeds[i]));
    travels = narrow_for_boxes (travels, mt_facing_on_eight (facing, i), margin,
                                mt_lanes3_dot_quad (&facing->node->axes[i], velocity));
  }

  for (int i = 0; i < 3 && mt_travels_any (travels); i++)
    for (int k = 0; k < 3; k++)
      travels = narrow_for_boxes (travels, mt_facing_across (facing, i, k), margin,
                                  speeds[(i + 2) % 3] * facing->cosines[(i + 1) % 3][k] -
                                    speeds[(i + 1) % 3] * facing->cosines[(i + 2) % 3][k]);

  return rank_travels (encounter, travels);
}

MT_INLINE MtTravels
narrow_for_triangles (MtTravels travels, const MtMeshPair *encounter, const MtPairs *pairs,
                      MtLanes3 axis)
{
  const MtLanes margin =
    ((float) encounter->search->margin + encounter->noise) * mt_lanes3_length (axis) + 1e-18F;
  MtLanes from;
  MtLanes to;

  mt_pairs_shifts (pairs, axis, &from, &to);
  return mt_travels_narrow (travels, from - margin, to + margin,
                            -mt_lanes3_dot_quad (&axis, encounter->directions[MT_STILL]));
}

MT_INLINE MtLanes
rank_triangles (const MtMeshPair *encounter, const MtPairs *pairs)
{
  MtTravels travels = all_travels (encounter);

  for (int side = 0; side < 2; side++)
    travels = narrow_for_triangles (travels, encounter, pairs, mt_pairs_normal (pairs, side));

  for (int i = 0; i < 3 && mt_travels_any (travels); i++)
    for (int k = 0; k < 3; k++)
      travels = narrow_for_triangles (travels, encounter, pairs, mt_pairs_across (pairs, i, k));

  return rank_travels (encounter, travels);
}

void
mt_search_sweep (MtSearch *search)
{
  mt_walk (search, search->covered == NULL, rank_boxes, rank_triangles);
}
