#include "editor/files/results.h"

#include "base/file.h"
#include "editor/files/chooser.h"
#include "editor/jobs/slow-edit.h"
#include "editor/window/figure-window.h"
#include "formats/export/surface-file.h"
#include "formats/mesh-files.h"
#include "render/motion-figure.h"

static void
on_chosen (gpointer panel, const char *const *paths)
{
  MtWorkbench *workbench = mt_panel_get_workbench (panel);
  g_autoptr (GBytes) table = g_object_steal_data (panel, "table-to-save");
  g_autoptr (MtMesh) mesh = g_object_steal_data (panel, "mesh-to-save");
  g_autoptr (GError) error = NULL;

  if (!*paths)
    return;

  g_autofree char *name = g_filename_display_basename (*paths);

  if (mt_scene_check_not_a_source (mt_workbench_get_revision (workbench), *paths, &error) &&
      (table ? mt_file_write (*paths, table, &error)
             : mt_surface_file_save (mesh, "surface", *paths, &error)))
    mt_workbench_tell (workbench, _ ("Saved “%s”"), name);
  else
    mt_workbench_tell (workbench, "%s", error->message);
}

char *
mt_results_get_nearby_file (MtPanel *panel, const char *name)
{
  const char *path =
    mt_document_get_path (mt_workbench_get_document (mt_panel_get_workbench (panel)));

  return path ? mt_path_resolve (path, name) : g_strdup (name);
}

static void
ask (MtPanel *panel, MtChoice choice, const char *name, MtChosenFunc chosen)
{
  g_autofree char *near = mt_results_get_nearby_file (panel, name);

  mt_choose_files (GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (panel))), choice, near, chosen,
                   panel);
}

void
mt_results_save_table (MtPanel *panel, const char *name, GBytes *bytes)
{
  g_object_set_data_full (G_OBJECT (panel), "table-to-save", bytes, (GDestroyNotify) g_bytes_unref);
  ask (panel, MT_CHOOSE_TABLE_NAME, name, on_chosen);
}

void
mt_results_save_mesh (MtPanel *panel, const char *name, const MtMesh *mesh)
{
  g_object_set_data_full (G_OBJECT (panel), "mesh-to-save", mt_mesh_ref (mesh),
                          (GDestroyNotify) mt_mesh_unref);
  ask (panel, MT_CHOOSE_MESH_NAME, name, on_chosen);
}

void
mt_results_show_plots (MtPanel *panel, GPtrArray *diagrams, const char *title, const char *name)
{
  MtFigure *figure = diagrams ? mt_motion_figure_new (diagrams, title, NULL) : NULL;

  if (figure)
    mt_figure_window_show (panel, figure, mt_results_get_nearby_file (panel, name));
  else
    mt_workbench_tell (mt_panel_get_workbench (panel), "%s", _ ("There is nothing to plot."));
}

static void
tell_of_saving (gpointer panel, MtWorkbench *workbench, MtRun *run)
{
  if (run->error) {
    mt_workbench_tell (workbench, "%s", run->error->message);
    return;
  }

  g_autofree char *name =
    g_filename_display_basename (json_object_get_string_member (run->last->json, "file"));

  mt_workbench_tell (workbench, _ ("Saved “%s”"), name);
}

static void
on_animation_chosen (gpointer panel, const char *const *paths)
{
  MtWorkbench *workbench = mt_panel_get_workbench (panel);
  const MtScene *scene = mt_workbench_get_revision (workbench);
  const MtCamera camera = mt_workbench_get_camera (workbench);
  const MtView *view = mt_workbench_get_view (workbench);
  g_autoptr (MtScript) script = mt_script_new ();

  if (!*paths)
    return;

  mt_script_add (script, scene, "animate -o=%s --from=%V", *paths,
                 mt_camera_frame (&camera).axes[MT_AXIS_Z]);
  if (camera.orthographic)
    mt_script_extend (script, scene, "--orthographic");
  if (view->show_frames)
    mt_script_extend (script, scene, "--frames");
  if (view->show_joints)
    mt_script_extend (script, scene, "--joints");

  mt_slow_edit_start (panel, workbench, _ ("Working…"), mt_run_new (script, 0), tell_of_saving);
}

void
mt_results_save_animation (MtPanel *panel, const char *name)
{
  ask (panel, MT_CHOOSE_ANIMATION_NAME, name, on_animation_chosen);
}

static void
on_part_chosen (gpointer panel, const char *const *paths)
{
  g_autoptr (MtScript) script = mt_script_new ();

  if (!*paths)
    return;

  mt_script_add (script, NULL, "convert %s --part=%s", *paths,
                 g_object_get_data (panel, "part-to-save"));
  mt_slow_edit_start (panel, mt_panel_get_workbench (panel), _ ("Working…"), mt_run_new (script, 0),
                      tell_of_saving);
}

void
mt_results_save_part (MtPanel *panel, const MtPart *part)
{
  g_autofree char *name = g_strdelimit (g_strdup (part->name), G_DIR_SEPARATOR_S, '-');

  g_object_set_data_full (G_OBJECT (panel), "part-to-save", g_strdup (part->name), g_free);
  ask (panel, MT_CHOOSE_SOLID_NAME, name, on_part_chosen);
}
