/* The cameras and sites of an MJCF that are sensors. */
#include "formats/mjcf/reading.h"

#include "base/number.h"
#include "formats/mjcf/sensors.h"
#include "model/property.h"
#include "model/rules.h"

static const xmlNode *
find_figures (const MtMjcfReading *self, const char *name)
{
  g_autofree char *key = g_strconcat (name, MT_MJCF_FIGURES, NULL);
  const xmlNode *figures = g_hash_table_lookup (self->customs, key);
  const double type = mt_mjcf_get_number (figures, "data", 0, -1);

  return type >= 0 && type <= MT_SENSOR_FORCE ? figures : NULL;
}

static gboolean
is_ray (const MtMjcfReading *self, const char *name)
{
  const char *end = name ? g_strrstr (name, MT_MJCF_RAY) : NULL;
  g_autofree char *lidar = end ? g_strndup (name, (gsize) (end - name)) : NULL;

  return lidar && find_figures (self, lidar);
}

void
mt_mjcf_find_sensors (MtMjcfReading *self)
{
  for (xmlNode *element = self->root, *next; element; element = next) {
    const char *site = mt_xml_get (element, mt_xml_is (element, "site") ? "name" : "site");
    const MtSensorType type =
      mt_mjcf_is_one_of (element, "force torque") ? MT_SENSOR_FORCE : MT_SENSOR_IMU;

    next = mt_xml_next_element (element);
    if (mt_mjcf_is_one_of (element, "site rangefinder") && is_ray (self, site)) {
      next = mt_mjcf_skip (element);
      mt_xml_remove (element);
    } else if (site && mt_mjcf_is_one_of (element, "accelerometer gyro force torque") &&
               !g_hash_table_contains (self->sensed, site)) {
      g_hash_table_insert (self->sensed, g_strdup (site), GUINT_TO_POINTER (type + 1));
    }
  }
}

static void
read_figures (const xmlNode *figures, MtSensor *sensor)
{
  int index = 0;

  MT_EACH_PROPERTY (property, MT_OWNER_SENSOR)
    mt_property_parse (
      property, sensor,
      mt_number_significant (mt_mjcf_get_number (figures, "data", ++index, 0), 15).text, " ");
}

static void
read_camera (const xmlNode *camera, MtSensor *sensor)
{
  sensor->width = (guint) CLAMP (mt_mjcf_get_number (camera, "resolution", 0, sensor->width), 1,
                                 MT_MAX_SENSOR_SIDE);
  sensor->height = (guint) CLAMP (mt_mjcf_get_number (camera, "resolution", 1, sensor->height), 1,
                                  MT_MAX_SENSOR_SIDE);
  sensor->fov =
    mt_degrees (2 * atan (tan (mt_radians (mt_mjcf_get_number (camera, "fovy", 0, 45)) / 2) *
                          sensor->width / sensor->height));
}

/* One that tracks, or stands in the world, is a viewpoint and no part of a robot. */
static gboolean
is_mounted_camera (const xmlNode *element)
{
  return mt_xml_is (element, "camera") &&
         (!mt_xml_get (element, "mode") || mt_mjcf_says (element, "mode", "fixed")) &&
         !mt_xml_is (element->parent, "worldbody") && !mt_xml_get (element, "sensorsize") &&
         !mt_xml_get (element, "orthographic") && !mt_xml_get (element, "projection");
}

gboolean
mt_mjcf_read_sensor (const MtMjcfReading *self, xmlNode *element, MtPart *part)
{
  const char *name =
    mt_mjcf_is_one_of (element, "site camera") ? mt_xml_get (element, "name") : NULL;
  const gboolean is_site = mt_xml_is (element, "site");
  const xmlNode *figures = name ? find_figures (self, name) : NULL;
  const guint sensed =
    name && is_site ? GPOINTER_TO_UINT (g_hash_table_lookup (self->sensed, name)) : 0;

  if (!name || mt_part_find_sensor (part, name) ||
      !(figures || sensed || is_mounted_camera (element)))
    return FALSE;

  g_auto (MtSensor) sensor = mt_sensor_new (
    name,
    (MtSensorType) mt_mjcf_get_number (figures, "data", 0, sensed ? sensed - 1 : MT_SENSOR_CAMERA));
  const MtTransform frame = mt_mjcf_get_frame (element);

  sensor.placement = mt_placement_from_frame (
    is_site ? frame : mt_transform_compose (frame, mt_transform_invert (MT_MJCF_CAMERA)));
  if (figures)
    read_figures (figures, &sensor);
  else if (!is_site)
    read_camera (element, &sensor);
  if (is_site == mt_sensor_is_camera (&sensor) || !mt_rules_check_sensor (part, &sensor, NULL) ||
      mt_part_count_sensors (part) >= MT_MAX_SENSORS)
    return FALSE;

  g_autofree char *key = g_strconcat (name, MT_MJCF_FIGURES, NULL);

  if (figures) {
    g_hash_table_remove (self->customs, key);
    mt_xml_remove ((xmlNode *) figures);
  }

  mt_mjcf_keep (element, "name pos quat fovy", &sensor.mjcf);
  return mt_part_put_sensor (part, &sensor, NULL);
}
