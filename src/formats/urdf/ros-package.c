/* What makes a folder with a URDF a ROS 2 package, which "ros2 launch" shows with sliders. */
#include "formats/urdf/writer.h"

static const char manifest[] =
  "<?xml version=\"1.0\"?>\n"
  "<package format=\"3\">\n"
  "  <name>%s</name>\n"
  "  <version>0.1.0</version>\n"
  "  <description>A robot description, exported from Mortise.</description>\n"
  "  <maintainer email=\"todo@example.org\">TODO</maintainer>\n"
  "  <license>TODO</license>\n"
  "  <buildtool_depend>ament_cmake</buildtool_depend>\n"
  "  <exec_depend>joint_state_publisher_gui</exec_depend>\n"
  "  <exec_depend>launch_ros</exec_depend>\n"
  "  <exec_depend>robot_state_publisher</exec_depend>\n"
  "  <exec_depend>rviz2</exec_depend>\n"
  "  <export>\n"
  "    <build_type>ament_cmake</build_type>\n"
  "  </export>\n"
  "</package>\n";

static const char build[] =
  "cmake_minimum_required(VERSION 3.8)\n"
  "project(%s NONE)\n"
  "find_package(ament_cmake REQUIRED)\n"
  "install(DIRECTORY launch rviz urdf DESTINATION share/${PROJECT_NAME})\n"
  "install(DIRECTORY meshes DESTINATION share/${PROJECT_NAME} OPTIONAL)\n"
  "ament_package()\n";

static const char launch[] =
  "from ament_index_python.packages import get_package_share_path\n"
  "from launch import LaunchDescription\n"
  "from launch_ros.actions import Node\n"
  "\n\n"
  "def generate_launch_description():\n"
  "    share = get_package_share_path('%s')\n"
  "    urdf = (share / '%s').read_text(encoding='utf-8')\n"
  "    return LaunchDescription([\n"
  "        Node(package='robot_state_publisher', executable='robot_state_publisher',\n"
  "             parameters=[{'robot_description': urdf}]),\n"
  "        Node(package='joint_state_publisher_gui', executable='joint_state_publisher_gui'),\n"
  "        Node(package='rviz2', executable='rviz2',\n"
  "             arguments=['-d', str(share / 'rviz/display.rviz')]),\n"
  "    ])\n";

static const char display[] = "Visualization Manager:\n"
                              "  Global Options:\n"
                              "    Fixed Frame: '%s'\n"
                              "  Displays:\n"
                              "    - Class: rviz_default_plugins/Grid\n"
                              "      Name: Grid\n"
                              "      Enabled: true\n"
                              "    - Class: rviz_default_plugins/RobotModel\n"
                              "      Name: Robot\n"
                              "      Enabled: true\n"
                              "      Description Topic:\n"
                              "        Value: /robot_description\n"
                              "  Tools:\n"
                              "    - Class: rviz_default_plugins/MoveCamera\n";

void
mt_urdf_add_package (MtOutput *output, const char *package, const char *relative, const char *root)
{
  static const char *const names[] = { "package.xml", "CMakeLists.txt", "launch/display.launch.py",
                                       "rviz/display.rviz" };
  g_autoptr (GString) frame = g_string_new (root);

  /* YAML doubles a quote. */
  g_string_replace (frame, "'", "''", 0);

  char *texts[] = { g_strdup_printf (manifest, package), g_strdup_printf (build, package),
                    g_strdup_printf (launch, package, relative),
                    g_strdup_printf (display, frame->str) };

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++) {
    mt_output_add_text (output, names[i], texts[i]);
    g_free (texts[i]);
  }
}
