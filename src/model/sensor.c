#include "model/sensor.h"

#include "base/text.h"

const char *const mt_sensor_type_names[] = { "camera", "depth", "lidar", "imu", "force", NULL };

MtSensor
mt_sensor_new (const char *name, MtSensorType type)
{
  static const MtSensor usual[] = {
    [MT_SENSOR_CAMERA] = { .rate = 30,
                           .fov = 70,
                           .width = 640,
                           .height = 480,
                           .near = 20,
                           .far = 100000 },
    [MT_SENSOR_DEPTH] = { .rate = 30,
                          .fov = 87,
                          .width = 640,
                          .height = 480,
                          .near = 100,
                          .far = 10000 },
    [MT_SENSOR_LIDAR] = { .rate = 10,
                          .fov = 360,
                          .width = 360,
                          .height = 1,
                          .near = 100,
                          .far = 12000 },
    [MT_SENSOR_IMU] = { .rate = 100 },
    [MT_SENSOR_FORCE] = { .rate = 100 },
  };
  MtSensor sensor = usual[type];

  sensor.name = g_ref_string_new (name);
  sensor.type = type;
  return sensor;
}

MtSensor
mt_sensor_copy (const MtSensor *sensor)
{
  mt_text_share (sensor->name);
  mt_text_share (sensor->mjcf);
  return *sensor;
}

void
mt_sensor_clear (MtSensor *sensor)
{
  g_clear_pointer (&sensor->name, g_ref_string_release);
  g_clear_pointer (&sensor->mjcf, g_ref_string_release);
}

gboolean
mt_sensor_has_property (const MtSensor *sensor, const char *name)
{
  if (g_str_equal (name, "vertical-fov"))
    return sensor->type == MT_SENSOR_LIDAR;
  return mt_sensor_sees (sensor) || g_str_equal (name, "rate");
}

double
mt_sensor_get_vertical_fov (const MtSensor *sensor)
{
  return mt_sensor_is_camera (sensor) ? mt_degrees (2 * atan (tan (mt_radians (sensor->fov) / 2) *
                                                              sensor->height / sensor->width))
                                      : sensor->vertical_fov;
}

/* The first and the last of a full circle would be the same ray. */
static double
spread (double degrees, guint index, guint count)
{
  const guint gaps = degrees < 360 ? count - 1 : count;

  return count > 1 ? mt_radians (degrees) * ((double) index / gaps - 0.5) : 0;
}

MtVec3
mt_sensor_get_ray (const MtSensor *sensor, guint column, guint row)
{
  const double bearing = spread (sensor->fov, column, sensor->width);
  const double elevation = spread (sensor->vertical_fov, row, sensor->height);

  return mt_vec3 (cos (elevation) * cos (bearing), cos (elevation) * sin (bearing),
                  sin (elevation));
}
