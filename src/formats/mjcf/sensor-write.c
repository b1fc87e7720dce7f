/* The sensors of an export; see sensors.h. */
#include "formats/mjcf/sections.h"

#include "formats/mjcf/frames.h"
#include "formats/mjcf/sensors.h"
#include "formats/mjcf/writer.h"
#include "model/property.h"

static void
add_figures (const MtMjcfWriter *writer, const MtSensor *sensor, const char *name)
{
  xmlNode *numeric = mt_mjcf_add_to_section (writer, "custom", "numeric");
  g_autofree char *key = g_strconcat (name, MT_MJCF_FIGURES, NULL);
  double figures[MT_MJCF_MOST_NUMBERS] = { sensor->type };
  int count = 1;

  MT_EACH_PROPERTY (property, MT_OWNER_SENSOR)
    figures[count++] = mt_property_get (property, sensor).x;

  mt_xml_set (numeric, "name", key, NULL);
  mt_export_set_numbers (numeric, "data", count, figures);
}

static xmlNode *
add_reading (const MtMjcfWriter *writer, const char *tag, const char *site, const char *suffix)
{
  xmlNode *element = mt_mjcf_add_to_section (writer, "sensor", tag);
  g_autofree char *name = g_strconcat (site, suffix, NULL);

  mt_xml_set (element, "name", name, NULL);
  mt_xml_set (element, "site", site, NULL);
  return element;
}

static gboolean
has_kept_reading (const MtMjcfWriter *writer, const char *site, const char *tags)
{
  g_autoptr (GPtrArray) kept = mt_mjcf_list_section (writer->kept, "sensor");

  for (guint i = 0; i < kept->len; i++)
    if (mt_mjcf_is_one_of (kept->pdata[i], tags) && mt_mjcf_says (kept->pdata[i], "site", site))
      return TRUE;

  return FALSE;
}

static void
add_rays (const MtMjcfWriter *writer, xmlNode *body, const MtSensor *lidar, const char *name)
{
  MtSensor thinned = *lidar;

  thinned.width = MIN (lidar->width, MT_MJCF_MOST_RAYS);
  thinned.height = 1;
  for (guint i = 0; i < thinned.width; i++) {
    g_autofree char *ray = g_strdup_printf ("%s" MT_MJCF_RAY "%u", name, i);
    xmlNode *site = mt_xml_add_child (body, "site");

    mt_xml_set (site, "name", ray, NULL);
    mt_xml_set (site, "group", "4", NULL);
    mt_mjcf_set_frame (
      site, mt_transform_compose (mt_placement_to_frame (lidar->placement),
                                  mt_mjcf_turn_z_to (mt_sensor_get_ray (&thinned, i, 0))));
    mt_export_set_number (add_reading (writer, "rangefinder", ray, ""), "cutoff",
                          lidar->far / MT_METRE);
  }
}

static void
add_sensor (const MtMjcfWriter *writer, xmlNode *body, const MtSensor *sensor)
{
  const gboolean is_camera = mt_sensor_is_camera (sensor);
  const char *name =
    mt_mjcf_take_name (is_camera ? writer->camera_names : writer->site_names, sensor->name);
  const MtTransform frame = mt_placement_to_frame (sensor->placement);
  xmlNode *element = mt_xml_add_child (body, is_camera ? "camera" : "site");

  mt_xml_set (element, "name", name, NULL);
  mt_mjcf_set_frame (element, is_camera ? mt_transform_compose (frame, MT_MJCF_CAMERA) : frame);
  mt_mjcf_restore (writer, element, sensor->mjcf);
  add_figures (writer, sensor, name);

  if (is_camera) {
    mt_export_set_limit (element, "fovy", mt_sensor_get_vertical_fov (sensor));
    if (mt_xml_get (element, "resolution"))
      mt_export_set_numbers (element, "resolution", 2,
                             (const double[]){ sensor->width, sensor->height });
  } else if (sensor->type == MT_SENSOR_LIDAR) {
    add_rays (writer, body, sensor, name);
  } else if (sensor->type == MT_SENSOR_IMU &&
             !has_kept_reading (writer, name, "accelerometer gyro")) {
    add_reading (writer, "accelerometer", name, "_accelerometer");
    add_reading (writer, "gyro", name, "_gyro");
  } else if (sensor->type == MT_SENSOR_FORCE && !has_kept_reading (writer, name, "force torque")) {
    add_reading (writer, "force", name, "_force");
    add_reading (writer, "torque", name, "_torque");
  }
}

void
mt_mjcf_add_sensors (const MtMjcfWriter *writer, xmlNode *element, const MtPart *part)
{
  for (guint i = 0; i < mt_part_count_sensors (part) && !writer->is_simulated; i++)
    add_sensor (writer, element, mt_part_get_sensor (part, i));
}
