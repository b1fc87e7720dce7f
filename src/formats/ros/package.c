#include "formats/ros/package.h"

#include "formats/export/record.h"
#include "formats/ros/writing.h"
#include "formats/urdf/frames.h"
#include "formats/urdf/package.h"
#include "formats/urdf/writer.h"

#define LAUNCH_FILE "launch/display.launch.py"
#define DISPLAY_FILE "rviz/display.rviz"

/* What ROS allows of a name, and nothing that would need quoting. */
#define NAME "[A-Za-z][A-Za-z0-9_-]*"

/* Of any robot, and with MoveIt. Those of the controllers come all in ros2_controllers. */
static const char *const dependencies[] = { "controller_manager",
                                            "gz_ros2_control",
                                            "joint_state_publisher_gui",
                                            "launch_ros",
                                            "python3-yaml",
                                            "robot_state_publisher",
                                            "ros2_controllers",
                                            "ros_gz_bridge",
                                            "ros_gz_sim",
                                            "rviz2",
                                            "tf2_ros",
                                            NULL };
static const char *const planning_dependencies[] = { "moveit_kinematics",
                                                     "moveit_planners_ompl",
                                                     "moveit_ros_move_group",
                                                     "moveit_ros_visualization",
                                                     "moveit_simple_controller_manager",
                                                     NULL };

static const char robot_display[] = "    - Class: rviz_default_plugins/RobotModel\n"
                                    "      Name: Robot\n"
                                    "      Enabled: true\n"
                                    "      Description Topic:\n"
                                    "        Durability Policy: Transient Local\n"
                                    "        Value: /robot_description";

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

/* Offers @fresh. In a file of the user's it puts @value for the first match of @pattern, unless
 * that is NULL. */
static void
add_or_update (MtOutput *output, const char *relative, const char *fresh, const char *pattern,
               const char *value)
{
  g_autofree char *old = mt_output_read_text (output, relative);
  g_autoptr (GRegex) regex = pattern ? g_regex_new (pattern, G_REGEX_RAW, 0, NULL) : NULL;
  g_autoptr (GMatchInfo) match = NULL;
  int start;
  int end;

  if (mt_output_offer_text (output, relative, fresh) || !old || !regex ||
      !g_regex_match (regex, old, 0, &match))
    return;

  g_match_info_fetch_pos (match, 0, &start, &end);

  g_autofree char *updated = g_strdup_printf ("%.*s%s%s", start, old, value, old + end);

  if (!g_str_equal (updated, old))
    mt_output_put_text (output, relative, updated);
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

  return old && (!strstr (old, "meshdir=\"../meshes\"") || mt_record_shows_edit (old));
}

static void
list_dependencies (GString *text, const char *const *names)
{
  for (; *names; names++)
    g_string_append_printf (text, "  <exec_depend>%s</exec_depend>\n", *names);
}

static void
add_basics (const MtRosWriter *writer, const MtRosPackage *package, gboolean plans)
{
  MtOutput *output = writer->output;
  g_autoptr (GString) frame = g_string_new (NULL);
  g_autoptr (GString) needs = g_string_new (NULL);

  mt_yaml_add (frame, "%q", writer->root);
  list_dependencies (needs, dependencies);
  if (plans)
    list_dependencies (needs, planning_dependencies);

  g_autofree char *manifest = mt_ros_fill (
    writer, "package.xml", (const char *const[]){ "@DEPENDENCIES@", needs->str, NULL });
  g_autofree char *build = mt_ros_fill (writer, "CMakeLists.txt", NULL);
  g_autofree char *launch = mt_ros_fill (writer, "display.launch.py", NULL);
  g_autofree char *display = mt_ros_write_rviz (writer, robot_display);

  add_or_update (output, "package.xml", manifest, NULL, NULL);
  add_or_update (output, "CMakeLists.txt", build, "(?m)^project\\(\\K" NAME, package->name);
  add_or_update (output, LAUNCH_FILE, launch, "\\bshare = get_package_share_path\\('\\K" NAME,
                 package->name);
  add_or_update (output, DISPLAY_FILE, display,
                 has_stale_frame (package, writer->robot, output) ? "Fixed Frame: *\\K[^\\r\\n]*"
                                                                  : NULL,
                 frame->str);
}

GBytes *
mt_ros_package_write (const MtRosPackage *package, const MtExportModel *robot,
                      const MtCollisionMatrix *matrix, MtOutput *output, const MtProgress *progress)
{
  const char *name = mt_scene_get_name (robot->scene);
  const MtExportBody *root = mt_urdf_find_root (robot);
  g_autoptr (xmlDoc) urdf =
    mt_urdf_write (robot, name ? name : package->name, package->name, output, progress);
  g_autoptr (GArray) groups = mt_planning_groups_find (robot->scene);
  g_auto (MtDifferentialDrive) drive = mt_differential_drive_measure (robot);
  MtRosWriter writer = { .package = package->name,
                         .urdf_file = package->urdf,
                         .robot = robot,
                         .output = output,
                         .urdf = xmlDocGetRootElement (urdf),
                         .root = root ? root->name : "world",
                         .groups = groups,
                         .drive = &drive };
  g_autoptr (GArray) controllers = writer.controllers = mt_ros_plan_controllers (&writer);

  if (!urdf)
    return NULL;

  add_basics (&writer, package, matrix != NULL);
  mt_ros_add_control (&writer);
  mt_ros_add_gazebo (&writer);
  mt_ros_add_macro (&writer);
  if (matrix)
    mt_ros_add_moveit (&writer, matrix);
  return mt_xml_to_bytes (urdf);
}
