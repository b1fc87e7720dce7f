#include "document/export.h"

#include "analysis/checker.h"
#include "base/error.h"
#include "base/file.h"
#include "base/number.h"
#include "base/text.h"
#include "document/replace.h"
#include "formats/gltf/writer.h"
#include "formats/mjcf/writer.h"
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

static gboolean
check_possible (const GArray *findings, GError **error)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < findings->len; i++)
    if (g_array_index (findings, MtFinding, i).kind == MT_FINDING_IMPOSSIBLE_INERTIA)
      g_string_append_printf (text, "%s\n", g_array_index (findings, MtFinding, i).text);

  return text->len == 0 ||
         mt_refuse (error, "%s%s", text->str,
                    _ ("Nothing was exported. Correct the inertia, or have it repaired."));
}

/* The robot's own name, or else that of the file. */
static char *
name_robot (const MtScene *scene, const char *file)
{
  g_autofree char *stem = g_strndup (
    file, strrchr (file, '.') > file ? (gsize) (strrchr (file, '.') - file) : strlen (file));

  return mt_text_tidy (mt_scene_get_name (scene) ? mt_scene_get_name (scene) : stem);
}

/* ROS wants lower case, and a letter first. */
static char *
name_package (const char *folder)
{
  g_autofree char *plain = mt_output_plain_name (folder, "robot_description");
  g_autofree char *lower = g_ascii_strdown (plain, -1);

  return g_strconcat (g_ascii_isalpha (*lower) ? "" : "robot_", lower, NULL);
}

static GBytes *
make_main_file (const MtPlan *plan, const char *file, MtExportOptions options, MtOutput *output)
{
  g_autofree char *name = name_robot (plan->scene, file);
  const MtProgress splitting = mt_progress_stage (options.progress, 0, 0.9);

  switch (options.format) {
  case MT_EXPORT_MJCF:
    return mt_mjcf_write (plan, name, options.pieces > 0 ? options.pieces : MT_DEFAULT_PIECES,
                          output, &splitting);
  case MT_EXPORT_GLTF:
    return mt_gltf_write (plan->scene, mt_path_has_extension (file, ".glb"));
  case MT_EXPORT_VRML:
    return mt_vrml_write (plan->scene);
  default:
    return mt_urdf_write (plan, name, NULL, output);
  }
}

/* Returns the path of the main file. */
static char *
write_files (const MtPlan *plan, const char *path, MtExportOptions options, GError **error)
{
  const gboolean is_package = options.format == MT_EXPORT_ROS2;
  g_autofree char *file = g_path_get_basename (path);
  g_autofree char *folder = is_package ? g_strdup (path) : g_path_get_dirname (path);
  g_autofree char *package = name_package (file);
  g_autofree char *relative =
    is_package ? g_strconcat ("urdf/", package, ".urdf", NULL) : g_strdup (file);
  g_autoptr (MtOutput) output = mt_output_new (folder);
  g_autoptr (GBytes) bytes =
    is_package
      ? mt_urdf_write (plan,
                       mt_scene_get_name (plan->scene) ? mt_scene_get_name (plan->scene) : package,
                       package, output)
      : make_main_file (plan, file, options, output);

  if (is_package)
    mt_urdf_add_package (output, package, relative, mt_urdf_get_root_name (plan));

  if (!bytes || !mt_progress_report (options.progress, 9, 10))
    mt_refuse (error, _ ("Saving was cancelled."));
  else if (mt_output_commit (output, relative, bytes, error))
    return is_package ? g_build_filename (folder, relative, NULL) : g_strdup (path);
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
try_in_mujoco (MtExport *export, const MtPlan *plan, MtExportFormat format)
{
  g_autoptr (GError) error = NULL;

  export->tried =
    mt_trial_run (&export->trial, plan, export->path, format != MT_EXPORT_MJCF, &error);
  export->trial_failure = error ? g_strdup (error->message) : NULL;

  for (guint i = 0; i < export->trial.overlaps->len; i++) {
    const MtPartPair pair = g_array_index (export->trial.overlaps, MtPartPair, i);
    g_autofree char *names = mt_collision_describe (plan->scene, pair);

    if (!has_overlap (export->findings, pair))
      mt_findings_add (
        export->findings,
        (MtFinding){ MT_FINDING_OVERLAP, pair.second, pair.first, NULL,
                     pair.first != MT_NO_PART ? MT_MEND_ALLOW : MT_MEND_NONE },
        _ ("As convex pieces, %s overlap at rest. Use more pieces, or allow the pair."), names);
  }
}

MtExport *
mt_export (const MtScene *scene, const char *path, MtExportOptions options, GError **error)
{
  const gboolean is_physical = mt_export_format_is_physical (options.format);
  g_autoptr (MtExport) export = g_new0 (MtExport, 1);

  export->findings = mt_readiness_check (scene, options.format);
  export->n_foreseen = export->findings->len;
  if (!check_possible (export->findings, error) ||
      !mt_scene_check_not_a_source (scene, path, error))
    return NULL;

  g_autoptr (MtPlan) plan = mt_plan_new (scene, is_physical ? MT_PLAN_SHAPES : 0);

  if (plan->n_bodies == 0)
    mt_refuse (error, _ ("There is nothing to export: the assembly has no parts but obstacles."));
  else
    export->path = write_files (plan, path, options, error);

  if (export->path && is_physical)
    try_in_mujoco (export, plan, options.format);
  return export->path ? g_steal_pointer (&export) : NULL;
}

void
mt_export_free (MtExport *export)
{
  g_free (export->path);
  g_array_unref (export->findings);
  mt_trial_clear (&export->trial);
  g_free (export->trial_failure);
  g_free (export);
}

char *
mt_export_describe_trial (const MtExport *export)
{
  const MtTrial *trial = &export->trial;

  if (!export->tried)
    return export->trial_failure
             ? g_strdup_printf (_ ("MuJoCo cannot load it: %s"), export->trial_failure)
             : NULL;

  return g_strdup_printf (
    mt_trial_agrees (trial)
      ? _ (
          "MuJoCo loads it and agrees. The largest differences are %s mm, %s°, and %s ppm in mass and inertia.")
      : _ (
          "MuJoCo loads it but disagrees. The largest differences are %s mm, %s°, and %s ppm in mass and inertia."),
    mt_number_rounded (trial->position, 6).text,
    mt_number_rounded (mt_degrees (trial->angle), 6).text,
    mt_number_rounded (1e6 * mt_max (trial->mass, trial->inertia), 3).text);
}
