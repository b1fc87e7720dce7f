#include "formats/sdf/sensor.h"

#include "base/limits.h"
#include "base/tolerance.h"
#include "formats/sdf/values.h"
#include "formats/xml/attributes.h"
#include "geometry/mass.h"

/* The first of each type is the one that is written. */
static const struct {
  const char *name;
  MtSensorType type;
} types[] = { { "camera", MT_SENSOR_CAMERA },     { "depth_camera", MT_SENSOR_DEPTH },
              { "depth", MT_SENSOR_DEPTH },       { "rgbd_camera", MT_SENSOR_DEPTH },
              { "rgbd", MT_SENSOR_DEPTH },        { "gpu_lidar", MT_SENSOR_LIDAR },
              { "lidar", MT_SENSOR_LIDAR },       { "gpu_ray", MT_SENSOR_LIDAR },
              { "ray", MT_SENSOR_LIDAR },         { "imu", MT_SENSOR_IMU },
              { "force_torque", MT_SENSOR_FORCE } };

/* @usual is SDF's own default. */
static double
get (const xmlNode *element, const char *path, double usual)
{
  double value = usual;

  return mt_sdf_read_numbers (element, path, 1, &value, NULL)
           ? CLAMP (value, -MT_MAX_MAGNITUDE / MT_METRE, MT_MAX_MAGNITUDE / MT_METRE)
           : usual;
}

static guint
get_count (const xmlNode *element, const char *path, double usual)
{
  return (guint) CLAMP (get (element, path, usual), 1, MT_MAX_SENSOR_SIDE);
}

static const char *
get_lidar_tag (const xmlNode *element)
{
  return mt_xml_find_child (element, "ray") ? "ray" : "lidar";
}

/* A sweep to one side becomes a turn of the sensor. One that lacks only the gap between two rays is
 * a full circle. */
static void
read_lidar (const xmlNode *lidar, MtSensor *sensor, MtTransform *frame)
{
  const MtSpan sweep = { get (lidar, "scan/horizontal/min_angle", 0),
                         get (lidar, "scan/horizontal/max_angle", 0) };

  sensor->width = get_count (lidar, "scan/horizontal/samples", 640);
  sensor->height = get_count (lidar, "scan/vertical/samples", 1);
  sensor->fov = mt_degrees (fabs (sweep.to - sweep.from));
  sensor->vertical_fov = mt_degrees (
    fabs (get (lidar, "scan/vertical/max_angle", 0) - get (lidar, "scan/vertical/min_angle", 0)));
  sensor->near = MT_METRE * get (lidar, "range/min", 0);
  sensor->far = MT_METRE * get (lidar, "range/max", 0);

  if (sensor->width > 8 && sensor->fov * sensor->width / (sensor->width - 1) > 359.9)
    sensor->fov = 360;
  else
    *frame = mt_transform_compose (
      *frame, mt_transform_rotation (mt_vec3_unit (MT_AXIS_Z), mt_span_middle (sweep)));
}

gboolean
mt_sdf_read_sensor (const xmlNode *element, MtSensor *sensor)
{
  g_autoptr (GRefString) name = mt_xml_read_text (element, "name");
  MtTransform frame;
  gsize row = 0;

  while (row < G_N_ELEMENTS (types) &&
         g_strcmp0 (types[row].name, mt_xml_get (element, "type")) != 0)
    row++;
  if (!name || row == G_N_ELEMENTS (types) ||
      mt_xml_get (mt_xml_find_child (element, "pose"), "relative_to") ||
      !mt_sdf_read_pose (element, &frame, NULL))
    return FALSE;

  *sensor = mt_sensor_new (name, types[row].type);
  sensor->rate = get (element, "update_rate", 0);
  if (mt_sensor_is_camera (sensor)) {
    sensor->fov = mt_degrees (get (element, "camera/horizontal_fov", 1.047));
    sensor->width = get_count (element, "camera/image/width", 320);
    sensor->height = get_count (element, "camera/image/height", 240);
    sensor->near = MT_METRE * get (element, "camera/clip/near", 0.1);
    sensor->far = MT_METRE * get (element, "camera/clip/far", 100);
  } else if (sensor->type == MT_SENSOR_LIDAR) {
    read_lidar (mt_xml_find_child (element, get_lidar_tag (element)), sensor, &frame);
  }

  sensor->placement = mt_placement_from_frame (frame);
  return TRUE;
}

/* @was is NAN if nothing is there yet. */
static void
set (xmlNode *element, const char *path, double value, double was, double unit)
{
  if (!(fabs (value - was) <= 1e-9 * fabs (value)))
    mt_sdf_set_number (element, path, value * unit);
}

static void
set_fan (xmlNode *scan, const char *direction, double degrees, guint count)
{
  xmlNode *fan = mt_xml_find_or_add_child (scan, direction);
  const double last = degrees < 360 ? degrees / 2 : 180 - 360.0 / count;

  set (fan, "samples", count, NAN, 1);
  set (fan, "min_angle", -degrees / 2, NAN, mt_radians (1));
  set (fan, "max_angle", last, NAN, mt_radians (1));
}

static void
write_lidar (xmlNode *element, const MtSensor *sensor, const MtSensor *was, gboolean is_aimed_anew)
{
  xmlNode *lidar = mt_xml_find_or_add_child (element, get_lidar_tag (element));
  xmlNode *scan = mt_xml_find_or_add_child (lidar, "scan");

  if (is_aimed_anew)
    set_fan (scan, "horizontal", sensor->fov, sensor->width);
  if (sensor->height != MAX (was->height, 1) ||
      fabs (sensor->vertical_fov - was->vertical_fov) > MT_SAVED_EPSILON)
    set_fan (scan, "vertical", sensor->vertical_fov, sensor->height);
  set (lidar, "range/min", sensor->near, was->near, 1 / MT_METRE);
  set (lidar, "range/max", sensor->far, was->far, 1 / MT_METRE);
}

static void
begin (xmlNode *element, const MtSensor *sensor)
{
  gsize row = 0;

  while (types[row].type != sensor->type)
    row++;

  mt_xml_set (element, "name", sensor->name, NULL);
  mt_xml_set (element, "type", types[row].name, NULL);
  mt_sdf_set_text (element, "always_on", "true");
}

void
mt_sdf_write_sensor (xmlNode *element, const MtSensor *sensor)
{
  g_auto (MtSensor) was = { 0 };
  const gboolean is_new = !mt_sdf_read_sensor (element, &was) || was.type != sensor->type;
  const MtTransform frames[] = { mt_placement_to_frame (was.placement),
                                 mt_placement_to_frame (sensor->placement) };
  const gboolean is_aimed_anew =
    is_new || !mt_transform_is_near (&frames[0], &frames[1], MT_SAVED_EPSILON) ||
    (sensor->type == MT_SENSOR_LIDAR &&
     (fabs (was.fov - sensor->fov) > MT_SAVED_EPSILON || was.width != sensor->width));

  if (is_new) {
    mt_sensor_clear (&was);
    was = (MtSensor){ .rate = NAN, .fov = NAN, .near = NAN, .far = NAN };
    begin (element, sensor);
  }

  if (is_aimed_anew)
    mt_sdf_set_pose (element, frames[1]);
  set (element, "update_rate", sensor->rate, was.rate, 1);

  if (sensor->type == MT_SENSOR_LIDAR)
    write_lidar (element, sensor, &was, is_aimed_anew);
  if (!mt_sensor_is_camera (sensor))
    return;

  set (element, "camera/horizontal_fov", sensor->fov, was.fov, mt_radians (1));
  set (element, "camera/image/width", sensor->width, was.width, 1);
  set (element, "camera/image/height", sensor->height, was.height, 1);
  set (element, "camera/clip/near", sensor->near, was.near, 1 / MT_METRE);
  set (element, "camera/clip/far", sensor->far, was.far, 1 / MT_METRE);
}
