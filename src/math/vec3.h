/* Points and directions. */
#pragma once

#include <glib.h>
#include <math.h>

typedef struct {
  double x, y, z;
} MtVec3;

typedef enum {
  MT_AXIS_X,
  MT_AXIS_Y,
  MT_AXIS_Z,
} MtAxis;

#define MT_VEC3_ZERO ((MtVec3){ 0, 0, 0 })
#define MT_VEC3_ONE ((MtVec3){ 1, 1, 1 })

static inline double
mt_radians (double degrees)
{
  return degrees * (G_PI / 180);
}

static inline double
mt_degrees (double radians)
{
  return radians * (180 / G_PI);
}

/* Unlike fmin and fmax, these compile to one instruction. They are not meant for NaN. */
static inline double
mt_min (double a, double b)
{
  return a < b ? a : b;
}

static inline double
mt_max (double a, double b)
{
  return a > b ? a : b;
}

static inline MtVec3
mt_vec3 (double x, double y, double z)
{
  return (MtVec3){ x, y, z };
}

static inline MtVec3
mt_vec3_unit (int axis)
{
  return mt_vec3 (axis == MT_AXIS_X, axis == MT_AXIS_Y, axis == MT_AXIS_Z);
}

static inline double
mt_vec3_get (MtVec3 v, int axis)
{
  const double components[] = { v.x, v.y, v.z };

  return components[axis];
}

static inline MtVec3
mt_vec3_add (MtVec3 a, MtVec3 b)
{
  return mt_vec3 (a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline MtVec3
mt_vec3_sub (MtVec3 a, MtVec3 b)
{
  return mt_vec3 (a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline MtVec3
mt_vec3_scale (MtVec3 v, double factor)
{
  return mt_vec3 (v.x * factor, v.y * factor, v.z * factor);
}

/* @from + @amount * @direction. */
static inline MtVec3
mt_vec3_step (MtVec3 from, MtVec3 direction, double amount)
{
  return mt_vec3_add (from, mt_vec3_scale (direction, amount));
}

static inline MtVec3
mt_vec3_mix (MtVec3 a, MtVec3 b, double share)
{
  return mt_vec3_step (a, mt_vec3_sub (b, a), share);
}

static inline MtVec3
mt_vec3_abs (MtVec3 v)
{
  return mt_vec3 (fabs (v.x), fabs (v.y), fabs (v.z));
}

static inline MtVec3
mt_vec3_min (MtVec3 a, MtVec3 b)
{
  return mt_vec3 (mt_min (a.x, b.x), mt_min (a.y, b.y), mt_min (a.z, b.z));
}

static inline MtVec3
mt_vec3_max (MtVec3 a, MtVec3 b)
{
  return mt_vec3 (mt_max (a.x, b.x), mt_max (a.y, b.y), mt_max (a.z, b.z));
}

static inline double
mt_vec3_largest (MtVec3 v)
{
  return mt_max (v.x, mt_max (v.y, v.z));
}

static inline double
mt_vec3_dot (MtVec3 a, MtVec3 b)
{
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline MtVec3
mt_vec3_cross (MtVec3 a, MtVec3 b)
{
  return mt_vec3 (a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline double
mt_vec3_length (MtVec3 v)
{
  return sqrt (mt_vec3_dot (v, v));
}

static inline double
mt_vec3_distance (MtVec3 a, MtVec3 b)
{
  return mt_vec3_length (mt_vec3_sub (a, b));
}

/* The zero vector stays zero. */
static inline MtVec3
mt_vec3_normalize (MtVec3 v)
{
  const double length = mt_vec3_length (v);

  return length > 0 ? mt_vec3_scale (v, 1 / length) : v;
}

/* Some unit vector at right angles to the unit vector @v. */
static inline MtVec3
mt_vec3_perpendicular (MtVec3 v)
{
  return mt_vec3_normalize (
    mt_vec3_cross (v, mt_vec3_unit (fabs (v.x) < 0.7 ? MT_AXIS_X : MT_AXIS_Y)));
}

static inline gboolean
mt_vec3_equal (MtVec3 a, MtVec3 b)
{
  return a.x == b.x && a.y == b.y && a.z == b.z;
}

/* FALSE for NaN. */
static inline gboolean
mt_vec3_is_within (MtVec3 v, double limit)
{
  return fabs (v.x) <= limit && fabs (v.y) <= limit && fabs (v.z) <= limit;
}
