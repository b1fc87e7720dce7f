/* Eight floats at a time. This is the only file that knows about vector instructions.
 *
 * Each operation is one IEEE operation in each lane, with no fused multiply-add and no estimate of
 * a reciprocal, so that every path computes the same bits. Where an operand is NaN, the minimum and
 * the maximum are the second one: a new bound goes first, and is dropped if it has overflowed. */
#pragma once

#include "math/vec3.h"

#ifdef __AVX2__
#include <immintrin.h>
#endif

#define MT_LANES 8
#define MT_INLINE static inline __attribute__ ((always_inline))

typedef float MtLanes __attribute__ ((vector_size (32), aligned (32)));
typedef float MtQuad __attribute__ ((vector_size (16)));

/* A bit for each lane. */
typedef guint MtLaneSet;

typedef struct {
  MtLanes x, y, z;
} MtLanes3;

#ifdef __AVX2__
#define MT_LANEWISE(intrinsic, expression) return intrinsic
#else
#define MT_LANEWISE(intrinsic, expression)                                                         \
  MtLanes result;                                                                                  \
  for (int i = 0; i < MT_LANES; i++)                                                               \
    result[i] = expression;                                                                        \
  return result
#endif

/* NOLINTBEGIN(portability-simd-intrinsics): each has its portable twin beside it. */

MT_INLINE MtLanes
mt_lanes_min (MtLanes a, MtLanes b)
{
  MT_LANEWISE (_mm256_min_ps (a, b), a[i] < b[i] ? a[i] : b[i]);
}

MT_INLINE MtLanes
mt_lanes_max (MtLanes a, MtLanes b)
{
  MT_LANEWISE (_mm256_max_ps (a, b), a[i] > b[i] ? a[i] : b[i]);
}

MT_INLINE MtLanes
mt_lanes_abs (MtLanes a)
{
  MT_LANEWISE (_mm256_andnot_ps (_mm256_set1_ps (-0.0F), a), fabsf (a[i]));
}

MT_INLINE MtLanes
mt_lanes_sqrt (MtLanes a)
{
  MT_LANEWISE (_mm256_sqrt_ps (a), sqrtf (a[i]));
}

/* @yes where @a < @b, and @no elsewhere. */
MT_INLINE MtLanes
mt_lanes_if_below (MtLanes a, MtLanes b, MtLanes yes, MtLanes no)
{
  MT_LANEWISE (_mm256_blendv_ps (no, yes, _mm256_cmp_ps (a, b, _CMP_LT_OQ)),
               a[i] < b[i] ? yes[i] : no[i]);
}

MT_INLINE MtLaneSet
mt_lanes_below (MtLanes a, MtLanes b)
{
#ifdef __AVX2__
  return (MtLaneSet) _mm256_movemask_ps (_mm256_cmp_ps (a, b, _CMP_LT_OQ));
#else
  MtLaneSet set = 0;

  for (int i = 0; i < MT_LANES; i++)
    set |= (MtLaneSet) (a[i] < b[i]) << i;
  return set;
#endif
}

/* NOLINTEND(portability-simd-intrinsics) */

MT_INLINE MtLanes
mt_lanes_all (float v)
{
  return (MtLanes){ v, v, v, v, v, v, v, v };
}

MT_INLINE MtLanes
mt_lanes_join (MtQuad low, MtQuad high)
{
  return __builtin_shufflevector (low, high, 0, 1, 2, 3, 4, 5, 6, 7);
}

MT_INLINE MtQuad
mt_lanes_low (MtLanes a)
{
  return __builtin_shufflevector (a, a, 0, 1, 2, 3);
}

MT_INLINE MtQuad
mt_lanes_high (MtLanes a)
{
  return __builtin_shufflevector (a, a, 4, 5, 6, 7);
}

/* Four times element 2 · @half, then four times the next. */
MT_INLINE MtLanes
mt_lanes_spread (MtQuad quad, int half)
{
  return half ? __builtin_shufflevector (quad, quad, 2, 2, 2, 2, 3, 3, 3, 3)
              : __builtin_shufflevector (quad, quad, 0, 0, 0, 0, 1, 1, 1, 1);
}

/* Removes the first lane of a set that is not empty. */
MT_INLINE int
mt_lanes_take (MtLaneSet *set)
{
  const int lane = __builtin_ctz (*set);

  *set &= *set - 1;
  return lane;
}

/* The same for the lane with the least of @values. */
MT_INLINE int
mt_lanes_take_least (MtLaneSet *set, const MtLanes *values)
{
  MtLaneSet rest = *set;
  int least = mt_lanes_take (&rest);

  while (rest) {
    const int lane = mt_lanes_take (&rest);

    least = (*values)[lane] < (*values)[least] ? lane : least;
  }

  *set &= ~(1U << least);
  return least;
}

/* The first lane that holds the greatest value. */
MT_INLINE int
mt_lanes_find_greatest (MtLanes a)
{
  MtLanes most = mt_lanes_max (a, __builtin_shufflevector (a, a, 4, 5, 6, 7, 0, 1, 2, 3));

  most = mt_lanes_max (most, __builtin_shufflevector (most, most, 2, 3, 0, 1, 6, 7, 4, 5));
  most = mt_lanes_max (most, __builtin_shufflevector (most, most, 1, 0, 3, 2, 5, 4, 7, 6));
  return __builtin_ctz (~mt_lanes_below (a, most));
}

MT_INLINE MtLanes3
mt_lanes3_all (MtVec3 v)
{
  return (MtLanes3){ mt_lanes_all ((float) v.x), mt_lanes_all ((float) v.y),
                     mt_lanes_all ((float) v.z) };
}

MT_INLINE MtVec3
mt_lanes3_get (const MtLanes3 *v, int lane)
{
  return mt_vec3 (v->x[lane], v->y[lane], v->z[lane]);
}

MT_INLINE MtLanes3
mt_lanes3_sub (MtLanes3 a, MtLanes3 b)
{
  return (MtLanes3){ a.x - b.x, a.y - b.y, a.z - b.z };
}

MT_INLINE MtLanes3
mt_lanes3_scale (MtLanes3 v, MtLanes factor)
{
  return (MtLanes3){ v.x * factor, v.y * factor, v.z * factor };
}

/* @from + @amount * @direction. */
MT_INLINE MtLanes3
mt_lanes3_step (MtLanes3 from, MtLanes3 direction, MtLanes amount)
{
  return (MtLanes3){ from.x + direction.x * amount, from.y + direction.y * amount,
                     from.z + direction.z * amount };
}

MT_INLINE MtLanes
mt_lanes3_dot (MtLanes3 a, MtLanes3 b)
{
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

MT_INLINE MtLanes3
mt_lanes3_cross (MtLanes3 a, MtLanes3 b)
{
  return (MtLanes3){ a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x };
}

MT_INLINE MtLanes3
mt_lanes3_if_below (MtLanes a, MtLanes b, MtLanes3 yes, MtLanes3 no)
{
  return (MtLanes3){ mt_lanes_if_below (a, b, yes.x, no.x), mt_lanes_if_below (a, b, yes.y, no.y),
                     mt_lanes_if_below (a, b, yes.z, no.z) };
}

/* Never zero, and never less than the true length. */
MT_INLINE MtLanes
mt_lanes3_length (MtLanes3 v)
{
  return mt_lanes_sqrt (mt_lanes3_dot (v, v) + 1e-36F);
}
