#include "export/export.h"

#include "base/error.h"
#include "base/file.h"
#include "base/number.h"
#include "base/text.h"
#include "contact/collision-world.h"
#include "formats/gltf/writer.h"
#include "formats/mesh-files.h"
#include "formats/mjcf/writer.h"
#include "formats/robot-file.h"
#include "formats/urdf/ros-package.h"
#include "formats/urdf/writer.h"
#include "formats/vrml/writer.h"

gboolean
mt_export_guess_format (const char *path, MtExportFormat *format)
{
  static const struct {
    const char *extension;
    MtExportFormat format;
  } known[] = {
    { ".urdf", MT_EXPORT_URDF }, { ".mjcf", MT_EXPORT_MJCF }, { ".gltf", MT_EXPORT_GLTF },
    { ".glb", MT_EXPORT_GLTF },  { ".wrl", MT_EXPORT_VRML },  { ".vrml", MT_EXPORT_VRML },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (known); i++) {
    if (mt_path_has_extension (path, known[i].extension)) {
      *format = known[i].format;
      return TRUE;
    }
  }

  return FALSE;
}

/* The robot's own name, or else that of the file. */
static char *
name_robot (const MtScene *scene, const char *file)
{
  g_autofree char *stem = g_strndup (
    file, strrchr (file, '.') > file ? (gsize) (strrchr (file, '.') - file) : strlen (file));

  return mt_text_tidy (mt_scene_get_name (scene) ? mt_scene_get_name (scene) : stem);
}

static GBytes *
make_main_file (const MtExportModel *robot, const char *file, MtExportOptions options,
                MtOutput *output)
{
  g_autofree char *name = name_robot (robot->scene, file);

  switch (options.format) {
  case MT_EXPORT_MJCF:
    return mt_mjcf_write (robot, (MtMjcfOptions){ name, options.pieces }, output, options.progress);
  case MT_EXPORT_GLTF:
    return mt_gltf_write (robot->scene, mt_path_has_extension (file, ".glb"));
  case MT_EXPORT_VRML:
    return mt_vrml_write (robot->scene);
  default:
    return mt_urdf_write (robot, name, NULL, output, options.progress);
  }
}

/* Sets *@relative to the place of the URDF. */
static GBytes *
make_package (const MtExportModel *robot, const char *folder, const MtProgress *progress,
              MtOutput *output, char **relative)
{
  g_auto (MtRosPackage) package = mt_ros_package_find (folder, output);
  const char *name = mt_scene_get_name (robot->scene);

  *relative = g_strdup (package.urdf);
  mt_ros_package_add (&package, robot, output);
  return mt_urdf_write (robot, name ? name : package.name, package.name, output, progress);
}

/* Returns the path of the main file. */
static char *
write_files (const MtExportModel *robot, const char *path, MtExportOptions options,
             MtOutput *output, GError **error)
{
  const gboolean is_package = options.format == MT_EXPORT_ROS2;
  g_autofree char *relative = is_package ? NULL : g_path_get_basename (path);
  g_autoptr (GBytes) bytes = is_package
                               ? make_package (robot, path, options.progress, output, &relative)
                               : make_main_file (robot, relative, options, output);

  if (!bytes || !mt_progress_report (options.progress, 1, 1))
    mt_refuse (error, _ ("Saving was cancelled."));
  else if (mt_output_commit (output, relative, bytes, error))
    return is_package ? g_build_filename (path, relative, NULL) : g_strdup (path);
  return NULL;
}

static gboolean
has_overlap (const GArray *findings, MtPartPair pair)
{
  for (guint i = 0; i < findings->len; i++) {
    const MtFinding *finding = &g_array_index (findings, MtFinding, i);

    if (finding->kind == MT_FINDING_OVERLAP && finding->part == pair.second &&
        finding->other == pair.first)
      return TRUE;
  }

  return FALSE;
}

static void
try_in_mujoco (MtExport *export, const MtExportModel *robot, const MtOutput *output)
{
  g_autoptr (GError) error = NULL;

  export->tried = mt_export_check_run (&export->check, robot, export->path, output, &error);
  export->check_failure = error ? g_strdup (error->message) : NULL;

  for (guint i = 0; i < export->check.overlaps->len; i++) {
    const MtPartPair pair = g_array_index (export->check.overlaps, MtPartPair, i);
    g_autofree char *names = mt_collision_describe (robot->scene, pair);

    if (!has_overlap (export->findings, pair))
      mt_findings_add (
        export->findings,
        (MtFinding){ MT_FINDING_OVERLAP, pair.second, pair.first, NULL,
                     pair.first != MT_NO_PART ? MT_FIX_ALLOW : MT_FIX_NONE },
        _ ("As convex pieces, %s overlap at rest. Use more pieces, or allow the pair."), names);
  }
}

static gboolean
check_nothing_lost (const char *path, MtExportFormat format, const MtOutput *output, GError **error)
{
  if (format != MT_EXPORT_ROS2)
    return mt_robot_file_check_not_assembly (path, error);

  g_auto (MtRosPackage) package = mt_ros_package_find (path, output);

  return !mt_ros_package_has_anothers_robot (&package, output) ||
         mt_fail_at (
           error, path, 0,
           _ (
             "Mortise did not write this package's robot, “%s”. Move that away, or choose another folder."),
           package.urdf);
}

MtExport *
mt_export (const MtScene *scene, const char *path, MtExportOptions options, GError **error)
{
  const gboolean is_physical = mt_export_format_is_physical (options.format);
  const MtProgress *whole = options.progress;
  const MtProgress writing = mt_progress_stage (whole, 0.3, 0.9);
  g_autofree char *folder =
    options.format == MT_EXPORT_ROS2 ? g_strdup (path) : g_path_get_dirname (path);
  g_autoptr (MtOutput) output = mt_output_new (folder);
  g_autoptr (MtExport) export = g_new0 (MtExport, 1);

  mt_progress_report (whole, 0, 10);
  export->findings = mt_readiness_check (scene, options.format);
  export->n_foreseen = export->findings->len;
  if (!mt_scene_check_not_a_source (scene, path, error) ||
      (!options.force && !check_nothing_lost (path, options.format, output, error)))
    return NULL;

  mt_progress_report (whole, 2, 10);
  options.progress = &writing;

  g_autoptr (MtExportModel) robot =
    mt_export_model_new (scene, mt_export_format_get_flags (options.format) |
                                  (is_physical ? MT_EXPORT_MODEL_SHAPES : 0));

  if (robot->n_bodies == 0)
    mt_refuse (error, _ ("There is nothing to export: the assembly has no parts but obstacles."));
  else
    export->path = write_files (robot, path, options, output, error);

  if (export->path && is_physical)
    try_in_mujoco (export, robot, output);
  return export->path ? g_steal_pointer (&export) : NULL;
}

void
mt_export_free (MtExport *export)
{
  g_free (export->path);
  g_array_unref (export->findings);
  mt_export_check_clear (&export->check);
  g_free (export->check_failure);
  g_free (export);
}

char *
mt_export_describe_check (const MtExport *export)
{
  const MtExportCheck *check = &export->check;

  if (!export->tried)
    return export->check_failure
             ? g_strdup_printf (_ ("MuJoCo cannot load it: %s"), export->check_failure)
             : NULL;

  g_autofree char *verdict = g_strdup_printf (
    mt_export_check_agrees (check)
      ? _ (
          "MuJoCo loads it and agrees. The largest differences are %s mm, %s°, and %s ppm in mass and inertia.")
      : _ (
          "MuJoCo loads it but disagrees. The largest differences are %s mm, %s°, and %s ppm in mass and inertia."),
    mt_number_rounded (check->position, 6).text,
    mt_number_rounded (mt_degrees (check->angle), 6).text,
    mt_number_rounded (1e6 * mt_max (check->mass, check->inertia), 3).text);

  return g_strjoin (" ", verdict,
                    check->has_turned_inertia
                      ? _ ("It ignores the “rpy” of an “inertial”, so give it MJCF.")
                      : NULL,
                    NULL);
}
