#include "math/screw.h"

#include "base/tolerance.h"

MtVec3
mt_turn_between (const MtTransform *from, const MtTransform *to)
{
  const MtTransform relative = mt_transform_relative (from, to);
  const MtQuaternion q = mt_transform_to_quaternion (&relative);
  const MtVec3 axis = mt_transform_direction (from, mt_vec3 (q.x, q.y, q.z));
  const double sine = mt_vec3_length (axis);

  return mt_vec3_scale (axis, sine > 0 ? 2 * atan2 (sine, q.w) / sine : 0);
}

MtScrew
mt_screw_between (const MtTransform *from, const MtTransform *to)
{
  const MtVec3 turn = mt_turn_between (from, to);
  const MtVec3 shift = mt_vec3_sub (to->origin, from->origin);
  const double angle = mt_vec3_length (turn);

  if (angle < MT_EPSILON)
    return (MtScrew){ from->origin, mt_vec3_normalize (shift), 0, mt_vec3_length (shift) };

  const MtVec3 axis = mt_vec3_scale (turn, 1 / angle);
  const MtVec3 pivot = mt_vec3_step (mt_vec3_mix (from->origin, to->origin, 0.5),
                                     mt_vec3_cross (axis, shift), 0.5 / tan (angle / 2));

  return (MtScrew){ pivot, axis, angle, mt_vec3_dot (shift, axis) };
}

MtTransform
mt_screw_apply (const MtScrew *screw, const MtTransform *frame, double share)
{
  MtTransform moved = mt_transform_compose (
    mt_transform_rotation_about (screw->pivot, screw->axis, share * screw->angle), *frame);

  moved.origin = mt_vec3_step (moved.origin, screw->axis, share * screw->slide);
  return moved;
}

double
mt_screw_measure (const MtScrew *screw, MtBox box, const MtTransform *frame)
{
  double radius = 0;

  for (int i = 0; i < 8; i++) {
    const MtVec3 corner = mt_transform_point (frame, mt_box_corner (box, i));

    radius = mt_max (
      radius, mt_vec3_length (mt_vec3_cross (mt_vec3_sub (corner, screw->pivot), screw->axis)));
  }

  return hypot (radius * screw->angle, screw->slide);
}
