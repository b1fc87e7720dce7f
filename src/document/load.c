#include "document/load.h"

#include "base/file.h"
#include "collision/query.h"
#include "edit/copy.h"
#include "edit/layout.h"
#include "edit/part.h"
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
    mt_warn_at (load->failures, path, 0, _ ("The folder holds no part files."));

  g_ptr_array_sort (files, compare_naturally);
  g_ptr_array_extend_and_steal (parts, files);
}

static void
open_assembly (MtLoad *load, const char *path, const MtProgress *progress)
{
  g_autofree char *fingerprint = mt_file_fingerprint (path);
  g_autoptr (GError) error = NULL;

  if (load->assembly_path) {
    mt_warn_at (load->failures, path, 0, _ ("Only one assembly can be open in a window."));
  } else if (mt_scene_advance (
               &load->scene,
               mt_robot_load (path, (MtRobotReading){ progress, load->warnings, &load->imported },
                              &error))) {
    load->assembly_path = g_strdup (path);
    load->fingerprint = g_steal_pointer (&fingerprint);
  } else {
    mt_warn_at (load->failures, NULL, 0, "%s", error->message);
  }
}

static gboolean
opens_as_robot (const MtLoad *load, const char *path, MtLoadFlags flags)
{
  if (mt_format_is_part (mt_format_from_path (path)) &&
      (load->assembly_path || flags & MT_LOAD_AS_PARTS))
    return FALSE;
  return mt_robot_file_is_robot (path);
}

static void
add_part (MtLoad *load, const char *path, MtLoadFlags flags, const MtProgress *progress)
{
  const guint index = mt_scene_count_parts (load->scene);
  g_autofree char *name = mt_import_suggest_name (load->scene, path);
  g_auto (MtShape) shape = { 0 };
  g_autofree char *guess = NULL;
  g_autoptr (GError) error = NULL;

  if (!mt_import_shape (load->scene, path, (MtImportOptions){ .progress = progress }, &shape,
                        &guess, load->warnings, &error) ||
      !mt_scene_advance (&load->scene, mt_edit_add (load->scene, name, &shape, &error))) {
    mt_warn_at (load->failures, NULL, 0, "%s", error->message);
    return;
  }

  if (guess)
    g_ptr_array_add (load->guesses, g_steal_pointer (&guess));
  if (flags & MT_LOAD_SIDE_BY_SIDE)
    mt_scene_advance (
      &load->scene,
      mt_layout_set_aside (load->scene, mt_scene_part_at (load->scene, index)->id, NULL));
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
mt_load_files (const MtScene *scene, const char *const *paths, MtLoadFlags flags,
               const MtProgress *progress)
{
  g_autoptr (MtLoad) load = g_new0 (MtLoad, 1);
  g_autoptr (GPtrArray) parts = g_ptr_array_new_with_free_func (g_free);
  const MtProgress reading = mt_progress_stage (progress, 0, 0.6);
  const MtProgress preparing = mt_progress_stage (progress, 0.6, 1);

  load->scene = mt_scene_ref (scene);
  load->warnings = mt_warnings_new ();
  load->guesses = mt_warnings_new ();
  load->failures = mt_warnings_new ();

  for (; *paths; paths++) {
    if (g_file_test (*paths, G_FILE_TEST_IS_DIR))
      add_folder (load, *paths, parts);
    else if (opens_as_robot (load, *paths, flags))
      open_assembly (load, *paths, &reading);
    else
      g_ptr_array_add (parts, g_strdup (*paths));
  }

  load->first_added = mt_scene_count_parts (load->scene);
  for (guint i = 0; i < parts->len && mt_progress_report (&reading, i, parts->len); i++)
    add_part (load, g_ptr_array_index (parts, i), flags, &reading);

  mt_load_prepare (load->scene, &preparing);

  return mt_progress_report (progress, 1, 1) ? g_steal_pointer (&load) : NULL;
}

char *
mt_load_describe (const MtLoad *load)
{
  const GPtrArray *const lists[] = { load->failures, load->warnings, load->guesses };
  GString *text = g_string_new (NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (lists); i++)
    for (guint k = 0; k < lists[i]->len; k++)
      g_string_append_printf (text, "%s%s", text->len > 0 ? "\n" : "",
                              (const char *) g_ptr_array_index (lists[i], k));

  return g_string_free (text, text->len == 0);
}

void
mt_load_free (MtLoad *load)
{
  mt_scene_unref (load->scene);
  g_free (load->assembly_path);
  g_free (load->fingerprint);
  g_ptr_array_unref (load->warnings);
  g_ptr_array_unref (load->guesses);
  g_ptr_array_unref (load->failures);
  g_free (load);
}

MtScene *
mt_load_add_to (const MtLoad *load, const MtScene *scene, GError **error)
{
  return mt_edit_adopt (scene, load->scene, load->first_added, error);
}
