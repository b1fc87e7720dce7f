#include "formats/urdf/ros-package.h"

#include "base/number.h"
#include "formats/urdf/frames.h"
#include "formats/urdf/package.h"
#include "formats/urdf/writer.h"

#define LAUNCH_FILE "launch/display.launch.py"
#define DISPLAY_FILE "rviz/display.rviz"

/* What ROS allows of a name, and nothing that would need quoting. */
#define NAME "[A-Za-z][A-Za-z0-9_-]*"

/* The camera stands back by so many times the robot's size. */
#define VIEW_DISTANCE 1.8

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
                              "    Fixed Frame: %s\n"
                              "  Displays:\n"
                              "    - Class: rviz_default_plugins/Grid\n"
                              "      Name: Grid\n"
                              "      Enabled: true\n"
                              "      Cell Size: %s\n"
                              "    - Class: rviz_default_plugins/RobotModel\n"
                              "      Name: Robot\n"
                              "      Enabled: true\n"
                              "      Description Topic:\n"
                              "        Value: /robot_description\n"
                              "  Tools:\n"
                              "    - Class: rviz_default_plugins/MoveCamera\n"
                              "  Views:\n"
                              "    Current:\n"
                              "      Class: rviz_default_plugins/Orbit\n"
                              "      Distance: %s\n"
                              "      Focal Point: {X: %s, Y: %s, Z: %s}\n"
                              "      Pitch: 0.5\n"
                              "      Yaw: 0.8\n";

/* The first match of @pattern in @text, which may be NULL; or NULL. */
static char *
find (const char *text, const char *pattern)
{
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_RAW, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;

  return text && g_regex_match (regex, text, 0, &match) ? g_match_info_fetch (match, 0) : NULL;
}

/* ROS wants lower case, and a letter first. */
static char *
name_after_folder (const char *folder)
{
  g_autofree char *absolute = g_canonicalize_filename (folder, NULL);
  g_autofree char *name = g_path_get_basename (absolute);
  g_autofree char *plain = mt_output_plain_name (name, "robot_description");
  g_autofree char *lower = g_ascii_strdown (plain, -1);

  return g_strconcat (g_ascii_isalpha (*lower) ? "" : "robot_", lower, NULL);
}

MtRosPackage
mt_ros_package_find (const char *folder, const MtOutput *output)
{
  g_autofree char *declared = mt_urdf_read_package_name (folder);
  g_autofree char *script = mt_output_read_text (output, LAUNCH_FILE);
  MtRosPackage package = { find (declared, "^" NAME "$"),
                           find (script, "(?<=['\"])urdf/" NAME "\\.urdf(?=['\"])") };

  if (!package.name)
    package.name = name_after_folder (folder);
  if (!package.urdf)
    package.urdf = g_strconcat ("urdf/", package.name, ".urdf", NULL);
  return package;
}

void
mt_ros_package_clear (MtRosPackage *package)
{
  g_clear_pointer (&package->name, g_free);
  g_clear_pointer (&package->urdf, g_free);
}

/* Writes @fresh if there is no such file. Otherwise it puts @value for the first match of @pattern,
 * unless that is NULL. */
static void
add_or_update (MtOutput *output, const char *relative, const char *fresh, const char *pattern,
               const char *value)
{
  g_autofree char *old = mt_output_read_text (output, relative);
  g_autoptr (GRegex) regex = pattern ? g_regex_new (pattern, G_REGEX_RAW, 0, NULL) : NULL;
  g_autoptr (GMatchInfo) match = NULL;
  int start;
  int end;

  if (!old)
    mt_output_put_text (output, relative, fresh);
  if (!old || !regex || !g_regex_match (regex, old, 0, &match))
    return;

  g_match_info_fetch_pos (match, 0, &start, &end);

  g_autofree char *updated = g_strdup_printf ("%.*s%s%s", start, old, value, old + end);

  if (!g_str_equal (updated, old))
    mt_output_put_text (output, relative, updated);
}

static char *
write_display (const MtExportModel *robot, const char *frame)
{
  const MtExportBody *root = mt_urdf_find_root (robot);
  const MtTransform into_root =
    mt_transform_invert (root ? root->part->origin : MT_TRANSFORM_IDENTITY);
  MtBox box = MT_BOX_EMPTY;

  for (guint i = 0; i < robot->n_bodies; i++)
    box = mt_box_join (box, mt_scene_get_bounds (robot->scene, robot->bodies[i].part->id));

  const double size = mt_max (mt_box_diagonal (box), 10) / MT_METRE;
  const MtVec3 middle =
    mt_vec3_scale (mt_transform_point (&into_root, mt_box_centre (box)), 1 / MT_METRE);

  return g_strdup_printf (display, frame, mt_number (pow (10, round (log10 (size / 4)))).text,
                          mt_number (VIEW_DISTANCE * size).text, mt_number (middle.x).text,
                          mt_number (middle.y).text, mt_number (middle.z).text);
}

/* Whether RViz's fixed frame is the old robot's, and not the new one's or another's, such as a map.
 */
static gboolean
has_stale_frame (const MtRosPackage *package, const MtExportModel *robot, const MtOutput *output)
{
  g_autofree char *text = mt_output_read_text (output, DISPLAY_FILE);
  g_autofree char *old = mt_output_read_text (output, package->urdf);
  g_autofree char *frame = find (text, "Fixed Frame: *['\"]?\\K[^'\"\\r\\n]+");
  g_autofree char *link = g_markup_printf_escaped ("<link name=\"%s\"", frame ? frame : "");

  return frame && old && strstr (old, link) &&
         (g_str_equal (frame, "world") || !mt_scene_find_part (robot->scene, frame, NULL));
}

/* Every URDF that Mortise has put in a package tells MuJoCo where the meshes are. */
gboolean
mt_ros_package_has_anothers_robot (const MtRosPackage *package, const MtOutput *output)
{
  g_autofree char *old = mt_output_read_text (output, package->urdf);

  return old && !strstr (old, "meshdir=\"../meshes\"");
}

void
mt_ros_package_add (const MtRosPackage *package, const MtExportModel *robot, MtOutput *output)
{
  const MtExportBody *root = mt_urdf_find_root (robot);
  g_autoptr (GString) frame = g_string_new (root ? root->name : "world");

  /* YAML doubles a quote. */
  g_string_replace (frame, "'", "''", 0);
  g_string_append_c (g_string_prepend_c (frame, '\''), '\'');

  g_autofree char *manifest_text = g_strdup_printf (manifest, package->name);
  g_autofree char *build_text = g_strdup_printf (build, package->name);
  g_autofree char *launch_text = g_strdup_printf (launch, package->name, package->urdf);
  g_autofree char *display_text = write_display (robot, frame->str);

  add_or_update (output, "package.xml", manifest_text, NULL, NULL);
  add_or_update (output, "CMakeLists.txt", build_text, "(?m)^project\\(\\K" NAME, package->name);
  add_or_update (output, LAUNCH_FILE, launch_text, "\\bshare = get_package_share_path\\('\\K" NAME,
                 package->name);
  add_or_update (output, DISPLAY_FILE, display_text,
                 has_stale_frame (package, robot, output) ? "Fixed Frame: *\\K[^\\r\\n]*" : NULL,
                 frame->str);
}
