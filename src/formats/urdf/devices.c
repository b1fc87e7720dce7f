/* The sensors and the controllers that a URDF has in other tools' elements. Those elements stay
 * kept, and an export changes in them only what differs. */
#include "formats/urdf/elements.h"
#include "formats/urdf/writing.h"

#include "base/text.h"
#include "formats/sdf/sensor.h"
#include "formats/sdf/values.h"
#include "model/draft.h"
#include "model/foreign.h"
#include "model/rules.h"

/* A force sensor is on a joint, and any other on a link. */
static void
read_sensor (const MtXmlReading *reading, const xmlNode *element, const char *subject)
{
  g_auto (MtSensor) sensor = { 0 };

  if (!mt_sdf_read_sensor (element, &sensor))
    return;

  const MtPart *part = (sensor.type == MT_SENSOR_FORCE ? mt_scene_find_joint : mt_scene_find_part) (
    reading->draft, subject, NULL);

  if (part && !mt_part_find_sensor (part, sensor.name) &&
      mt_rules_check_sensor (part, &sensor, NULL))
    mt_part_put_sensor (mt_draft_edit_part (reading->draft, part->id), &sensor, NULL);
}

static const char *const interfaces[] = { "position", "velocity", "effort", NULL };

/* The name of the joint that an element of ros2_control is about, or NULL. */
static const char *
get_controlled (const xmlNode *element)
{
  return mt_xml_is (element, "joint") && mt_xml_is (element->parent, "ros2_control")
           ? mt_xml_get (element, "name")
           : NULL;
}

/* Of several interfaces, the one that holds a pose best. */
static MtControl
find_control (const xmlNode *element)
{
  MtControl control = MT_CONTROL_NONE;

  for (const xmlNode *child = element->children; child; child = child->next) {
    const char *name = mt_xml_is (child, "command_interface") ? mt_xml_get (child, "name") : NULL;
    const int index = name ? mt_text_index (interfaces, name) : -1;

    if (name)
      control =
        MIN (control, index >= 0 ? (MtControl) (MT_CONTROL_POSITION + index) : MT_CONTROL_EFFORT);
  }

  return control;
}

static void
read_control (const MtXmlReading *reading, const xmlNode *element, const char *subject)
{
  const MtPart *part = mt_scene_find_joint (reading->draft, subject, NULL);

  if (part && mt_part_is_driven (part) && !part->joint.compound_name)
    mt_draft_edit_part (reading->draft, part->id)->joint.control = find_control (element);
}

void
mt_urdf_read_devices (const MtXmlReading *reading, xmlNode *root)
{
  for (xmlNode *element = xmlFirstElementChild (root); element;
       element = mt_xml_next_element (element)) {
    const char *link = mt_xml_is (element, "sensor") && mt_xml_is (element->parent, "gazebo")
                         ? mt_xml_get (element->parent, "reference")
                         : NULL;
    const char *joint = get_controlled (element);

    if (link)
      read_sensor (reading, element, link);
    if (joint)
      read_control (reading, element, joint);
  }
}

/* Gazebo would melt a fixed joint away, and its sensor with it. */
static xmlNode *
add_sensor (const MtUrdfWriter *writer, const MtExportBody *body, const MtSensor *sensor)
{
  const gboolean is_on_joint = sensor->type == MT_SENSOR_FORCE && body->joint_name;
  xmlNode *gazebo = mt_xml_add_child (writer->kept, "gazebo");

  mt_xml_set (gazebo, "reference", is_on_joint ? body->joint_name : body->name, NULL);
  if (is_on_joint && !mt_part_moves (body->part))
    mt_sdf_set_text (gazebo, "preserveFixedJoint", "true");
  return mt_xml_add_child (gazebo, "sensor");
}

void
mt_urdf_add_sensors (const MtUrdfWriter *writer)
{
  const MtExportModel *robot = writer->robot;

  for (const MtExportBody *body = robot->bodies; body < robot->bodies + robot->n_bodies; body++) {
    for (guint i = 0; i < mt_part_count_sensors (body->part); i++) {
      const MtSensor *sensor = mt_part_get_sensor (body->part, i);
      xmlNode *kept =
        mt_foreign_find_sensor (writer->kept, body->name, body->joint_name, sensor->name);

      mt_sdf_write_sensor (kept ? kept : add_sensor (writer, body, sensor), sensor);
    }
  }
}

static void
command (xmlNode *element, MtControl control)
{
  const char *wanted = control < MT_CONTROL_NONE ? interfaces[control - MT_CONTROL_POSITION] : NULL;

  for (xmlNode *child = xmlFirstElementChild (element), *next; child; child = next) {
    next = xmlNextElementSibling (child);
    if (mt_xml_is (child, "command_interface") &&
        g_strcmp0 (mt_xml_get (child, "name"), wanted) != 0)
      mt_xml_remove (child);
  }

  if (wanted && !mt_xml_find_child (element, "command_interface"))
    mt_xml_set (mt_xml_add_child (element, "command_interface"), "name", wanted, NULL);
}

void
mt_urdf_update_controls (const MtUrdfWriter *writer)
{
  for (xmlNode *element = writer->kept; element; element = mt_xml_next_element (element)) {
    const char *name = get_controlled (element);
    const MtPart *part = name ? mt_scene_find_joint (writer->robot->scene, name, NULL) : NULL;

    if (part && part->joint.control != MT_CONTROL_AUTO && !part->joint.compound_name &&
        part->joint.control != find_control (element))
      command (element, part->joint.control);
  }
}
