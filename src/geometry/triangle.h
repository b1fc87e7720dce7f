/* One triangle, counter-clockwise seen from outside. */
#pragma once

#include "math/box.h"

typedef struct {
  MtVec3 corners[3];
} MtTriangle;

/* From corner @index to the next. */
static inline MtVec3
mt_triangle_edge (const MtTriangle *t, int index)
{
  return mt_vec3_sub (t->corners[(index + 1) % 3], t->corners[index]);
}

/* LM × MN: the outward normal, as long as twice the area. */
static inline MtVec3
mt_triangle_cross (const MtTriangle *t)
{
  return mt_vec3_cross (mt_triangle_edge (t, 0), mt_triangle_edge (t, 1));
}

/* Zero for a triangle with no area. */
static inline MtVec3
mt_triangle_normal (const MtTriangle *t)
{
  return mt_vec3_normalize (mt_triangle_cross (t));
}

static inline double
mt_triangle_area (const MtTriangle *t)
{
  return mt_vec3_length (mt_triangle_cross (t)) / 2;
}

static inline MtVec3
mt_triangle_centre (const MtTriangle *t)
{
  return mt_vec3_scale (mt_vec3_add (mt_vec3_add (t->corners[0], t->corners[1]), t->corners[2]),
                        1.0 / 3);
}

static inline MtBox
mt_triangle_bounds (const MtTriangle *t)
{
  return mt_box_include (mt_box_include ((MtBox){ t->corners[0], t->corners[0] }, t->corners[1]),
                         t->corners[2]);
}

static inline MtSpan
mt_triangle_project (const MtTriangle *t, MtVec3 axis)
{
  MtSpan span = MT_SPAN_EMPTY;

  for (int i = 0; i < 3; i++)
    span = mt_span_include (span, mt_vec3_dot (t->corners[i], axis));

  return span;
}

static inline MtTriangle
mt_triangle_transform (const MtTriangle *t, const MtTransform *by)
{
  return (MtTriangle){ { mt_transform_point (by, t->corners[0]),
                         mt_transform_point (by, t->corners[1]),
                         mt_transform_point (by, t->corners[2]) } };
}
