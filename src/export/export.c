#include "export/export.h"

#include "base/error.h"
#include "base/file.h"
#include "base/number.h"
#include "base/text.h"
#include "contact/collision-world.h"
#include "edit/seal.h"
#include "export/findings.h"
#include "export/readiness.h"
#include "formats/mesh-files.h"
#include "formats/robot-file.h"
#include "model/control.h"
#include "model/draft.h"
#include "model/kept-mjcf.h"

#include <mujoco/mujoco.h>

/* In millimetres. A true cylinder reaches a little lower than its facets. */
#define GROUND_CLEARANCE 0.5

/* The robot's own name, or else that of the file. */
static char *
name_robot (const MtScene *scene, const char *file)
{
  g_autofree char *stem = g_strndup (
    file, strrchr (file, '.') > file ? (gsize) (strrchr (file, '.') - file) : strlen (file));

  return mt_text_tidy (mt_scene_get_name (scene) ? mt_scene_get_name (scene) : stem);
}

static GPtrArray *
list_sources (const MtScene *scene)
{
  GPtrArray *paths = mt_scene_list_files (scene);
  g_autoptr (GList) textures =
    mt_scene_get_textures (scene) ? g_hash_table_get_values (mt_scene_get_textures (scene)) : NULL;

  for (const GList *each = textures; each; each = each->next)
    g_ptr_array_add (paths, each->data);
  return paths;
}

/* Returns the path of the main file. */
static char *
write_files (const MtExportModel *robot, const char *path, MtExportOptions options,
             MtOutput *output, GError **error)
{
  const gboolean is_folder = !options.exporter->proposed;
  g_autofree char *file = g_path_get_basename (path);
  g_autofree char *name = name_robot (robot->scene, file);
  MtExportJob job = { robot, path, name, options.pieces, output, options.progress, NULL, NULL };

  if (!is_folder)
    mt_output_recall (output, file);

  g_autoptr (MtCancelScope) scope = mt_progress_enter (options.progress);
  g_autoptr (GBytes) bytes = options.exporter->write (&job);
  g_autofree char *within = job.main_file;
  g_autoptr (GPtrArray) sources = list_sources (robot->scene);

  if (job.error)
    g_propagate_error (error, job.error);
  else if (!bytes || !mt_progress_report (options.progress, 1, 1))
    mt_refuse (error, _ ("Saving was cancelled."));
  else if (mt_output_commit (output, is_folder ? within : file, bytes, sources, error))
    return g_build_filename (path, within, NULL);

  return NULL;
}

static void
tell_of_outdated (GArray *findings, const MtOutput *output)
{
  const GPtrArray *files = mt_output_get_outdated (output);

  for (guint i = 0; i < files->len; i++)
    mt_findings_add (
      findings, mt_finding_about (MT_FINDING_LEFT_OUT, NULL, MT_FIX_NONE),
      _ ("“%s” is yours, and is left as it is. Delete it and export again to get the new one."),
      (const char *) files->pdata[i]);
}

static void
read_back (MtExport *export, const MtExportModel *robot, const MtExporter *exporter)
{
  g_autoptr (GError) error = NULL;

  export->tried = exporter->read_back (&export->check, robot, export->path, &error);
  export->check_failure = error ? g_strdup (error->message) : NULL;
}

static gboolean
check_nothing_lost (const char *path, const MtExporter *exporter, const MtOutput *output,
                    GError **error)
{
  return exporter->check_target ? exporter->check_target (path, output, error)
                                : mt_robot_file_check_not_assembly (path, error);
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
  export->keeps_mjcf = mt_scene_get_mjcf (robot->scene) && !(robot->flags & MT_EXPORT_MODEL_URDF);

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

/* A robot on wheels is free, and has ground to stand on. One that came welded in an MJCF, or that
 * hangs on a part called "world", is meant to be held. */
static MtScene *
put_on_wheels (const MtScene *scene, const MtExporter *exporter)
{
  g_autoptr (MtScene) draft = mt_draft_fork (scene);
  MtSettings settings = mt_scene_get_settings (scene);
  const gboolean needs_floor = !settings.has_floor && exporter->has_pieces;

  for (guint i = 0; mt_exporter_is_physical (exporter) && i < mt_scene_count_parts (scene); i++) {
    const MtPart *part = mt_scene_part_at (scene, i);
    const double ground = mt_scene_find_ground (scene, part->id) - GROUND_CLEARANCE;

    if (isnan (ground) || part->role == MT_ROLE_ENVIRONMENT || part->mjcf ||
        g_str_equal (part->name, "world"))
      continue;

    mt_draft_edit_part (draft, part->id)->role = MT_ROLE_FLOATING;
    if (needs_floor)
      settings = (MtSettings){ settings.threshold, TRUE,
                               settings.has_floor ? mt_min (settings.floor, ground) : ground };
  }

  mt_draft_set_settings (draft, settings);

  MtScene *ready = mt_draft_seal (draft, NULL);

  return ready ? ready : mt_scene_ref (scene);
}

static void
tell_of_wheels (GArray *findings, const MtScene *assembly, const MtScene *scene)
{
  for (guint i = 0; i < mt_scene_count_parts (scene); i++) {
    const MtPart *part = mt_scene_part_at (scene, i);

    if (part->role != mt_scene_part_at (assembly, i)->role)
      mt_findings_add (
        findings, mt_finding_about (MT_FINDING_FILLED_IN, part, MT_FIX_NONE),
        _ (
          "“%s” stands on wheels, so it is exported free to move. To hold it, hang it on a part named “world”."),
        part->name);
  }
}

MtExport *
mt_export (const MtScene *assembly, const char *path, MtExportOptions options, GError **error)
{
  g_autoptr (MtScene) scene = put_on_wheels (assembly, options.exporter);
  const MtProgress *whole = options.progress;
  const MtProgress writing = mt_progress_stage (whole, 0.3, 0.9);
  g_autofree char *folder =
    options.exporter->proposed ? g_path_get_dirname (path) : g_strdup (path);
  g_autoptr (MtOutput) output = mt_output_new (folder);
  g_autoptr (MtExport) export = g_new0 (MtExport, 1);

  mt_progress_report (whole, 0, 10);
  export->findings = mt_readiness_check (scene, options.exporter);
  export->n_foreseen = export->findings->len;
  tell_of_wheels (export->findings, assembly, scene);
  if (!mt_scene_check_built (scene, error) || !mt_scene_check_not_a_source (scene, path, error) ||
      (!options.force && !check_nothing_lost (path, options.exporter, output, error)))
    return NULL;

  mt_progress_report (whole, 2, 10);
  options.progress = &writing;

  g_autoptr (MtExportModel) robot = mt_export_model_new (scene, options.exporter->flags);

  if (robot->n_bodies == 0)
    mt_refuse (error, _ ("There is nothing to export: the assembly has no parts but obstacles."));
  else
    export->path = write_files (robot, path, options, output, error);

  if (!export->path)
    return NULL;

  tell_of_outdated (export->findings, output);
  export->is_for_mujoco = !options.exporter->read_back;
  if (export->is_for_mujoco)
    try_in_mujoco (export, robot, output);
  else
    read_back (export, robot, options.exporter);
  return g_steal_pointer (&export);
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

  if (!export->is_for_mujoco && !export->tried)
    return g_strdup_printf (_ ("It cannot be read back: %s"), export->check_failure);
  if (export->check_failure && export->keeps_mjcf)
    return g_strdup_printf (
      _ ("MuJoCo %s cannot load it. What was kept from the MJCF may need a newer one: %s"),
      mj_versionString (), export->check_failure);
  if (!export->tried)
    return g_strdup_printf (_ ("MuJoCo cannot load it: %s"), export->check_failure);

  static const char *const verdicts[][2] = {
    { N_ (
        "Read back, it disagrees. The largest differences are %s mm, %s°, and %s ppm in mass and inertia."),
      N_ (
        "Read back, it agrees. The largest differences are %s mm, %s°, and %s ppm in mass and inertia.") },
    { N_ (
        "MuJoCo loads it but disagrees. The largest differences are %s mm, %s°, and %s ppm in mass and inertia."),
      N_ (
        "MuJoCo loads it and agrees. The largest differences are %s mm, %s°, and %s ppm in mass and inertia.") },
  };
  g_autofree char *verdict =
    g_strdup_printf (_ (verdicts[export->is_for_mujoco][mt_export_check_agrees (check)]),
                     mt_number_rounded (check->position, 6).text,
                     mt_number_rounded (mt_degrees (check->angle), 6).text,
                     mt_number_rounded (1e6 * mt_max (check->mass, check->inertia), 3).text);

  return g_strjoin (" ", verdict,
                    check->has_turned_inertia
                      ? _ ("It ignores the “rpy” of an “inertial”, so give it MJCF.")
                      : NULL,
                    NULL);
}
