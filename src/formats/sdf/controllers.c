/* The systems of Gazebo that hold a model's joints and take commands for them. */
#include "formats/export/drive.h"
#include "formats/export/servo.h"
#include "formats/sdf/values.h"
#include "formats/sdf/writer.h"
#include "formats/sdf/writing.h"
#include "kinematics/planning-groups.h"

/* In radians and in metres: how far a servo may run past its goal. */
#define OVERTURN 0.01
#define OVERRUN 0.001

xmlNode *
mt_sdf_add_system (xmlNode *parent, const char *library, const char *name)
{
  g_autofree char *file = g_strconcat ("gz-sim-", library, "-system", NULL);
  g_autofree char *class = g_strconcat ("gz::sim::systems::", name, NULL);
  xmlNode *plugin = mt_xml_add_named (parent, "plugin", class);

  mt_xml_set (plugin, "filename", file, NULL);
  return plugin;
}

/* Those for Gazebo Classic or for ROS would not load. Returns whether any drives joints. */
static gboolean
add_kept_plugins (const MtSdfWriter *writer)
{
  gboolean drives = FALSE;

  for (xmlNode *element = writer->kept; element; element = mt_xml_next_element (element)) {
    const char *name = mt_xml_is (element, "plugin") && mt_xml_is (element->parent, "gazebo") &&
                           !mt_xml_get (element->parent, "reference")
                         ? mt_xml_get (element, "name")
                         : NULL;

    if (name && g_regex_match_simple ("^(gz::sim|ignition::gazebo)::", name, G_REGEX_RAW, 0)) {
      xmlAddChild (writer->model, xmlDocCopyNode (element, writer->model->doc, 1));
      drives |= g_regex_match_simple ("Control|Drive|Steering", name, G_REGEX_RAW, 0);
    }
  }

  return drives;
}

static void
add_drive (const MtSdfWriter *writer, const MtDifferentialDrive *drive)
{
  xmlNode *plugin = mt_sdf_add_system (writer->model, "diff-drive", "DiffDrive");

  for (int side = 0; side < 2; side++)
    for (guint i = 0; i < drive->wheels[side]->len; i++)
      mt_xml_set_content (mt_xml_add_child (plugin, side == 0 ? "left_joint" : "right_joint"),
                          ((const MtExportBody *) drive->wheels[side]->pdata[i])->joint_name);

  mt_sdf_set_number (plugin, "wheel_separation", drive->track);
  mt_sdf_set_number (plugin, "wheel_radius", drive->radius * drive->senses[0]);
}

static const MtServo *
get_servo (const MtSdfWriter *writer, const MtExportBody *body)
{
  return &writer->servos[writer->robot->tree->seats[body->part->id].link];
}

double
mt_sdf_get_effort (const MtSdfWriter *writer, const MtExportBody *body)
{
  return body->part->joint.effort > 0 ? body->part->joint.effort : get_servo (writer, body)->effort;
}

/* Gazebo's servo brakes only at its goal. From a greater speed it would swing about that. */
static double
find_speed (const MtSdfWriter *writer, const MtExportBody *body)
{
  const MtJoint *joint = &body->part->joint;
  const double braking = mt_sdf_get_effort (writer, body) / get_servo (writer, body)->inertia;

  return mt_min (mt_servo_get_speed (joint),
                 sqrt (2 * braking * (joint->type == MT_JOINT_PRISMATIC ? OVERRUN : OVERTURN)));
}

/* A servo that is told a velocity needs no gains, and is held to the joint's effort. */
static void
add_controller (const MtSdfWriter *writer, const MtExportBody *body)
{
  const MtScene *scene = writer->robot->scene;
  const MtJoint *joint = &body->part->joint;
  xmlNode *plugin;

  if (body->control == MT_CONTROL_POSITION)
    plugin =
      mt_sdf_add_system (writer->model, "joint-position-controller", "JointPositionController");
  else if (body->control == MT_CONTROL_VELOCITY)
    plugin = mt_sdf_add_system (writer->model, "joint-controller", "JointController");
  else
    plugin = mt_sdf_add_system (writer->model, "apply-joint-force", "ApplyJointForce");

  mt_sdf_set_text (plugin, "joint_name", body->joint_name);
  if (body->control != MT_CONTROL_POSITION)
    return;

  mt_sdf_set_text (plugin, "use_velocity_commands", "true");
  mt_sdf_set_number (plugin, "cmd_max", find_speed (writer, body));
  mt_sdf_set_number (
    plugin, "initial_position",
    (mt_scene_get_value (scene, body->part->id) - mt_sdf_get_written_value (scene, body->part)) *
      mt_joint_si_unit (joint));
}

/* Gazebo's own drive has one sense for both sides. */
void
mt_sdf_add_controllers (const MtSdfWriter *writer)
{
  const MtExportModel *robot = writer->robot;
  g_auto (MtDifferentialDrive) drive = mt_differential_drive_measure (robot);

  if (add_kept_plugins (writer) || robot->tree->n_variables == 0)
    return;

  drive.base = drive.senses[0] == drive.senses[1] ? drive.base : NULL;
  if (drive.base)
    add_drive (writer, &drive);

  for (const MtExportBody *body = robot->bodies; body < robot->bodies + robot->n_bodies; body++)
    if (mt_scene_has_motor (robot->scene, body->part) && !mt_differential_drive_has (&drive, body))
      add_controller (writer, body);

  mt_sdf_add_system (writer->model, "joint-state-publisher", "JointStatePublisher");
}
