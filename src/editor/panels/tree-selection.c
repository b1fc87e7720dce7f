#include "editor/panels/tree-selection.h"

#include "editor/panels/tree-row.h"
#include "model/ids.h"

#define MT_EACH_ROW(row, list)                                                                     \
  for (GtkListBoxRow * (row) = gtk_list_box_get_row_at_index (list, 0); (row);                     \
       (row) = gtk_list_box_get_row_at_index (list, gtk_list_box_row_get_index (row) + 1))

void
mt_tree_selection_show (GtkListBox *list, const GArray *selection)
{
  g_autoptr (GHashTable) selected = mt_id_set_new (selection);

  MT_EACH_ROW (row, list) {
    const GArray *parts = mt_tree_row_get_entry (row)->parts;
    const gboolean wanted = mt_id_set_count (selected, parts) == parts->len;

    if (wanted != gtk_list_box_row_is_selected (row))
      (wanted ? gtk_list_box_select_row : gtk_list_box_unselect_row) (list, row);
  }
}

/* The list knows nothing of groups. A plain click on one leaves it selected and none of its parts;
 * a click with Ctrl changes it and leaves them as they were. */
static void
follow_group (GtkListBoxRow *row, GHashTable *before, GHashTable *marked, GHashTable *wanted)
{
  const GArray *parts = mt_tree_row_get_entry (row)->parts;
  const gboolean was_selected = mt_id_set_count (before, parts) == parts->len;
  const guint n_marked = mt_id_set_count (marked, parts);
  const gboolean is_selected = gtk_list_box_row_is_selected (row);

  for (guint i = 0; i < parts->len; i++) {
    gpointer id = GUINT_TO_POINTER (g_array_index (parts, MtPartId, i));

    if (is_selected && (!was_selected || n_marked == 0))
      g_hash_table_add (wanted, id);
    else if (!is_selected && was_selected && n_marked == parts->len)
      g_hash_table_remove (wanted, id);
  }
}

static void
take_if_wanted (GArray *selection, GHashTable *wanted, MtPartId id)
{
  if (g_hash_table_remove (wanted, GUINT_TO_POINTER (id)))
    g_array_append_val (selection, id);
}

GArray *
mt_tree_selection_read (GtkListBox *list, const GArray *shown)
{
  g_autoptr (GArray) ids = mt_ids_new ();
  GArray *selection = mt_ids_new ();

  MT_EACH_ROW (row, list)
    if (gtk_list_box_row_is_selected (row) && mt_tree_row_get_entry (row)->id != MT_NO_PART)
      g_array_append_val (ids, mt_tree_row_get_entry (row)->id);

  g_autoptr (GHashTable) before = mt_id_set_new (shown);
  g_autoptr (GHashTable) marked = mt_id_set_new (ids);
  g_autoptr (GHashTable) wanted = mt_id_set_new (ids);

  MT_EACH_ROW (row, list)
    if (mt_tree_row_get_entry (row)->id == MT_NO_PART)
      follow_group (row, before, marked, wanted);

  for (guint i = 0; i < shown->len; i++)
    take_if_wanted (selection, wanted, g_array_index (shown, MtPartId, i));
  MT_EACH_ROW (row, list)
    take_if_wanted (selection, wanted, mt_tree_row_get_entry (row)->id);

  return selection;
}
