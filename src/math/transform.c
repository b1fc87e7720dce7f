#include "math/transform.h"

#include "base/tolerance.h"

MtTransform
mt_transform_translation (MtVec3 by)
{
  MtTransform t = MT_TRANSFORM_IDENTITY;

  t.origin = by;
  return t;
}

MtTransform
mt_transform_scaling (MtVec3 factors)
{
  return (MtTransform){ .axes = { { factors.x, 0, 0 }, { 0, factors.y, 0 }, { 0, 0, factors.z } } };
}

/* Rodrigues' formula. */
MtTransform
mt_transform_rotation (MtVec3 axis, double angle)
{
  const MtVec3 k = mt_vec3_normalize (axis);
  const double sine = sin (angle);
  const double versine = 1 - cos (angle);
  MtTransform t = MT_TRANSFORM_IDENTITY;

  for (int i = 0; i < 3; i++) {
    const MtVec3 across = mt_vec3_cross (k, t.axes[i]);

    t.axes[i] =
      mt_vec3_step (mt_vec3_step (t.axes[i], across, sine), mt_vec3_cross (k, across), versine);
  }

  return t;
}

MtTransform
mt_transform_rotation_about (MtVec3 pivot, MtVec3 axis, double angle)
{
  MtTransform t = mt_transform_rotation (axis, angle);

  t.origin = mt_vec3_sub (pivot, mt_transform_direction (&t, pivot));
  return t;
}

MtTransform
mt_transform_from_angles (MtVec3 origin, MtVec3 angles)
{
  MtTransform t = MT_TRANSFORM_IDENTITY;

  for (int axis = 0; axis < 3; axis++)
    t = mt_transform_compose (
      mt_transform_rotation (mt_vec3_unit (axis), mt_vec3_get (angles, axis)), t);

  t.origin = origin;
  return t;
}

/* As atan2, but a half turn is always +π. */
static double
angle_of (double sine, double cosine)
{
  const double angle = atan2 (sine, cosine);

  return angle < -G_PI + MT_EPSILON ? G_PI : angle;
}

MtVec3
mt_transform_to_angles (const MtTransform *frame)
{
  const MtVec3 *axes = frame->axes;
  const double level = hypot (axes[0].x, axes[0].y);
  const double x = level > MT_EPSILON ? angle_of (axes[1].z, axes[2].z) : 0;

  /* Taking z from what x leaves over stays exact close to gimbal lock. */
  const MtVec3 side = mt_vec3_step (mt_vec3_scale (axes[1], cos (x)), axes[2], -sin (x));

  return mt_vec3 (x, atan2 (-axes[0].z, level), angle_of (-side.x, side.y));
}

/* Shepperd's method: of four proportional candidates, use the one with the largest component. */
MtTransform
mt_transform_from_quaternion (MtQuaternion q)
{
  const MtVec3 axis = { q.x, q.y, q.z };

  return mt_transform_rotation (axis, 2 * atan2 (mt_vec3_length (axis), q.w));
}

MtQuaternion
mt_transform_to_quaternion (const MtTransform *frame)
{
  const MtVec3 x = frame->axes[0];
  const MtVec3 y = frame->axes[1];
  const MtVec3 z = frame->axes[2];
  const double rows[4][4] = {
    { 1 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y },
    { x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z },
    { x.z + z.x, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x },
    { y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z },
  };
  int best = 0;

  for (int i = 1; i < 4; i++)
    if (rows[i][i] > rows[best][best])
      best = i;

  const double *q = rows[best];
  const double scale = (q[3] < 0 ? -0.5 : 0.5) / sqrt (q[best]);

  return (MtQuaternion){ q[0] * scale, q[1] * scale, q[2] * scale, q[3] * scale };
}

MtTransform
mt_transform_invert (MtTransform frame)
{
  MtTransform t;

  for (int i = 0; i < 3; i++)
    t.axes[i] = mt_transform_local_direction (&frame, mt_vec3_unit (i));
  t.origin = mt_transform_local_point (&frame, MT_VEC3_ZERO);

  return t;
}

MtTransform
mt_transform_straighten (MtTransform frame)
{
  frame.axes[0] = mt_vec3_normalize (frame.axes[0]);
  frame.axes[2] = mt_vec3_normalize (mt_vec3_cross (frame.axes[0], frame.axes[1]));
  frame.axes[1] = mt_vec3_cross (frame.axes[2], frame.axes[0]);
  return frame;
}

double
mt_transform_determinant (const MtTransform *t)
{
  return mt_vec3_dot (t->axes[0], mt_vec3_cross (t->axes[1], t->axes[2]));
}

gboolean
mt_transform_is_near (const MtTransform *a, const MtTransform *b, double tolerance)
{
  for (int i = 0; i < 3; i++)
    if (mt_vec3_distance (a->axes[i], b->axes[i]) > tolerance)
      return FALSE;

  return mt_vec3_distance (a->origin, b->origin) <= tolerance;
}

MtTransform
mt_transform_invert_affine (MtTransform map)
{
  MtTransform rows = { .origin = map.origin };

  /* The cofactors over the determinant are the inverse's rows. */
  for (int i = 0; i < 3; i++)
    rows.axes[i] = mt_vec3_scale (mt_vec3_cross (map.axes[(i + 1) % 3], map.axes[(i + 2) % 3]),
                                  1 / mt_transform_determinant (&map));

  return mt_transform_relative (&rows, &MT_TRANSFORM_IDENTITY);
}

MtTransform
mt_transform_from_normal (MtVec3 origin, MtVec3 normal)
{
  const MtVec3 y = mt_vec3_normalize (
    mt_vec3_cross (normal, mt_vec3_unit (fabs (normal.x) > G_SQRT2 / 2 ? MT_AXIS_Y : MT_AXIS_X)));

  return (MtTransform){ { mt_vec3_cross (y, normal), y, normal }, origin };
}
