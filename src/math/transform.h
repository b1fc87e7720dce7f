/* Affine maps. A rigid one is a frame: three unit axes and an origin. */
#pragma once

#include "math/vec3.h"

typedef struct {
  MtVec3 axes[3]; /* The matrix's columns. */
  MtVec3 origin;
} MtTransform;

typedef struct {
  double x, y, z, w;
} MtQuaternion;

#define MT_TRANSFORM_IDENTITY                                                                      \
  ((MtTransform){ { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } }, { 0, 0, 0 } })

static inline MtVec3
mt_transform_direction (const MtTransform *t, MtVec3 v)
{
  return mt_vec3_step (mt_vec3_step (mt_vec3_scale (t->axes[0], v.x), t->axes[1], v.y), t->axes[2],
                       v.z);
}

static inline MtVec3
mt_transform_point (const MtTransform *t, MtVec3 p)
{
  return mt_vec3_add (mt_transform_direction (t, p), t->origin);
}

/* A direction in the rigid frame's own coordinates. */
static inline MtVec3
mt_transform_local_direction (const MtTransform *frame, MtVec3 v)
{
  return mt_vec3 (mt_vec3_dot (frame->axes[0], v), mt_vec3_dot (frame->axes[1], v),
                  mt_vec3_dot (frame->axes[2], v));
}

static inline MtVec3
mt_transform_local_point (const MtTransform *frame, MtVec3 p)
{
  return mt_transform_local_direction (frame, mt_vec3_sub (p, frame->origin));
}

/* @t as seen from the rigid @frame. */
static inline MtTransform
mt_transform_relative (const MtTransform *frame, const MtTransform *t)
{
  return (MtTransform){ { mt_transform_local_direction (frame, t->axes[0]),
                          mt_transform_local_direction (frame, t->axes[1]),
                          mt_transform_local_direction (frame, t->axes[2]) },
                        mt_transform_local_point (frame, t->origin) };
}

MtTransform mt_transform_translation (MtVec3 by);
MtTransform mt_transform_scaling (MtVec3 factors);

/* With the unit @normal as z, and its x as near to x as can be, or else to y. */
MtTransform mt_transform_from_normal (MtVec3 origin, MtVec3 normal);

/* A right-handed turn about @axis, of any length. A zero axis gives the identity. */
MtTransform mt_transform_rotation (MtVec3 axis, double angle);

/* The same turn about a line through @pivot. */
MtTransform mt_transform_rotation_about (MtVec3 pivot, MtVec3 axis, double angle);

/* Rz · Ry · Rx of @angles, then a move to @origin. */
MtTransform mt_transform_from_angles (MtVec3 origin, MtVec3 angles);

/* The angles of a rigid frame: y within ±π/2, the others within ±π, and x zero in gimbal lock. */
MtVec3 mt_transform_to_angles (const MtTransform *frame);

/* Of a rigid frame, with w not negative. */
MtQuaternion mt_transform_to_quaternion (const MtTransform *frame);

/* @q may have any length. Zero gives the identity. */
MtTransform mt_transform_from_quaternion (MtQuaternion q);

/* Applies @inner first. */
static inline MtTransform
mt_transform_compose (MtTransform outer, MtTransform inner)
{
  return (MtTransform){ { mt_transform_direction (&outer, inner.axes[0]),
                          mt_transform_direction (&outer, inner.axes[1]),
                          mt_transform_direction (&outer, inner.axes[2]) },
                        mt_transform_point (&outer, inner.origin) };
}

/* For rigid frames only. */
MtTransform mt_transform_invert (MtTransform frame);

/* For any map that flattens nothing. */
MtTransform mt_transform_invert_affine (MtTransform map);

/* Takes out the rounding that gathers in a rigid frame as many are composed. */
MtTransform mt_transform_straighten (MtTransform frame);

double mt_transform_determinant (const MtTransform *t);

/* Whether no axis and neither origin differ by more than @tolerance. */
gboolean mt_transform_is_near (const MtTransform *a, const MtTransform *b, double tolerance);

/* x, y and z, and then the quaternion's x, y, z and w. */
static inline void
mt_transform_to_numbers (MtTransform frame, double *numbers)
{
  const MtQuaternion q = mt_transform_to_quaternion (&frame);
  const double all[] = { frame.origin.x, frame.origin.y, frame.origin.z, q.x, q.y, q.z, q.w };

  for (gsize i = 0; i < G_N_ELEMENTS (all); i++)
    numbers[i] = all[i];
}
