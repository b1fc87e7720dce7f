/* Keeps the rows of a list of MtTreeRow and a selection of parts in step. A group is selected if
 * all its parts are. */
#pragma once

#include <gtk/gtk.h>

/* @selection holds MtPartId. */
void mt_tree_selection_show (GtkListBox *list, const GArray *selection);

/* What the user has made of @shown. Parts keep the order in which they were selected, so that the
 * newest is the active one. */
GArray *mt_tree_selection_read (GtkListBox *list, const GArray *shown);
