/* Axis-aligned boxes, intervals and rays. */
#pragma once

#include "math/transform.h"

typedef struct {
  MtVec3 min, max;
} MtBox;

typedef struct {
  double from, to;
} MtSpan;

typedef struct {
  MtVec3 origin;
  MtVec3 direction; /* A unit vector. */
} MtRay;

#define MT_BOX_EMPTY                                                                               \
  ((MtBox){ { INFINITY, INFINITY, INFINITY }, { -INFINITY, -INFINITY, -INFINITY } })
#define MT_SPAN_ALL ((MtSpan){ -INFINITY, INFINITY })
#define MT_SPAN_EMPTY ((MtSpan){ INFINITY, -INFINITY })

static inline gboolean
mt_box_is_empty (MtBox box)
{
  return box.min.x > box.max.x;
}

static inline MtBox
mt_box_join (MtBox a, MtBox b)
{
  return (MtBox){ mt_vec3_min (a.min, b.min), mt_vec3_max (a.max, b.max) };
}

static inline MtBox
mt_box_include (MtBox box, MtVec3 point)
{
  return mt_box_join (box, (MtBox){ point, point });
}

static inline MtVec3
mt_box_centre (MtBox box)
{
  return mt_vec3_mix (box.min, box.max, 0.5);
}

static inline MtVec3
mt_box_size (MtBox box)
{
  return mt_vec3_sub (box.max, box.min);
}

static inline double
mt_box_diagonal (MtBox box)
{
  return mt_vec3_distance (box.min, box.max);
}

/* @index runs from 0 to 7; its bits choose the far side in x, y and z. */
static inline MtVec3
mt_box_corner (MtBox box, int index)
{
  return mt_vec3 (index & 1 ? box.max.x : box.min.x, index & 2 ? box.max.y : box.min.y,
                  index & 4 ? box.max.z : box.min.z);
}

static inline gboolean
mt_box_holds (MtBox box, MtVec3 p)
{
  return p.x >= box.min.x && p.x <= box.max.x && p.y >= box.min.y && p.y <= box.max.y &&
         p.z >= box.min.z && p.z <= box.max.z;
}

/* The largest gap along any one axis; negative where the boxes overlap. */
static inline double
mt_box_separation (MtBox a, MtBox b)
{
  return mt_vec3_largest (mt_vec3_max (mt_vec3_sub (a.min, b.max), mt_vec3_sub (b.min, a.max)));
}

/* Zero where the boxes meet. */
static inline double
mt_box_gap (MtBox a, MtBox b)
{
  const MtVec3 apart = mt_vec3_max (mt_vec3_sub (a.min, b.max), mt_vec3_sub (b.min, a.max));

  return mt_vec3_length (mt_vec3_max (apart, MT_VEC3_ZERO));
}

/* The box around the mapped @box, which must not be empty. */
static inline MtBox
mt_box_transform (MtBox box, const MtTransform *t)
{
  const MtTransform spread = { .axes = { mt_vec3_abs (t->axes[0]), mt_vec3_abs (t->axes[1]),
                                         mt_vec3_abs (t->axes[2]) } };
  const MtVec3 centre = mt_transform_point (t, mt_box_centre (box));
  const MtVec3 size = mt_transform_direction (&spread, mt_box_size (box));

  return (MtBox){ mt_vec3_step (centre, size, -0.5), mt_vec3_step (centre, size, 0.5) };
}

static inline gboolean
mt_span_is_empty (MtSpan span)
{
  return span.from > span.to;
}

static inline MtSpan
mt_span_include (MtSpan span, double value)
{
  return (MtSpan){ mt_min (span.from, value), mt_max (span.to, value) };
}

static inline double
mt_span_middle (MtSpan span)
{
  return (span.from + span.to) / 2;
}

/* Narrows @times to those t at which t * @speed lies within @reach. */
static inline MtSpan
mt_span_narrow (MtSpan times, MtSpan reach, double speed)
{
  if (speed == 0)
    return reach.from <= 0 && reach.to >= 0 ? times : MT_SPAN_EMPTY;

  const double a = reach.from / speed;
  const double b = reach.to / speed;

  return (MtSpan){ mt_max (times.from, mt_min (a, b)), mt_min (times.to, mt_max (a, b)) };
}

static inline MtBox
mt_box_widen (MtBox box, double margin)
{
  return (MtBox){ mt_vec3_step (box.min, MT_VEC3_ONE, -margin),
                  mt_vec3_step (box.max, MT_VEC3_ONE, margin) };
}
