#include "editor/panels/tree-drag.h"

#include "base/error.h"
#include "editor/panels/tree-row.h"
#include "editor/state/editing.h"
#include "model/ids.h"

typedef struct {
  GtkListBox *list;
  MtWorkbench *workbench;
  GArray *dragged; /* MtPartId, while a row of this very tree is being dragged. */
} TreeDrag;

static void
tree_drag_free (gpointer data)
{
  g_array_unref (((TreeDrag *) data)->dragged);
  g_free (data);
}

static GdkContentProvider *
on_prepare (TreeDrag *self, double x, double y, GtkDragSource *source)
{
  GtkListBoxRow *row = gtk_list_box_get_row_at_y (self->list, (int) y);

  if (!row)
    return NULL;

  g_autoptr (GdkPaintable) picture = gtk_widget_paintable_new (GTK_WIDGET (row));
  const GArray *parts = mt_tree_row_get_entry (row)->parts;

  g_array_append_vals (g_array_set_size (self->dragged, 0), parts->data, parts->len);
  gtk_drag_source_set_icon (source, picture, -8, -8);
  return gdk_content_provider_new_typed (G_TYPE_UINT, parts->len);
}

static void
on_end (TreeDrag *self)
{
  g_array_set_size (self->dragged, 0);
}

/* Nothing hangs on a group. */
static GdkDragAction
on_motion (TreeDrag *self, double x, double y)
{
  GtkListBoxRow *row = gtk_list_box_get_row_at_y (self->list, (int) y);

  if (row && mt_tree_row_get_entry (row)->id != MT_NO_PART)
    gtk_list_box_drag_highlight_row (self->list, row);
  else
    gtk_list_box_drag_unhighlight_row (self->list);

  return GDK_ACTION_MOVE;
}

static void
on_leave (TreeDrag *self)
{
  gtk_list_box_drag_unhighlight_row (self->list);
}

static gboolean
on_drop (TreeDrag *self, const GValue *value, double x, double y)
{
  MtWorkbench *workbench = self->workbench;
  const MtTreeEntry *target = mt_tree_row_find_entry (self->list, y);
  const MtPartId parent = target ? target->id : MT_NO_PART;

  on_leave (self);
  mt_ids_keep_present (self->dragged, mt_workbench_get_revision (workbench));
  if (self->dragged->len == 0 || (target && parent == MT_NO_PART) ||
      mt_ids_contain (self->dragged, parent))
    return FALSE;

  mt_workbench_aim_at (workbench, self->dragged);
  if (!mt_workbench_do (workbench, parent != MT_NO_PART ? "reparent %L --to=%P" : "reparent %L",
                        mt_workbench_get_selection (workbench), parent))
    return FALSE;

  if (parent != MT_NO_PART)
    mt_workbench_tell_with_undo (
      workbench, _ ("Attached to “%s”"),
      mt_scene_get_part (mt_workbench_get_revision (workbench), parent)->name);

  return TRUE;
}

void
mt_tree_drag_enable (GtkListBox *list, MtWorkbench *workbench)
{
  TreeDrag *self = g_new (TreeDrag, 1);
  GtkDragSource *source = gtk_drag_source_new ();
  GtkDropTarget *target = gtk_drop_target_new (G_TYPE_UINT, GDK_ACTION_MOVE);

  *self = (TreeDrag){ list, workbench, mt_ids_new () };
  g_object_set_data_full (G_OBJECT (list), "drag", self, tree_drag_free);

  gtk_drag_source_set_actions (source, GDK_ACTION_MOVE);
  g_signal_connect_swapped (source, "prepare", G_CALLBACK (on_prepare), self);
  g_signal_connect_swapped (source, "drag-end", G_CALLBACK (on_end), self);
  g_signal_connect_swapped (target, "motion", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (target, "leave", G_CALLBACK (on_leave), self);
  g_signal_connect_swapped (target, "drop", G_CALLBACK (on_drop), self);
  gtk_widget_add_controller (GTK_WIDGET (list), GTK_EVENT_CONTROLLER (source));
  gtk_widget_add_controller (GTK_WIDGET (list), GTK_EVENT_CONTROLLER (target));
}
