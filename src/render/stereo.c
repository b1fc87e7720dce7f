#include "render/stereo.h"

/* The photographers' rule: the eyes are apart by this share of the distance to the nearest thing.
 */
#define COMFORTABLE_SHARE (1.0 / 30)

/* From within the bounds, nothing is taken to be nearer than this share of the target's distance.
 */
#define LEAST_NEARNESS 0.25

const char *const mt_stereo_names[] = { "off", "side-by-side", "anaglyph", NULL };

double
mt_stereo_get_eye_distance (const MtCamera *camera, MtBox bounds)
{
  const MtTransform to_eye = mt_transform_invert (mt_camera_frame (camera));
  const double nearest = -mt_box_transform (mt_box_include (bounds, camera->target), &to_eye).max.z;

  return camera->eye_distance > 0
           ? camera->eye_distance
           : COMFORTABLE_SHARE * mt_max (nearest, LEAST_NEARNESS * camera->distance);
}

MtCamera
mt_stereo_get_eye (const MtCamera *camera, MtEye eye, double eye_distance)
{
  const double aside = eye == MT_EYE_LEFT ? -eye_distance / 2 : eye_distance / 2;
  MtCamera own = *camera;

  own.stereo = MT_STEREO_OFF;
  own.target = mt_vec3_step (camera->target, mt_camera_frame (camera).axes[MT_AXIS_X], aside);
  own.sees_grey = camera->stereo == MT_STEREO_ANAGLYPH && eye == MT_EYE_LEFT;
  own.slant = -aside / camera->distance;
  return own;
}
