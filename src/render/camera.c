#include "render/camera.h"

#include "base/limits.h"
#include "base/tolerance.h"

#define CLOSEST 0.05
#define FIT_MARGIN 1.2
#define USUAL_SPREAD 0.27

double
mt_camera_get_spread (const MtCamera *camera)
{
  return camera->spread > 0 ? camera->spread : USUAL_SPREAD;
}

double
mt_camera_get_side_spread (const MtCamera *camera)
{
  return camera->side_spread > 0 ? camera->side_spread
                                 : mt_camera_get_spread (camera) * camera->width / camera->height;
}

MtCamera
mt_camera_default (double width, double height)
{
  return (MtCamera){ .distance = 1500,
                     .yaw = mt_radians (32),
                     .pitch = mt_radians (18),
                     .width = width,
                     .height = height };
}

MtTransform
mt_camera_frame (const MtCamera *camera)
{
  const MtVec3 back = { cos (camera->yaw) * cos (camera->pitch),
                        sin (camera->yaw) * cos (camera->pitch), sin (camera->pitch) };
  const MtVec3 level = { -sin (camera->yaw), cos (camera->yaw), 0 };
  const MtVec3 right = mt_vec3_step (mt_vec3_scale (level, cos (camera->roll)),
                                     mt_vec3_cross (back, level), sin (camera->roll));

  return (MtTransform){ { right, mt_vec3_cross (back, right), back },
                        mt_vec3_step (camera->target, back, camera->distance) };
}

void
mt_camera_set_frame (MtCamera *camera, MtTransform frame)
{
  camera->target = mt_vec3_step (frame.origin, frame.axes[MT_AXIS_Z], -camera->distance);
  camera->roll = 0;
  mt_camera_look_from (camera, frame.axes[MT_AXIS_Z]);

  const MtTransform level = mt_camera_frame (camera);
  const MtVec3 right = mt_transform_local_direction (&level, frame.axes[MT_AXIS_X]);

  camera->roll = atan2 (right.y, right.x);
}

double
mt_camera_pixel_size (const MtCamera *camera, MtVec3 point)
{
  const MtTransform frame = mt_camera_frame (camera);
  const double depth =
    camera->orthographic ? camera->distance : -mt_transform_local_point (&frame, point).z;

  return 2 * mt_camera_get_spread (camera) * mt_max (depth, MT_EPSILON) / camera->height;
}

MtVec3
mt_camera_point_at (const MtCamera *camera, MtPixel pixel)
{
  const MtTransform frame = mt_camera_frame (camera);
  const double size = mt_camera_pixel_size (camera, camera->target);

  return mt_transform_point (&frame,
                             mt_vec3 ((pixel.x - camera->width / 2) * size,
                                      (camera->height / 2 - pixel.y) * size, -camera->distance));
}

MtRay
mt_camera_ray (const MtCamera *camera, MtPixel pixel)
{
  const MtTransform frame = mt_camera_frame (camera);
  const MtVec3 point = mt_camera_point_at (camera, pixel);

  /* An orthographic view also shows what is behind the eye. */
  if (camera->orthographic)
    return (MtRay){ mt_vec3_step (point, frame.axes[2], 1e5 + camera->distance),
                    mt_vec3_scale (frame.axes[2], -1) };

  return (MtRay){ frame.origin, mt_vec3_normalize (mt_vec3_sub (point, frame.origin)) };
}

MtPixel
mt_camera_project (const MtCamera *camera, MtVec3 point)
{
  const MtTransform frame = mt_camera_frame (camera);
  const MtVec3 seen = mt_transform_local_point (&frame, point);
  const double size = mt_camera_pixel_size (camera, point);

  return (MtPixel){ camera->width / 2 + seen.x / size, camera->height / 2 - seen.y / size };
}

void
mt_camera_orbit (MtCamera *camera, MtVec3 pivot, double yaw, double pitch)
{
  const MtTransform before = mt_camera_frame (camera);
  const MtVec3 lever = mt_transform_local_direction (&before, mt_vec3_sub (camera->target, pivot));

  camera->yaw += yaw;
  camera->pitch = mt_min (mt_max (camera->pitch + pitch, -G_PI_2), G_PI_2);

  const MtTransform after = mt_camera_frame (camera);

  camera->target = mt_vec3_add (pivot, mt_transform_direction (&after, lever));
}

void
mt_camera_pan (MtCamera *camera, MtVec3 anchor, double dx, double dy)
{
  const MtTransform frame = mt_camera_frame (camera);

  camera->target =
    mt_vec3_step (camera->target, mt_transform_direction (&frame, mt_vec3 (-dx, dy, 0)),
                  mt_camera_pixel_size (camera, anchor));
}

void
mt_camera_zoom (MtCamera *camera, MtVec3 anchor, double factor)
{
  const double distance = mt_min (mt_max (camera->distance * factor, CLOSEST), MT_MAX_MAGNITUDE);

  camera->target = mt_vec3_mix (anchor, camera->target, distance / camera->distance);
  camera->distance = distance;
}

void
mt_camera_look_from (MtCamera *camera, MtVec3 direction)
{
  const double level = hypot (direction.x, direction.y);

  /* From straight above or below, x runs to the right. */
  camera->yaw = level > MT_EPSILON ? atan2 (direction.y, direction.x) : -G_PI_2;
  camera->pitch = atan2 (direction.z, level);
}

void
mt_camera_fit (MtCamera *camera, const GArray *points)
{
  const MtTransform frame = mt_camera_frame (camera);
  MtBox seen = MT_BOX_EMPTY;

  for (guint i = 0; i < points->len; i++)
    seen =
      mt_box_include (seen, mt_transform_local_point (&frame, g_array_index (points, MtVec3, i)));

  if (mt_box_is_empty (seen))
    return;

  camera->target = mt_transform_point (&frame, mt_box_centre (seen));
  if (mt_box_diagonal (seen) == 0)
    return;

  camera->distance = CLOSEST;
  for (guint i = 0; i < points->len; i++) {
    const MtVec3 point = mt_transform_local_direction (
      &frame, mt_vec3_sub (g_array_index (points, MtVec3, i), camera->target));
    const double reach = mt_max (fabs (point.y), fabs (point.x) * camera->height / camera->width);

    camera->distance =
      mt_max (camera->distance, FIT_MARGIN * reach / mt_camera_get_spread (camera) +
                                  (camera->orthographic ? 0 : point.z));
  }
}
