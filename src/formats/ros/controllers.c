/* What ros2_control needs: the system of joints, and the controllers. */
#include "formats/ros/writing.h"

#include "base/number.h"

#define UPDATE_RATE "100"

static const char *const plugins[] = {
  [MT_ROS_TRAJECTORY] = "joint_trajectory_controller/JointTrajectoryController",
  [MT_ROS_GRIPPER] = "parallel_gripper_action_controller/GripperActionController",
  [MT_ROS_VELOCITIES] = "forward_command_controller/ForwardCommandController",
  [MT_ROS_EFFORTS] = "forward_command_controller/ForwardCommandController",
  [MT_ROS_DRIVE] = "diff_drive_controller/DiffDriveController",
};

static const char *const interfaces[] = { [MT_CONTROL_POSITION] = "position",
                                          [MT_CONTROL_VELOCITY] = "velocity",
                                          [MT_CONTROL_EFFORT] = "effort" };

static void
controller_clear (gpointer data)
{
  g_free (((MtRosController *) data)->name);
  g_ptr_array_unref (((MtRosController *) data)->joints);
}

/* Takes @joints. */
static void
add_controller (GArray *controllers, const char *stem, MtRosControllerType type, GPtrArray *joints)
{
  GString *name = g_string_new (stem);

  g_string_append (name, type == MT_ROS_VELOCITIES ? "_velocity" : "");
  g_string_append (name, type == MT_ROS_EFFORTS ? "_effort_controller" : "_controller");
  for (guint i = 0; i < controllers->len; i++)
    if (g_str_equal (g_array_index (controllers, MtRosController, i).name, name->str))
      g_string_append_printf (name, "_%u", controllers->len);

  g_array_append_vals (controllers, &(MtRosController){ g_string_free (name, FALSE), type, joints },
                       1);
}

/* One for each way in which @bodies are controlled. */
static void
add_controllers (GArray *controllers, const char *stem, const GPtrArray *bodies,
                 gboolean is_gripper)
{
  for (MtControl control = MT_CONTROL_POSITION; control <= MT_CONTROL_EFFORT; control++) {
    g_autoptr (GPtrArray) joints = g_ptr_array_new ();
    MtRosControllerType type = control == MT_CONTROL_VELOCITY ? MT_ROS_VELOCITIES : MT_ROS_EFFORTS;

    for (guint i = 0; i < bodies->len; i++)
      if (((const MtExportBody *) bodies->pdata[i])->control == control)
        g_ptr_array_add (joints, bodies->pdata[i]);

    if (control == MT_CONTROL_POSITION)
      type = is_gripper && joints->len == 1 ? MT_ROS_GRIPPER : MT_ROS_TRAJECTORY;
    if (joints->len > 0)
      add_controller (controllers, stem, type, g_steal_pointer (&joints));
  }
}

GArray *
mt_ros_plan_controllers (const MtRosWriter *writer)
{
  const MtExportModel *robot = writer->robot;
  GArray *controllers = g_array_new (FALSE, FALSE, sizeof (MtRosController));
  g_autoptr (GPtrArray) others = g_ptr_array_new ();

  g_array_set_clear_func (controllers, controller_clear);
  for (MtExportBody *body = robot->bodies; body < robot->bodies + robot->n_bodies; body++)
    if (mt_export_body_has_simple_joint (body) && mt_scene_has_motor (robot->scene, body->part) &&
        !mt_differential_drive_has (writer->drive, body))
      g_ptr_array_add (others, body);

  for (guint i = 0; i < writer->groups->len; i++) {
    const MtPlanningGroup *group = &g_array_index (writer->groups, MtPlanningGroup, i);
    g_autoptr (GPtrArray) bodies = g_ptr_array_new ();

    for (guint k = 0; k < group->joints->len; k++)
      if (g_ptr_array_remove (others, robot->by_id[g_array_index (group->joints, MtPartId, k)]))
        g_ptr_array_add (bodies, robot->by_id[g_array_index (group->joints, MtPartId, k)]);
    add_controllers (controllers, group->name, bodies, group->is_gripper);
  }

  add_controllers (controllers, "joints", others, FALSE);
  if (writer->drive->base)
    add_controller (controllers, "diff_drive", MT_ROS_DRIVE, g_ptr_array_new ());
  return controllers;
}

/* A side whose wheels count backward has a negative radius. */
static void
describe_drive (GString *yaml, const MtRosWriter *writer)
{
  const MtDifferentialDrive *drive = writer->drive;

  mt_yaml_add (yaml,
               "    left_wheel_names: %L\n"
               "    right_wheel_names: %L\n"
               "    wheel_separation: %f\n"
               "    wheel_radius: %f\n"
               "    left_wheel_radius_multiplier: %f\n"
               "    right_wheel_radius_multiplier: %f\n"
               "    odom_frame_id: odom\n"
               "    base_frame_id: %q\n",
               drive->wheels[0], drive->wheels[1], drive->track, drive->radius,
               (double) drive->senses[0], (double) drive->senses[1], writer->root);
}

static void
describe_controller (GString *yaml, const MtRosWriter *writer, const MtRosController *controller)
{
  mt_yaml_add (yaml, "\n%s:\n  ros__parameters:\n", controller->name);
  if (controller->type == MT_ROS_DRIVE) {
    describe_drive (yaml, writer);
    return;
  }

  const MtExportBody *first = controller->joints->pdata[0];

  if (controller->type == MT_ROS_GRIPPER)
    mt_yaml_add (yaml, "    joint: %q\n    allow_stalling: true\n    goal_tolerance: %f\n",
                 first->joint_name, first->part->joint.type == MT_JOINT_PRISMATIC ? 0.0005 : 0.01);
  else if (controller->type == MT_ROS_TRAJECTORY)
    mt_yaml_add (
      yaml,
      "    joints: %L\n    command_interfaces: [position]\n    state_interfaces: [position, velocity]\n",
      controller->joints);
  else
    mt_yaml_add (yaml, "    joints: %L\n    interface_name: %s\n", controller->joints,
                 interfaces[first->control]);
}

static void
offer_controllers (const MtRosWriter *writer, gboolean has_joints)
{
  const MtRosController *all = (const MtRosController *) writer->controllers->data;
  g_autoptr (GString) yaml =
    g_string_new ("controller_manager:\n  ros__parameters:\n    update_rate: " UPDATE_RATE "\n");

  if (has_joints)
    mt_yaml_add (
      yaml,
      "    joint_state_broadcaster:\n      type: joint_state_broadcaster/JointStateBroadcaster\n");
  for (guint i = 0; i < writer->controllers->len; i++)
    mt_yaml_add (yaml, "    %s:\n      type: %s\n", all[i].name, plugins[all[i].type]);
  for (guint i = 0; i < writer->controllers->len; i++)
    describe_controller (yaml, writer, &all[i]);

  mt_output_offer_text (writer->output, "config/ros2_controllers.yaml", yaml->str);
}

static void
set_parameter (xmlNode *element, const char *name, const char *value)
{
  mt_xml_set_content (mt_xml_add_named (element, "param", name), value);
}

/* A follower takes no command: ros2_control moves it by the URDF's <mimic>. */
static void
add_joint (xmlNode *system, const MtScene *scene, const MtExportBody *body)
{
  xmlNode *joint = mt_xml_add_named (system, "joint", body->joint_name);
  const double start =
    mt_scene_get_value (scene, body->part->id) * mt_joint_si_unit (&body->part->joint);

  if (mt_scene_has_motor (scene, body->part))
    mt_xml_add_named (joint, "command_interface", interfaces[body->control]);
  set_parameter (mt_xml_add_named (joint, "state_interface", "position"), "initial_value",
                 mt_number_rounded (start, 9).text);
  set_parameter (mt_xml_add_named (joint, "state_interface", "velocity"), "initial_value", "0");
  set_parameter (mt_xml_add_named (joint, "state_interface", "effort"), "initial_value", "0");
}

/* Mock hardware can add up velocities to positions, but then takes no efforts. */
static xmlDoc *
write_system (const MtRosWriter *writer)
{
  const MtExportModel *robot = writer->robot;
  xmlDoc *document = mt_xml_new_document ("ros2_control");
  xmlNode *system = xmlDocGetRootElement (document);
  xmlNode *hardware = mt_xml_add_child (system, "hardware");
  gboolean takes_velocity = FALSE;
  gboolean takes_effort = FALSE;

  mt_xml_set (system, "name", writer->package, NULL);
  mt_xml_set (system, "type", "system", NULL);
  for (const MtExportBody *body = robot->bodies; body < robot->bodies + robot->n_bodies; body++) {
    if (mt_export_body_has_simple_joint (body)) {
      add_joint (system, robot->scene, body);
      takes_velocity |= body->control == MT_CONTROL_VELOCITY;
      takes_effort |= body->control == MT_CONTROL_EFFORT;
    }
  }

  mt_xml_set_content (mt_xml_add_child (hardware, "plugin"), "mock_components/GenericSystem");
  if (takes_velocity && !takes_effort)
    set_parameter (hardware, "calculate_dynamics", "true");
  return document;
}

void
mt_ros_add_control (const MtRosWriter *writer)
{
  g_autoptr (xmlDoc) document = write_system (writer);
  xmlNode *system = xmlDocGetRootElement (document);
  const gboolean has_joints = mt_xml_find_child (system, "joint") != NULL;

  if (has_joints && mt_xml_find_child (writer->urdf, "ros2_control"))
    mt_ros_offer_xml (writer, "config/ros2_control.xml", document);
  else if (has_joints)
    xmlAddChild (writer->urdf, xmlDocCopyNode (system, writer->urdf->doc, 1));

  offer_controllers (writer, has_joints);
  mt_ros_offer_template (writer, "launch", "control.launch.py");
}
