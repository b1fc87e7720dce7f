#include "editor/panels/tree-panel.h"

#include "contact/contacts.h"
#include "editor/actions/part-menu.h"
#include "editor/panels/tree-row.h"
#include "editor/state/editing.h"
#include "model/compare.h"
#include "model/ids.h"

struct _MtTreePanel {
  MtPanel parent_instance;

  GtkEditable *search;
  GtkScrolledWindow *scroller;
  GtkListBox *list;

  MtPartId dragged; /* While a row of this very tree is being dragged. */
  int frames_to_scroll;
  MtScene *listed;
  GHashTable *rows; /* By MtPartId. */

  GArray *selected; /* MtPartId: the selection as the rows show it. */
  GArray *marked;   /* MtPartId: the rows that show a state. */
};

G_DEFINE_FINAL_TYPE (MtTreePanel, mt_tree_panel, MT_TYPE_PANEL)

static MtTreeRow *
row_of (MtTreePanel *self, MtPartId id)
{
  return g_hash_table_lookup (self->rows, GUINT_TO_POINTER (id));
}

static GArray *
folded (MtTreePanel *self)
{
  return mt_workbench_get_folded (mt_panel_get_workbench (self));
}

static gboolean
matches (const char *name, const char *search)
{
  g_autofree char *folded_name = g_utf8_casefold (name, -1);
  g_autofree char *folded_search = g_utf8_casefold (search, -1);

  return strstr (folded_name, folded_search) != NULL;
}

static gboolean
is_listed (GtkListBoxRow *row, gpointer data)
{
  MtTreePanel *self = data;
  const MtPart *part = mt_scene_get_part (self->listed, mt_tree_row_get_id (MT_TREE_ROW (row)));
  const char *search = gtk_editable_get_text (self->search);

  return *search ? matches (part->name, search)
                 : !mt_ids_carry (folded (self), self->listed, part->joint.parent);
}

static void
add_heading (GtkListBoxRow *row, GtkListBoxRow *before, gpointer data)
{
  GtkWidget *heading = NULL;

  if (mt_tree_row_is_loose (MT_TREE_ROW (row)) &&
      !(before && mt_tree_row_is_loose (MT_TREE_ROW (before)))) {
    heading = g_object_new (GTK_TYPE_LABEL, "label", _ ("Loose parts"), "xalign", 0.0F, NULL);
    gtk_widget_add_css_class (heading, "section-title");
  }

  gtk_list_box_row_set_header (row, heading);
}

static void
on_folded (MtTreePanel *self, MtTreeRow *row)
{
  const MtPartId id = mt_tree_row_get_id (row);

  if (!mt_ids_remove (folded (self), id))
    g_array_append_val (folded (self), id);

  mt_tree_row_set_folded (row, mt_ids_contain (folded (self), id));
  gtk_list_box_invalidate_filter (self->list);
}

/* Loose parts are listed after the trees. */
static void
list_parts (MtTreePanel *self, const MtScene *scene)
{
  g_autoptr (GArray) outline = mt_scene_outline (scene);
  const MtOutlineRow *entries = (const MtOutlineRow *) outline->data;
  GtkAdjustment *scroll = gtk_scrolled_window_get_vadjustment (self->scroller);
  const double scrolled = gtk_adjustment_get_value (scroll);
  int in_trees = 0;

  while (gtk_list_box_get_row_at_index (self->list, 0))
    gtk_list_box_remove (self->list, GTK_WIDGET (gtk_list_box_get_row_at_index (self->list, 0)));

  g_hash_table_remove_all (self->rows);
  g_array_set_size (self->selected, 0);
  g_array_set_size (self->marked, 0);
  mt_scene_advance (&self->listed, mt_scene_ref (scene));

  for (guint i = 0; i < outline->len; i++) {
    MtTreeRow *row =
      mt_tree_row_new (entries[i], i + 1 < outline->len && entries[i + 1].depth > entries[i].depth);

    mt_tree_row_set_folded (row, mt_ids_contain (folded (self), entries[i].part->id));
    g_signal_connect_swapped (row, "folded", G_CALLBACK (on_folded), self);
    g_hash_table_insert (self->rows, GUINT_TO_POINTER (entries[i].part->id), row);
    gtk_list_box_insert (self->list, GTK_WIDGET (row),
                         mt_tree_row_is_loose (row) ? -1 : in_trees++);
  }

  gtk_adjustment_set_value (scroll, scrolled);
}

/* Rows that were just listed or unfiltered get their places in the first frame, so this acts in
 * the second. */
static gboolean
scroll_to_active (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  MtTreePanel *self = MT_TREE_PANEL (widget);
  const MtPart *active = mt_workbench_get_active (mt_panel_get_workbench (self));
  GtkWidget *row = active ? GTK_WIDGET (row_of (self, active->id)) : NULL;
  graphene_rect_t bounds;

  if (--self->frames_to_scroll > 0)
    return G_SOURCE_CONTINUE;

  if (row && gtk_widget_get_mapped (row) &&
      gtk_widget_compute_bounds (row, GTK_WIDGET (self->list), &bounds))
    gtk_adjustment_clamp_page (gtk_scrolled_window_get_vadjustment (self->scroller),
                               bounds.origin.y, bounds.origin.y + 1.5 * bounds.size.height);

  return G_SOURCE_REMOVE;
}

static void
show_selection (MtTreePanel *self, const GArray *selection)
{
  if (mt_ids_equal (selection, self->selected))
    return;

  gtk_list_box_unselect_all (self->list);
  for (guint i = 0; i < selection->len; i++)
    gtk_list_box_select_row (
      self->list, GTK_LIST_BOX_ROW (row_of (self, g_array_index (selection, MtPartId, i))));

  if (self->frames_to_scroll == 0)
    gtk_widget_add_tick_callback (GTK_WIDGET (self), scroll_to_active, NULL, NULL);
  self->frames_to_scroll = 2;

  g_array_set_size (self->selected, 0);
  g_array_append_vals (self->selected, selection->data, selection->len);
}

/* Only the rows that have a state or had one are touched, so a drag costs the same in any tree. */
static void
show_states (MtTreePanel *self, const MtView *view)
{
  const guint before = self->marked->len;

  g_array_append_vals (self->marked, view->hidden->data, view->hidden->len);
  for (guint i = 0; view->contacts && i < view->contacts->len; i++) {
    const MtPartContact *pair = &g_array_index (view->contacts, MtPartContact, i);

    g_array_append_vals (self->marked, (const MtPartId[]){ pair->moving, pair->other }, 2);
  }

  for (guint i = 0; i < self->marked->len; i++) {
    const MtPartId id = g_array_index (self->marked, MtPartId, i);

    if (row_of (self, id))
      mt_tree_row_set_state (row_of (self, id), mt_contacts_state_of (view->contacts, id),
                             mt_ids_contain (view->hidden, id));
  }

  g_array_remove_range (self->marked, 0, before);
}

static void
refresh (MtPanel *panel)
{
  MtTreePanel *self = MT_TREE_PANEL (panel);
  MtWorkbench *workbench = mt_panel_get_workbench (self);
  const MtScene *scene = mt_workbench_get_revision (workbench);

  if (!self->listed ||
      (scene != self->listed && !mt_scene_has_same_structure (scene, self->listed))) {
    const gboolean had_focus = gtk_widget_get_focus_child (GTK_WIDGET (self->list)) != NULL;
    const MtPart *active = mt_workbench_get_active (workbench);

    list_parts (self, scene);
    if (had_focus && active)
      gtk_widget_grab_focus (GTK_WIDGET (row_of (self, active->id)));
  }

  mt_scene_advance (&self->listed, mt_scene_ref (scene));
  show_selection (self, mt_workbench_get_selection (workbench));
  show_states (self, mt_workbench_get_view (workbench));
}

/* Parts keep the order in which they were selected, so that the newest is the active one. */
static void
on_selection_changed (MtTreePanel *self)
{
  if (mt_panel_is_refreshing (self))
    return;

  g_autoptr (GList) rows = gtk_list_box_get_selected_rows (self->list);

  for (guint i = self->selected->len; i-- > 0;)
    if (!gtk_list_box_row_is_selected (
          GTK_LIST_BOX_ROW (row_of (self, g_array_index (self->selected, MtPartId, i)))))
      g_array_remove_index (self->selected, i);

  for (const GList *link = rows; link; link = link->next)
    mt_ids_add (self->selected, mt_tree_row_get_id (link->data));

  MtWorkbench *workbench = mt_panel_get_workbench (self);

  /* While a task is open, a row names its target, and the selection goes back to what it was. */
  if (self->selected->len == 1 &&
      mt_workbench_offer (workbench, g_array_index (self->selected, MtPartId, 0)))
    mt_panel_refresh (self);
  else
    mt_workbench_set_selection (workbench, (const MtPartId *) self->selected->data,
                                self->selected->len);
}

static void
on_activated (MtTreePanel *self)
{
  mt_workbench_fit (mt_panel_get_workbench (self), FALSE);
}

static void
on_search (MtTreePanel *self)
{
  gtk_list_box_invalidate_filter (self->list);
}

/* Enter in the search selects the first match. */
static void
on_search_entered (MtTreePanel *self)
{
  for (int i = 0; gtk_list_box_get_row_at_index (self->list, i); i++) {
    GtkListBoxRow *row = gtk_list_box_get_row_at_index (self->list, i);

    if (is_listed (row, self)) {
      gtk_editable_set_text (self->search, "");
      mt_workbench_select (mt_panel_get_workbench (self), mt_tree_row_get_id (MT_TREE_ROW (row)));
      gtk_list_box_invalidate_filter (self->list);
      gtk_widget_grab_focus (GTK_WIDGET (row));
      return;
    }
  }
}

static gboolean
on_key (MtTreePanel *self, guint key)
{
  GtkWidget *focus = gtk_widget_get_focus_child (GTK_WIDGET (self->list));

  if (!MT_IS_TREE_ROW (focus) || (key != GDK_KEY_Left && key != GDK_KEY_Right))
    return FALSE;

  if (mt_ids_contain (folded (self), mt_tree_row_get_id (MT_TREE_ROW (focus))) ==
      (key == GDK_KEY_Right))
    on_folded (self, MT_TREE_ROW (focus));

  return TRUE;
}

static MtPartId
part_at (MtTreePanel *self, double y)
{
  GtkListBoxRow *row = gtk_list_box_get_row_at_y (self->list, (int) y);

  return row ? mt_tree_row_get_id (MT_TREE_ROW (row)) : MT_NO_PART;
}

static void
on_secondary_click (MtTreePanel *self, int count, double x, double y)
{
  if (part_at (self, y) != MT_NO_PART)
    mt_part_menu_pop_up (GTK_WIDGET (self->list), mt_panel_get_workbench (self), part_at (self, y),
                         x, y);
}

static GdkContentProvider *
on_drag_prepare (MtTreePanel *self, double x, double y, GtkDragSource *source)
{
  const MtPartId id = part_at (self, y);

  if (id == MT_NO_PART)
    return NULL;

  g_autoptr (GdkPaintable) picture = gtk_widget_paintable_new (GTK_WIDGET (row_of (self, id)));

  self->dragged = id;
  gtk_drag_source_set_icon (source, picture, -8, -8);
  return gdk_content_provider_new_typed (G_TYPE_UINT, id);
}

static void
on_drag_end (MtTreePanel *self)
{
  self->dragged = MT_NO_PART;
}

static GdkDragAction
on_drag_motion (MtTreePanel *self, double x, double y)
{
  GtkListBoxRow *row = gtk_list_box_get_row_at_y (self->list, (int) y);

  if (row)
    gtk_list_box_drag_highlight_row (self->list, row);
  else
    gtk_list_box_drag_unhighlight_row (self->list);

  return GDK_ACTION_MOVE;
}

static void
on_drag_leave (MtTreePanel *self)
{
  gtk_list_box_drag_unhighlight_row (self->list);
}

/* A drop on a part hangs the dragged ones on it, and a drop below the list frees them. */
static gboolean
on_drop (MtTreePanel *self, const GValue *value, double x, double y)
{
  MtWorkbench *workbench = mt_panel_get_workbench (self);
  const MtScene *scene = mt_workbench_get_revision (workbench);

  const MtPartId dragged = g_value_get_uint (value);
  const MtPartId parent = part_at (self, y);

  on_drag_leave (self);
  if (dragged != self->dragged || !mt_scene_get_part (scene, dragged) || parent == dragged)
    return FALSE;

  if (!mt_ids_contain (self->selected, dragged))
    mt_workbench_select (workbench, dragged);

  if (!mt_workbench_do (workbench, parent != MT_NO_PART ? "reparent %L --to=%P" : "reparent %L",
                        mt_workbench_get_selection (workbench), parent))
    return FALSE;

  if (parent != MT_NO_PART)
    mt_workbench_tell_with_undo (
      workbench, _ ("Attached to “%s”"),
      mt_scene_get_part (mt_workbench_get_revision (workbench), parent)->name);

  return TRUE;
}

static void
mt_tree_panel_finalize (GObject *object)
{
  MtTreePanel *self = MT_TREE_PANEL (object);

  g_clear_pointer (&self->listed, mt_scene_unref);
  g_hash_table_unref (self->rows);

  g_array_unref (self->selected);
  g_array_unref (self->marked);

  G_OBJECT_CLASS (mt_tree_panel_parent_class)->finalize (object);
}

static void
mt_tree_panel_class_init (MtTreePanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = mt_tree_panel_finalize;

  MT_PANEL_CLASS (klass)->refresh = refresh;

  gtk_widget_class_set_template_from_resource (widget_class, MT_TEMPLATE ("tree-panel"));
  gtk_widget_class_bind_template_child (widget_class, MtTreePanel, search);
  gtk_widget_class_bind_template_child (widget_class, MtTreePanel, scroller);
  gtk_widget_class_bind_template_child (widget_class, MtTreePanel, list);
  gtk_widget_class_bind_template_callback (widget_class, on_selection_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_search);
  gtk_widget_class_bind_template_callback (widget_class, on_search_entered);
  gtk_widget_class_bind_template_callback (widget_class, on_key);
  gtk_widget_class_bind_template_callback (widget_class, on_secondary_click);
  gtk_widget_class_bind_template_callback (widget_class, on_drag_prepare);
  gtk_widget_class_bind_template_callback (widget_class, on_drag_end);
  gtk_widget_class_bind_template_callback (widget_class, on_drag_motion);
  gtk_widget_class_bind_template_callback (widget_class, on_drag_leave);
  gtk_widget_class_bind_template_callback (widget_class, on_drop);
}

static void
mt_tree_panel_init (MtTreePanel *self)
{
  self->rows = g_hash_table_new (NULL, NULL);

  self->selected = mt_ids_new ();
  self->marked = mt_ids_new ();

  gtk_widget_init_template (GTK_WIDGET (self));
  mt_panel_set_first_focus (self, GTK_WIDGET (self->search));
  gtk_list_box_set_filter_func (self->list, is_listed, self, NULL);
  gtk_list_box_set_header_func (self->list, add_heading, NULL, NULL);
}
