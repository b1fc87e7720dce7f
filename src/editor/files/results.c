#include "editor/files/results.h"

#include "base/file.h"
#include "editor/files/chooser.h"
#include "formats/export/surface-file.h"
#include "formats/mesh-files.h"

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
ask (MtPanel *panel, MtChoice choice, const char *name)
{
  g_autofree char *near = mt_results_get_nearby_file (panel, name);

  mt_choose_files (GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (panel))), choice, near, on_chosen,
                   panel);
}

void
mt_results_save_table (MtPanel *panel, const char *name, GBytes *bytes)
{
  g_object_set_data_full (G_OBJECT (panel), "table-to-save", bytes, (GDestroyNotify) g_bytes_unref);
  ask (panel, MT_CHOOSE_TABLE_NAME, name);
}

void
mt_results_save_mesh (MtPanel *panel, const char *name, const MtMesh *mesh)
{
  g_object_set_data_full (G_OBJECT (panel), "mesh-to-save", mt_mesh_ref (mesh),
                          (GDestroyNotify) mt_mesh_unref);
  ask (panel, MT_CHOOSE_MESH_NAME, name);
}
