#include "document/load.h"

#include "base/file.h"
#include "collision/query.h"
#include "edit/split.h"
#include "formats/format.h"
#include "formats/import.h"
#include "formats/robot-file.h"
#include "geometry/polytope.h"
#include "geometry/shading.h"
#include "model/mass-properties.h"

static int
compare_naturally (gconstpointer a, gconstpointer b)
{
  g_autofree char *first_name = g_filename_display_name (*(const char *const *) a);
  g_autofree char *second_name = g_filename_display_name (*(const char *const *) b);
  g_autofree char *first = g_utf8_collate_key_for_filename (first_name, -1);
  g_autofree char *second = g_utf8_collate_key_for_filename (second_name, -1);

  return strcmp (first, second);
}

/* Links to folders are not followed, since they may lead in a circle. */
static void
list_folder (const char *path, GPtrArray *files)
{
  g_autoptr (GDir) folder = g_dir_open (path, 0, NULL);

  for (const char *name = folder ? g_dir_read_name (folder) : NULL; name;
       name = g_dir_read_name (folder)) {
    g_autofree char *entry = g_build_filename (path, name, NULL);
    const gboolean is_folder = g_file_test (entry, G_FILE_TEST_IS_DIR);

    if (name[0] == '.')
      continue;

    if (is_folder && !g_file_test (entry, G_FILE_TEST_IS_SYMLINK))
      list_folder (entry, files);
    else if (!is_folder && mt_format_is_part (mt_format_from_path (entry)))
      g_ptr_array_add (files, g_steal_pointer (&entry));
  }
}

static void
add_folder (MtLoad *load, const char *path, GPtrArray *parts)
{
  GPtrArray *files = g_ptr_array_new_with_free_func (g_free);

  list_folder (path, files);
  if (files->len == 0)
    mt_warn_at (load->report, path, 0, _ ("The folder holds no part files."));

  g_ptr_array_sort (files, compare_naturally);
  g_ptr_array_extend_and_steal (parts, files);
}

static MtScene *
read_robot (MtLoad *load, const char *path, MtRobotReading reading)
{
  g_autoptr (GError) error = NULL;

  g_free (load->robot_path);
  load->robot_path = g_strdup (path);
  mt_open_needs_clear (&load->needs);
  load->needs = mt_open_needs_new ();
  reading.options.needs = &load->needs;

  MtScene *scene = mt_robot_load (path, reading, &error);

  load->has_failed = !scene;
  if (!scene)
    mt_warn_at (load->report, NULL, 0, "%s", error->message);
  return scene;
}

static void
open_assembly (MtLoad *load, const char *path, MtRobotReading reading)
{
  g_autofree char *fingerprint = mt_file_fingerprint (path);

  reading.imported = &load->imported;
  if (load->assembly_path) {
    mt_warn_at (load->report, path, 0, _ ("Only one assembly can be open in a window."));
  } else if (mt_scene_advance (&load->scene, read_robot (load, path, reading))) {
    load->assembly_path = g_strdup (path);
    load->fingerprint = g_steal_pointer (&fingerprint);
  }
}

/* It is read here only to learn what it needs. The command gives the warnings. */
static void
include_robot (MtLoad *load, const char *path, MtRobotReading reading)
{
  g_autofree char *absolute = mt_path_absolute (path);
  const MtOpenOptions options = reading.options;

  reading.warnings = NULL;

  g_autoptr (MtScene) robot = read_robot (load, path, reading);

  if (!robot)
    return;

  mt_script_add (load->additions, NULL, "include %s", absolute);
  for (guint i = 0; options.arguments && options.arguments[i]; i++)
    mt_script_extend (load->additions, NULL, "--arg=%s", options.arguments[i]);
  for (guint i = 0; options.package_paths && options.package_paths[i]; i++)
    mt_script_extend (load->additions, NULL, "--package-path=%s", options.package_paths[i]);
}

static gboolean
opens_as_robot (const MtLoad *load, const char *path, MtLoadFlags flags)
{
  if (mt_format_is_part (mt_format_from_path (path)) &&
      (load->assembly_path || flags & MT_LOAD_AS_PARTS))
    return FALSE;
  return mt_robot_file_is_robot (path);
}

/* A mesh in one node is a part, however many shells it has. */
static gboolean
is_product (const char *path)
{
  const MtFormat format = mt_format_from_path (path);
  g_auto (MtPartFile) file = { 0 };

  if (format != MT_FORMAT_GLTF && format != MT_FORMAT_GLB && format != MT_FORMAT_DAE &&
      format != MT_FORMAT_JT)
    return format == MT_FORMAT_STEP;
  if (!mt_part_file_read (path, &file, NULL, NULL) || !file.mesh->runs)
    return FALSE;

  for (guint i = 0; i < file.mesh->runs->len; i++)
    if (g_array_index (file.mesh->runs, MtMeshRun, i).body > 1)
      return TRUE;

  return FALSE;
}

static void
prepare (const MtPart *part)
{
  const MtMesh *shown = mt_part_get_shown_mesh (part);

  mt_part_count_bodies (part);
  mt_part_get_volume (part);

  if (shown) {
    mt_mesh_get_shading (shown);
    mt_query_prepare (shown);
  }

  if (part->solid) {
    mt_mesh_get_polytope (part->solid);
    mt_query_prepare (part->solid);
  }
}

void
mt_load_prepare (const MtScene *scene, const MtProgress *progress)
{
  const guint count = mt_scene_count_parts (scene);

  for (guint i = 0; i < count && mt_progress_report (progress, i, count); i++)
    prepare (mt_scene_part_at (scene, i));
}

MtLoad *
mt_load_files (const char *const *paths, MtLoadFlags flags, const MtProgress *progress)
{
  return mt_load_files_with (paths, flags, (MtOpenOptions){ 0 }, progress);
}

MtLoad *
mt_load_files_with (const char *const *paths, MtLoadFlags flags, MtOpenOptions options,
                    const MtProgress *progress)
{
  g_autoptr (MtLoad) load = g_new0 (MtLoad, 1);
  g_autoptr (GPtrArray) parts = g_ptr_array_new_with_free_func (g_free);
  MtWarnings *warnings = mt_warnings_new ();
  const MtProgress reading = mt_progress_stage (progress, 0, 0.6);
  const MtProgress preparing = mt_progress_stage (progress, 0.6, 1);
  const MtRobotReading robot = { .progress = &reading, .warnings = warnings, .options = options };

  load->needs = mt_open_needs_new ();
  load->additions = mt_script_new ();
  load->report = mt_warnings_new ();

  for (; *paths; paths++) {
    if (g_file_test (*paths, G_FILE_TEST_IS_DIR))
      add_folder (load, *paths, parts);
    else if (!opens_as_robot (load, *paths, flags))
      g_ptr_array_add (parts, g_strdup (*paths));
    else if (flags & MT_LOAD_AS_PARTS ||
             ((flags & MT_LOAD_JOINING || load->scene) && !mt_robot_file_is_assembly (*paths)))
      include_robot (load, *paths, robot);
    else
      open_assembly (load, *paths, robot);
  }

  for (guint i = 0; i < parts->len; i++) {
    g_autofree char *path = mt_path_absolute (parts->pdata[i]);

    mt_script_add (load->additions, NULL,
                   flags & MT_LOAD_SIDE_BY_SIDE ? "add %s --aside" : "add %s", path);
  }

  load->is_product = parts->len == 1 && !load->robot_path && !(flags & MT_LOAD_AS_PARTS) &&
                     is_product (parts->pdata[0]);
  g_ptr_array_extend_and_steal (load->report, warnings);
  if (load->scene)
    mt_load_prepare (load->scene, &preparing);

  return mt_progress_report (progress, 1, 1) ? g_steal_pointer (&load) : NULL;
}

void
mt_load_free (MtLoad *load)
{
  g_clear_pointer (&load->scene, mt_scene_unref);
  g_free (load->assembly_path);
  g_free (load->fingerprint);
  g_free (load->robot_path);
  mt_open_needs_clear (&load->needs);
  g_ptr_array_unref (load->additions);
  g_ptr_array_unref (load->report);
  g_free (load);
}
