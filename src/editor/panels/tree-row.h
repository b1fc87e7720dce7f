/* One part or group in the tree. It emits "folded" () when its arrow is clicked. */
#pragma once

#include "collision/contact.h"
#include "editor/panels/tree-outline.h"

#include <gtk/gtk.h>

#define MT_TYPE_TREE_ROW (mt_tree_row_get_type ())
G_DECLARE_FINAL_TYPE (MtTreeRow, mt_tree_row, MT, TREE_ROW, GtkListBoxRow)

/* It borrows @entry, which is one of @scene. */
MtTreeRow *mt_tree_row_new (const MtScene *scene, const MtTreeEntry *entry);

const MtTreeEntry *mt_tree_row_get_entry (gpointer row);

/* That of the row at this height in @list, or NULL. */
const MtTreeEntry *mt_tree_row_find_entry (GtkListBox *list, double y);

void mt_tree_row_set_folded (MtTreeRow *self, gboolean folded);
void mt_tree_row_set_state (MtTreeRow *self, MtContactState state, gboolean hidden);
