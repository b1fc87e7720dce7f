/* Rows of one kind. A few are simply listed, and many are one line that opens. It is not shown
 * while it has none. */
#pragma once

#include <gtk/gtk.h>

#define MT_TYPE_FOLD (mt_fold_get_type ())
G_DECLARE_FINAL_TYPE (MtFold, mt_fold, MT, FOLD, GtkBox)

/* Makes the row at @index. */
typedef GtkWidget *(*MtFoldRowFunc) (gpointer data, guint index);

typedef struct {
  const char *title;
  gboolean always_folded; /* Even if they are few. */
  guint count;
  MtFoldRowFunc row_new;
  gpointer data;
  GtkWidget *heir; /* It gets the focus, if that goes with a row. */
} MtFoldContent;

/* Replaces the rows. It makes only the first 200, and stays as open as it is. */
void mt_fold_show (MtFold *self, MtFoldContent content);

/* Puts a button for all the rows at the end of the line, and returns it. */
GtkWidget *mt_fold_add_button (MtFold *self, const char *label);
