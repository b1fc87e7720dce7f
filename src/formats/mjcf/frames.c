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

  mt_mjcf_get_quaternion (&frame, quaternion);
  if (mt_vec3_length (frame.origin) > MT_EPSILON)
    mt_export_set_lengths (element, "pos", frame.origin);
  if (!mt_vec3_equal (mt_vec3 (quaternion[1], quaternion[2], quaternion[3]), MT_VEC3_ZERO))
    mt_export_set_numbers (element, "quat", 4, quaternion);
}
