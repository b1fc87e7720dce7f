/* Sums the moments of simple bodies, up to the second, at a density of 1. */
#pragma once

#include "geometry/mass.h"
#include "geometry/triangle.h"

/* About @origin, which should be near, since rounding grows with the distance. */
typedef struct {
  MtVec3 origin;
  double volume;
  MtVec3 first;
  MtVec3 squares;  /* Of x, y and z. */
  MtVec3 products; /* xy, xz and yz. */
} MtMoments;

static inline void
mt_moments_add_square (MtMoments *sums, MtVec3 r, double weight)
{
  sums->squares = mt_vec3_step (sums->squares, mt_vec3 (r.x * r.x, r.y * r.y, r.z * r.z), weight);
  sums->products = mt_vec3_step (sums->products, mt_vec3 (r.x * r.y, r.x * r.z, r.y * r.z), weight);
}

/* Spreads @volume evenly over a simplex of @order corners: the @count given, and else the origin.
 */
static inline void
mt_moments_add_simplex (MtMoments *sums, const MtVec3 *corners, int count, int order, double volume)
{
  const double weight = volume / (order * (order + 1));
  MtVec3 total = MT_VEC3_ZERO;

  for (int i = 0; i < count; i++) {
    const MtVec3 corner = mt_vec3_sub (corners[i], sums->origin);

    total = mt_vec3_add (total, corner);
    mt_moments_add_square (sums, corner, weight);
  }

  sums->volume += volume;
  sums->first = mt_vec3_step (sums->first, total, volume / order);
  mt_moments_add_square (sums, total, weight);
}

/* A stretch of a line, with a section of @area. */
static inline void
mt_moments_add_span (MtMoments *sums, MtRay ray, MtSpan span, double area)
{
  const MtVec3 ends[] = { mt_vec3_step (ray.origin, ray.direction, span.from),
                          mt_vec3_step (ray.origin, ray.direction, span.to) };

  mt_moments_add_simplex (sums, ends, 2, 2, area * (span.to - span.from));
}

/* A negative volume is taken as positive. */
static inline MtMass
mt_moments_finish (const MtMoments *sums)
{
  if (sums->volume == 0)
    return (MtMass){ .centre = sums->origin };

  const MtVec3 offset = mt_vec3_scale (sums->first, 1 / sums->volume);
  MtMoments central = *sums;

  mt_moments_add_square (&central, offset, -sums->volume);

  const MtVec3 s = central.squares;
  const MtTensor inertia = { { s.y + s.z, s.x + s.z, s.x + s.y },
                             mt_vec3_scale (central.products, -1) };

  return (MtMass){ fabs (sums->volume), mt_vec3_add (sums->origin, offset),
                   mt_tensor_scale (inertia, copysign (1, sums->volume)) };
}
