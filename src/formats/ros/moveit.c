/* The files that MoveIt needs beside a package's own. */
#include "formats/ros/writing.h"

#include "formats/export/servo.h"

/* In seconds. MoveIt needs an acceleration: that which reaches the joint's speed in this time. */
#define RAMP_TIME 0.5

/* An arm of fewer joints cannot take every orientation. */
#define FULL_FREEDOM 6

static void
offer_kinematics (const MtRosWriter *writer)
{
  g_autoptr (GString) yaml = g_string_new (NULL);

  for (guint i = 0; i < writer->groups->len; i++) {
    const MtPlanningGroup *group = &g_array_index (writer->groups, MtPlanningGroup, i);

    if (group->tip != MT_NO_PART)
      mt_yaml_add (yaml,
                   "%q:\n"
                   "  kinematics_solver: kdl_kinematics_plugin/KDLKinematicsPlugin\n"
                   "  kinematics_solver_search_resolution: 0.005\n"
                   "  kinematics_solver_timeout: 0.05\n"
                   "  position_only_ik: %s\n",
                   group->name, group->joints->len < FULL_FREEDOM ? "true" : "false");
  }

  mt_output_offer_text (writer->output, "config/kinematics.yaml",
                        yaml->len > 0 ? yaml->str : "{}\n");
}

static void
offer_limits (const MtRosWriter *writer)
{
  const MtExportModel *robot = writer->robot;
  g_autoptr (GString) yaml = g_string_new ("default_velocity_scaling_factor: 0.1\n"
                                           "default_acceleration_scaling_factor: 0.1\n\n"
                                           "# The accelerations are guesses.\n"
                                           "joint_limits:");

  mt_yaml_add (yaml, robot->tree->n_variables > 0 ? "\n" : " {}\n");
  for (const MtExportBody *body = robot->bodies; body < robot->bodies + robot->n_bodies; body++)
    if (mt_export_body_has_simple_joint (body))
      mt_yaml_add (yaml,
                   "  %q:\n"
                   "    has_velocity_limits: true\n"
                   "    max_velocity: %f\n"
                   "    has_acceleration_limits: true\n"
                   "    max_acceleration: %f\n",
                   body->joint_name, mt_servo_get_speed (&body->part->joint),
                   mt_servo_get_speed (&body->part->joint) / RAMP_TIME);

  mt_output_offer_text (writer->output, "config/joint_limits.yaml", yaml->str);
}

static void
offer_controllers (const MtRosWriter *writer)
{
  g_autoptr (GString) names = g_string_new (NULL);
  g_autoptr (GString) details = g_string_new (NULL);
  g_autoptr (GString) yaml = g_string_new (
    "moveit_controller_manager: moveit_simple_controller_manager/MoveItSimpleControllerManager\n");

  for (guint i = 0; i < writer->controllers->len; i++) {
    const MtRosController *controller = &g_array_index (writer->controllers, MtRosController, i);
    const gboolean is_gripper = controller->type == MT_ROS_GRIPPER;

    if (controller->type > MT_ROS_GRIPPER)
      continue;

    mt_yaml_add (names, "    - %s\n", controller->name);
    mt_yaml_add (details,
                 "  %s:\n    type: %s\n    action_ns: %s\n    default: true\n    joints: %L\n",
                 controller->name, is_gripper ? "ParallelGripperCommand" : "FollowJointTrajectory",
                 is_gripper ? "gripper_cmd" : "follow_joint_trajectory", controller->joints);
  }

  if (names->len > 0)
    mt_yaml_add (yaml, "moveit_simple_controller_manager:\n  controller_names:\n%s%s", names->str,
                 details->str);
  mt_output_offer_text (writer->output, "config/moveit_controllers.yaml", yaml->str);
}

static void
offer_display (const MtRosWriter *writer)
{
  const MtPlanningGroup *longest = NULL;
  g_autoptr (GString) display =
    g_string_new ("    - Class: moveit_rviz_plugin/MotionPlanning\n"
                  "      Name: MotionPlanning\n"
                  "      Enabled: true\n"
                  "      Planning Scene Topic: monitored_planning_scene\n"
                  "      Robot Description: robot_description");

  for (guint i = 0; i < writer->groups->len; i++) {
    const MtPlanningGroup *group = &g_array_index (writer->groups, MtPlanningGroup, i);

    longest = !longest || group->joints->len > longest->joints->len ? group : longest;
  }

  if (longest)
    mt_yaml_add (display, "\n      Planning Request:\n        Planning Group: %q", longest->name);

  g_autofree char *text = mt_ros_write_rviz (writer, display->str);

  mt_output_offer_text (writer->output, "rviz/moveit.rviz", text);
}

void
mt_ros_add_moveit (const MtRosWriter *writer, const MtCollisionMatrix *matrix)
{
  g_autoptr (xmlDoc) srdf = mt_ros_write_srdf (writer, matrix);
  g_autofree char *relative = g_strconcat ("config/", writer->package, ".srdf", NULL);

  mt_ros_offer_xml (writer, relative, srdf);
  offer_kinematics (writer);
  offer_limits (writer);
  offer_controllers (writer);
  offer_display (writer);
  mt_ros_offer_template (writer, "config", "ompl_planning.yaml");
  mt_ros_offer_template (writer, "launch", "demo.launch.py");
}
