#include "formats/mjcf/frames.h"

#include "base/tolerance.h"
#include "formats/export/export-model.h"

void
mt_mjcf_get_quaternion (const MtTransform *frame, double *numbers)
{
  const MtQuaternion q = mt_transform_to_quaternion (frame);
  const double ordered[] = { q.w, q.x, q.y, q.z };

  for (int i = 0; i < 4; i++)
    numbers[i] = fabs (ordered[i]) < 1e-15 ? 0 : ordered[i];
}

void
mt_mjcf_set_frame (xmlNode *element, MtTransform frame)
{
  double quaternion[4];

  mt_xml_unset (element, "pos");
  mt_xml_unset (element, "quat");
  mt_mjcf_get_quaternion (&frame, quaternion);
  if (mt_vec3_length (frame.origin) > MT_EPSILON)
    mt_export_set_lengths (element, "pos", frame.origin);
  if (!mt_vec3_equal (mt_vec3 (quaternion[1], quaternion[2], quaternion[3]), MT_VEC3_ZERO))
    mt_export_set_numbers (element, "quat", 4, quaternion);
}

MtTransform
mt_mjcf_rotation_from_quaternion (const double *numbers)
{
  return mt_transform_from_quaternion (
    (MtQuaternion){ numbers[1], numbers[2], numbers[3], numbers[0] });
}

MtTransform
mt_mjcf_get_frame (const xmlNode *element)
{
  double quaternion[] = { 1, 0, 0, 0 };
  MtVec3 at = MT_VEC3_ZERO;

  mt_xml_read_numbers (element, "quat", 4, quaternion, NULL);
  mt_xml_read_vec3 (element, "pos", &at, NULL);

  MtTransform frame = mt_mjcf_rotation_from_quaternion (quaternion);

  frame.origin = mt_vec3_scale (at, MT_METRE);
  return frame;
}

MtTransform
mt_mjcf_turn_z_to (MtVec3 direction)
{
  const MtVec3 unit = mt_vec3_normalize (direction);
  const MtVec3 axis = mt_vec3_cross (mt_vec3_unit (MT_AXIS_Z), unit);
  const double sine = mt_vec3_length (axis);

  return mt_transform_rotation (sine < 1e-10 ? mt_vec3_unit (MT_AXIS_X) : axis,
                                atan2 (sine, unit.z));
}

void
mt_mjcf_get_ball_turn (const MtScene *scene, MtPartId id, double *numbers)
{
  double angles[3];

  for (int i = 0; i < 3; i++) {
    angles[i] = mt_scene_get_value (scene, id);
    id = mt_scene_get_part (scene, id)->joint.parent;
  }

  const MtTransform turn =
    mt_transform_from_angles (MT_VEC3_ZERO, mt_vec3 (angles[0], angles[1], angles[2]));

  mt_mjcf_get_quaternion (&turn, numbers);
}
