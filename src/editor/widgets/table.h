/* A grid of names and figures, whose labels are kept from one showing to the next. */
#pragma once

#include <gtk/gtk.h>

/* A name is cut short where it must be, and a figure never. */
GtkWidget *mt_table_set_name (GtkGrid *grid, int column, guint row, const char *text);
GtkWidget *mt_table_set_figure (GtkGrid *grid, int column, guint row, const char *text);

/* Removes all but the first @count. */
void mt_table_keep_rows (GtkGrid *grid, guint count);
