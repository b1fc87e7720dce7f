#include "export/exporters.h"

#include "base/error.h"
#include "base/file.h"
#include "export/read-back.h"
#include "export/readiness-format.h"
#include "formats/cad/writer.h"
#include "formats/gltf/writer.h"
#include "formats/mjcf/writer.h"
#include "formats/ros/package.h"
#include "formats/sdf/writer.h"
#include "formats/urdf/writer.h"
#include "formats/usd/writer.h"
#include "formats/vrml/writer.h"

static GBytes *
write_urdf (MtExportJob *job)
{
  g_autoptr (xmlDoc) urdf = mt_urdf_write (job->robot, job->name, NULL, job->output, job->progress);

  return urdf ? mt_xml_to_bytes (urdf) : NULL;
}

static GBytes *
write_package_with (MtExportJob *job, const MtCollisionMatrix *matrix, const MtProgress *progress)
{
  g_auto (MtRosPackage) package = mt_ros_package_find (job->path, job->output);

  job->main_file = g_strdup (package.urdf);
  mt_output_recall (job->output, package.urdf);
  return mt_ros_package_write (&package, job->robot, matrix, job->output, progress);
}

static GBytes *
write_package (MtExportJob *job)
{
  return write_package_with (job, NULL, job->progress);
}

static GBytes *
write_moveit (MtExportJob *job)
{
  const MtProgress stages[] = { mt_progress_stage (job->progress, 0, 0.5),
                                mt_progress_stage (job->progress, 0.5, 1) };
  g_autoptr (MtCollisionMatrix) matrix =
    mt_collision_matrix_new (job->robot->scene, MT_MATRIX_POSES, &stages[0], &job->error);

  return matrix ? write_package_with (job, matrix, &stages[1]) : NULL;
}

/* "arm.sdf" has its world in "arm.world.sdf". */
static GBytes *
write_sdf (MtExportJob *job)
{
  g_autofree char *file = g_path_get_basename (job->path);
  g_autofree char *stem =
    g_strndup (file, strlen (file) - (mt_path_has_extension (file, ".sdf") ? strlen (".sdf") : 0));
  g_autofree char *world_file = g_strconcat (stem, ".world.sdf", NULL);
  g_autoptr (xmlDoc) model = mt_sdf_write (job->robot, job->name, job->output, job->progress);

  if (!model)
    return NULL;

  g_autofree char *world =
    mt_sdf_write_world (job->robot, (MtSdfWorldOptions){ model, "meshes/" }, job->output);

  mt_output_offer_text (job->output, world_file, world);
  return mt_xml_to_bytes (model);
}

static GBytes *
write_usd (MtExportJob *job)
{
  return mt_usd_write (job->robot, job->name, job->output, job->progress);
}

static gboolean
check_package (const char *path, const MtOutput *output, GError **error)
{
  g_auto (MtRosPackage) package = mt_ros_package_find (path, output);

  return !mt_ros_package_has_anothers_robot (&package, output) ||
         mt_fail_at (
           error, path, 0,
           _ (
             "Mortise did not write this package's robot, “%s”, or it has been edited. Move that away, or choose another folder."),
           package.urdf);
}

static GBytes *
write_mjcf (MtExportJob *job)
{
  return mt_mjcf_write (job->robot, (MtMjcfOptions){ job->name, job->pieces }, job->output,
                        job->progress);
}

static GBytes *
write_gltf (MtExportJob *job)
{
  return mt_gltf_write (job->robot->scene, mt_path_has_extension (job->path, ".glb"));
}

static GBytes *
write_vrml (MtExportJob *job)
{
  return mt_vrml_write (job->robot->scene);
}

static GBytes *
write_step (MtExportJob *job)
{
  return mt_step_write (job->robot->scene, job->name, &job->error);
}

static GBytes *
write_stl (MtExportJob *job)
{
  return mt_stl_write (job->robot->scene, &job->error);
}

const MtExporter mt_exporters[] = {
  {
    .name = "urdf",
    .title = "URDF",
    .purpose =
      N_ ("For ROS, Gazebo, Pinocchio and most simulators. The meshes go in a folder beside it."),
    .dialog_title = N_ ("Save as URDF"),
    .proposed = ".urdf",
    .extensions = ".urdf",
    .write = write_urdf,
    .check = mt_findings_check_urdf,
    .flags = MT_EXPORT_MODEL_SHAPES | MT_EXPORT_MODEL_URDF,
  },
  {
    .name = "ros2",
    .title = N_ ("ROS 2 package"),
    .purpose = N_ (
      "A folder with the URDF, its controllers, and launch files for RViz, mock hardware and Gazebo."),
    .dialog_title = N_ ("Save as a ROS 2 Package"),
    .extensions = "",
    .write = write_package,
    .check = mt_findings_check_package,
    .check_target = check_package,
    .flags = MT_EXPORT_MODEL_SHAPES | MT_EXPORT_MODEL_URDF,
    .has_world = TRUE,
    .has_groups = TRUE,
  },
  {
    .name = "mjcf",
    .title = "MJCF",
    .purpose = N_ ("For MuJoCo, with convex pieces for collisions and an actuator on each joint."),
    .dialog_title = N_ ("Save as MJCF"),
    .proposed = ".mjcf.xml",
    .extensions = ".mjcf",
    .write = write_mjcf,
    .check = mt_findings_check_mjcf,
    .flags = MT_EXPORT_MODEL_SHAPES,
    .has_pieces = TRUE,
  },
  {
    .name = "moveit",
    .title = N_ ("MoveIt package"),
    .purpose = N_ (
      "A ROS 2 package that also plans: with groups, named poses and the pairs that never collide."),
    .dialog_title = N_ ("Save as a MoveIt Package"),
    .extensions = "",
    .write = write_moveit,
    .check = mt_findings_check_moveit,
    .check_target = check_package,
    .flags = MT_EXPORT_MODEL_SHAPES | MT_EXPORT_MODEL_URDF,
    .has_world = TRUE,
    .has_groups = TRUE,
  },
  {
    .name = "sdf",
    .title = "SDF",
    .purpose =
      N_ ("For Gazebo without ROS: a model with servos and sensors, and a world beside it."),
    .dialog_title = N_ ("Save as SDF"),
    .proposed = ".sdf",
    .extensions = ".sdf",
    .write = write_sdf,
    .check = mt_findings_check_sdf,
    .read_back = mt_read_back_sdf,
    .flags = MT_EXPORT_MODEL_SHAPES | MT_EXPORT_MODEL_SDF,
    .has_world = TRUE,
  },
  {
    .name = "usd",
    .title = "USD",
    .purpose = N_ ("For Isaac Sim: one articulation with drives, masses, colliders and materials."),
    .dialog_title = N_ ("Save as USD"),
    .proposed = ".usda",
    .extensions = ".usda .usd",
    .write = write_usd,
    .check = mt_findings_check_usd,
    .read_back = mt_read_back_usd,
    .flags = MT_EXPORT_MODEL_SHAPES | MT_EXPORT_MODEL_USD,
  },
  {
    .name = "gltf",
    .title = "glTF",
    .purpose = N_ ("The posed model with its colours, for Blender and the web."),
    .dialog_title = N_ ("Save as glTF"),
    .proposed = ".glb",
    .extensions = ".gltf .glb",
    .write = write_gltf,
    .check = mt_findings_check_posed,
    .read_back = mt_read_back_gltf,
  },
  {
    .name = "vrml",
    .title = "VRML",
    .purpose = N_ ("The posed model with its colours, for older CAD systems."),
    .dialog_title = N_ ("Save as VRML"),
    .proposed = ".wrl",
    .extensions = ".wrl .vrml",
    .write = write_vrml,
    .check = mt_findings_check_posed,
    .read_back = mt_read_back_vrml,
  },
  {
    .name = "step",
    .title = "STEP",
    .purpose = N_ ("The posed model as exact solids, for CAD and for machining."),
    .dialog_title = N_ ("Save as STEP"),
    .proposed = ".step",
    .extensions = ".step .stp",
    .write = write_step,
    .check = mt_findings_check_posed,
    .read_back = mt_read_back_solids,
  },
  {
    .name = "stl",
    .title = "STL",
    .purpose = N_ ("The posed model as one fine mesh in millimetres, for printing."),
    .dialog_title = N_ ("Save as STL"),
    .proposed = ".stl",
    .extensions = ".stl",
    .write = write_stl,
    .check = mt_findings_check_posed,
    .read_back = mt_read_back_solids,
  },
  { 0 },
};

gboolean
mt_exporter_claims (const MtExporter *exporter, const char *path)
{
  g_auto (GStrv) extensions = g_strsplit (exporter->extensions, " ", -1);

  for (char **extension = extensions; *extension; extension++)
    if (mt_path_has_extension (path, *extension))
      return TRUE;

  return FALSE;
}

const MtExporter *
mt_exporter_guess (const char *path)
{
  for (const MtExporter *exporter = mt_exporters; exporter->name; exporter++)
    if (mt_exporter_claims (exporter, path))
      return exporter;

  return NULL;
}

const MtExporter *
mt_exporter_find (const char *name)
{
  for (const MtExporter *exporter = mt_exporters; exporter->name; exporter++)
    if (g_str_equal (exporter->name, name))
      return exporter;

  return NULL;
}
