/* The two eyes of a stereo camera. Their lines of sight are parallel, and their frusta are
 * off-axis: both look through one window at the camera's target, which so appears at the screen. */
#pragma once

#include "render/camera.h"

/* By MtStereo; NULL-terminated. */
extern const char *const mt_stereo_names[];

typedef enum {
  MT_EYE_LEFT,
  MT_EYE_RIGHT,
} MtEye;

/* How many views of the camera's size stand in its picture. */
static inline int
mt_stereo_count_views (const MtCamera *camera)
{
  return camera->stereo == MT_STEREO_SIDE_BY_SIDE ? 2 : 1;
}

/* The camera's own or, if that is 0, one that suits what is in @bounds. */
double mt_stereo_get_eye_distance (const MtCamera *camera, MtBox bounds);

MtCamera mt_stereo_get_eye (const MtCamera *camera, MtEye eye, double eye_distance);
