#include "export/exporters.h"

#include "base/error.h"
#include "base/file.h"
#include "export/readiness-format.h"
#include "formats/gltf/writer.h"
#include "formats/mjcf/writer.h"
#include "formats/urdf/ros-package.h"
#include "formats/urdf/writer.h"
#include "formats/vrml/writer.h"

static GBytes *
write_urdf (MtExportJob *job)
{
  return mt_urdf_write (job->robot, job->name, NULL, job->output, job->progress);
}

static GBytes *
write_package (MtExportJob *job)
{
  g_auto (MtRosPackage) package = mt_ros_package_find (job->path, job->output);
  const char *name = mt_scene_get_name (job->robot->scene);

  job->main_file = g_strdup (package.urdf);
  mt_ros_package_add (&package, job->robot, job->output);
  return mt_urdf_write (job->robot, name ? name : package.name, package.name, job->output,
                        job->progress);
}

static gboolean
check_package (const char *path, const MtOutput *output, GError **error)
{
  g_auto (MtRosPackage) package = mt_ros_package_find (path, output);

  return !mt_ros_package_has_anothers_robot (&package, output) ||
         mt_fail_at (
           error, path, 0,
           _ (
             "Mortise did not write this package's robot, “%s”. Move that away, or choose another folder."),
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
    .purpose = N_ ("A folder with the URDF, its meshes, and a launch file that shows it in RViz."),
    .dialog_title = N_ ("Save as a ROS 2 Package"),
    .extensions = "",
    .write = write_package,
    .check = mt_findings_check_urdf,
    .check_target = check_package,
    .flags = MT_EXPORT_MODEL_SHAPES | MT_EXPORT_MODEL_URDF,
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
    .name = "gltf",
    .title = "glTF",
    .purpose = N_ ("The posed model with its colours, for Blender and the web."),
    .dialog_title = N_ ("Save as glTF"),
    .proposed = ".glb",
    .extensions = ".gltf .glb",
    .write = write_gltf,
    .check = mt_findings_check_posed,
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
