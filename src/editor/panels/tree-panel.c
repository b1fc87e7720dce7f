#include "editor/panels/tree-panel.h"

#include "contact/contacts.h"
#include "editor/actions/part-menu.h"
#include "editor/panels/tree-drag.h"
#include "editor/panels/tree-row.h"
#include "editor/panels/tree-selection.h"
#include "model/compare.h"
#include "model/ids.h"

struct _MtTreePanel {
  MtPanel parent_instance;

  GtkEditable *search;
  GtkScrolledWindow *scroller;
  GtkListBox *list;

  int frames_to_scroll;
  gboolean has_been_clicked; /* The rows may then show something else than @selected. */
  MtScene *listed;
  GPtrArray *entries;     /* MtTreeEntry. */
  GHashTable *rows;       /* By MtPartId. */
  GHashTable *group_rows; /* By their entries. */
  GHashTable *toggled;    /* The keys of the groups that the user has folded or unfolded. */

  GArray *selected; /* MtPartId: the selection as the rows show it. */
  GArray *hidden;   /* MtPartId: the same for what is hidden. */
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
is_folded (MtTreePanel *self, const MtTreeEntry *entry)
{
  return entry->key ? g_hash_table_contains (self->toggled, entry->key) == entry->is_robot
                    : mt_ids_contain (folded (self), entry->id);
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
  const MtTreeEntry *entry = mt_tree_row_get_entry (row);
  const char *search = gtk_editable_get_text (self->search);

  if (*search)
    return matches (entry->name, search);

  while (entry->parent && !is_folded (self, entry->parent))
    entry = entry->parent;
  return !entry->parent;
}

static void
add_heading (GtkListBoxRow *row, GtkListBoxRow *before, gpointer data)
{
  GtkWidget *heading = NULL;

  if (mt_tree_row_get_entry (row)->is_loose &&
      !(before && mt_tree_row_get_entry (before)->is_loose)) {
    heading = g_object_new (GTK_TYPE_LABEL, "label", _ ("Loose parts"), "xalign", 0.0F, NULL);
    gtk_widget_add_css_class (heading, "section-title");
  }

  gtk_list_box_row_set_header (row, heading);
}

static void
on_folded (MtTreePanel *self, MtTreeRow *row)
{
  const MtTreeEntry *entry = mt_tree_row_get_entry (row);

  if (entry->key && !g_hash_table_remove (self->toggled, entry->key))
    g_hash_table_add (self->toggled, g_strdup (entry->key));
  if (!entry->key && !mt_ids_remove (folded (self), entry->id))
    g_array_append_val (folded (self), entry->id);

  mt_tree_row_set_folded (row, is_folded (self, entry));
  gtk_list_box_invalidate_filter (self->list);
}

static void
add_row (MtTreePanel *self, const MtScene *scene, MtTreeEntry *entry)
{
  MtTreeRow *row = mt_tree_row_new (scene, entry);

  mt_tree_row_set_folded (row, is_folded (self, entry));
  g_signal_connect_swapped (row, "folded", G_CALLBACK (on_folded), self);
  if (entry->key)
    g_hash_table_insert (self->group_rows, entry, row);
  else
    g_hash_table_insert (self->rows, GUINT_TO_POINTER (entry->id), row);
  gtk_list_box_append (self->list, GTK_WIDGET (row));
}

static void
list_parts (MtTreePanel *self, const MtScene *scene)
{
  GtkAdjustment *scroll = gtk_scrolled_window_get_vadjustment (self->scroller);
  const double scrolled = gtk_adjustment_get_value (scroll);

  while (gtk_list_box_get_row_at_index (self->list, 0))
    gtk_list_box_remove (self->list, GTK_WIDGET (gtk_list_box_get_row_at_index (self->list, 0)));

  g_hash_table_remove_all (self->rows);
  g_hash_table_remove_all (self->group_rows);
  g_array_set_size (self->selected, 0);
  g_array_set_size (self->hidden, 0);
  g_array_set_size (self->marked, 0);
  g_clear_pointer (&self->entries, g_ptr_array_unref);
  self->entries = mt_tree_outline_new (scene);

  for (guint i = 0; i < self->entries->len; i++)
    add_row (self, scene, self->entries->pdata[i]);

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

/* Opens the groups around a part, but for those that show as selected themselves. */
static void
reveal (MtTreePanel *self, MtPartId id)
{
  for (const MtTreeEntry *group = mt_tree_row_get_entry (row_of (self, id))->parent;
       group && group->key; group = group->parent) {
    MtTreeRow *row = g_hash_table_lookup (self->group_rows, group);

    if (is_folded (self, group) && !gtk_list_box_row_is_selected (GTK_LIST_BOX_ROW (row)))
      on_folded (self, row);
  }
}

static void
show_selection (MtTreePanel *self, const GArray *selection)
{
  if (mt_ids_equal (selection, self->selected) && !self->has_been_clicked)
    return;

  mt_tree_selection_show (self->list, selection);
  g_array_append_vals (g_array_set_size (self->selected, 0), selection->data, selection->len);

  /* What was clicked in the tree is in sight already. */
  if (self->has_been_clicked || selection->len == 0) {
    self->has_been_clicked = FALSE;
    return;
  }

  reveal (self, g_array_index (selection, MtPartId, selection->len - 1));
  if (self->frames_to_scroll == 0)
    gtk_widget_add_tick_callback (GTK_WIDGET (self), scroll_to_active, NULL, NULL);
  self->frames_to_scroll = 2;
}

static void
show_hidden_groups (MtTreePanel *self, const GArray *hidden)
{
  if (mt_ids_equal (hidden, self->hidden))
    return;

  g_autoptr (GHashTable) set = mt_id_set_new (hidden);

  for (guint i = 0; i < self->entries->len; i++) {
    const MtTreeEntry *entry = self->entries->pdata[i];

    if (entry->key)
      mt_tree_row_set_state (g_hash_table_lookup (self->group_rows, entry), MT_CONTACT_CLEAR,
                             mt_id_set_count (set, entry->parts) == entry->parts->len);
  }

  g_array_append_vals (g_array_set_size (self->hidden, 0), hidden->data, hidden->len);
}

/* Only the rows that have a state or had one are touched, so a drag costs the same in any tree. */
static void
show_states (MtTreePanel *self, const MtView *view)
{
  const guint before = self->marked->len;

  g_array_append_vals (self->marked, view->hidden->data, view->hidden->len);
  for (guint i = 0; view->contacts && i < view->contacts->len; i++) {
    const MtPartContact *pair = &g_array_index (view->contacts, MtPartContact, i);

    if (!pair->is_designed)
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
  show_hidden_groups (self, mt_workbench_get_view (workbench)->hidden);
}

static void
on_selection_changed (MtTreePanel *self)
{
  if (mt_panel_is_refreshing (self))
    return;

  MtWorkbench *workbench = mt_panel_get_workbench (self);
  g_autoptr (GArray) wanted = mt_tree_selection_read (self->list, self->selected);

  /* While a task is open, a row names its target, and the selection goes back to what it was. */
  self->has_been_clicked = TRUE;
  if (wanted->len != 1 || !mt_workbench_offer (workbench, g_array_index (wanted, MtPartId, 0)))
    mt_workbench_set_selection (workbench, (const MtPartId *) wanted->data, wanted->len);
  mt_panel_refresh (self);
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
      const GArray *parts = mt_tree_row_get_entry (row)->parts;

      gtk_editable_set_text (self->search, "");
      mt_workbench_set_selection (mt_panel_get_workbench (self), (const MtPartId *) parts->data,
                                  parts->len);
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

  if (is_folded (self, mt_tree_row_get_entry (focus)) == (key == GDK_KEY_Right))
    on_folded (self, MT_TREE_ROW (focus));

  return TRUE;
}

static void
on_secondary_click (MtTreePanel *self, int count, double x, double y)
{
  const MtTreeEntry *entry = mt_tree_row_find_entry (self->list, y);

  if (!entry)
    return;

  mt_workbench_aim_at (mt_panel_get_workbench (self), entry->parts);
  mt_part_menu_pop_up (GTK_WIDGET (self->list), mt_panel_get_workbench (self),
                       g_array_index (entry->parts, MtPartId, 0), x, y);
}

static void
mt_tree_panel_constructed (GObject *object)
{
  G_OBJECT_CLASS (mt_tree_panel_parent_class)->constructed (object);
  mt_tree_drag_enable (MT_TREE_PANEL (object)->list, mt_panel_get_workbench (object));
}

static void
mt_tree_panel_finalize (GObject *object)
{
  MtTreePanel *self = MT_TREE_PANEL (object);

  g_clear_pointer (&self->listed, mt_scene_unref);
  g_clear_pointer (&self->entries, g_ptr_array_unref);
  g_hash_table_unref (self->rows);
  g_hash_table_unref (self->group_rows);
  g_hash_table_unref (self->toggled);

  g_array_unref (self->selected);
  g_array_unref (self->hidden);
  g_array_unref (self->marked);

  G_OBJECT_CLASS (mt_tree_panel_parent_class)->finalize (object);
}

static void
mt_tree_panel_class_init (MtTreePanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->constructed = mt_tree_panel_constructed;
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
}

static void
mt_tree_panel_init (MtTreePanel *self)
{
  self->rows = g_hash_table_new (NULL, NULL);
  self->group_rows = g_hash_table_new (NULL, NULL);
  self->toggled = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  self->selected = mt_ids_new ();
  self->hidden = mt_ids_new ();
  self->marked = mt_ids_new ();

  gtk_widget_init_template (GTK_WIDGET (self));
  mt_panel_set_first_focus (self, GTK_WIDGET (self->search));
  gtk_list_box_set_filter_func (self->list, is_listed, self, NULL);
  gtk_list_box_set_header_func (self->list, add_heading, NULL, NULL);
}
