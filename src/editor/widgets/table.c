#include "editor/widgets/table.h"

static GtkWidget *
set_cell (GtkGrid *grid, int column, guint row, const char *text, gboolean is_name)
{
  GtkWidget *label = gtk_grid_get_child_at (grid, column, (int) row);

  if (!label) {
    label = g_object_new (GTK_TYPE_LABEL, "xalign", is_name ? 0.0F : 1.0F, "hexpand", TRUE,
                          "ellipsize", is_name ? PANGO_ELLIPSIZE_END : PANGO_ELLIPSIZE_NONE, NULL);
    gtk_grid_attach (grid, label, column, (int) row, 1, 1);
  }

  gtk_label_set_label (GTK_LABEL (label), text);
  return label;
}

GtkWidget *
mt_table_set_name (GtkGrid *grid, int column, guint row, const char *text)
{
  return set_cell (grid, column, row, text, TRUE);
}

GtkWidget *
mt_table_set_figure (GtkGrid *grid, int column, guint row, const char *text)
{
  return set_cell (grid, column, row, text, FALSE);
}

void
mt_table_keep_rows (GtkGrid *grid, guint count)
{
  while (gtk_grid_get_child_at (grid, 0, (int) count))
    gtk_grid_remove_row (grid, (int) count);
}
