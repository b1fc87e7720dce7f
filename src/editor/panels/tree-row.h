/* One part in the tree. It emits "folded" () when its arrow is clicked. */
#pragma once

#include "collision/contact.h"
#include "model/scene.h"

#include <gtk/gtk.h>

#define MT_TYPE_TREE_ROW (mt_tree_row_get_type ())
G_DECLARE_FINAL_TYPE (MtTreeRow, mt_tree_row, MT, TREE_ROW, GtkListBoxRow)

MtTreeRow *mt_tree_row_new (MtOutlineRow row, gboolean has_children);

MtPartId mt_tree_row_get_id (MtTreeRow *self);

/* Whether it is a floating part that carries nothing. */
gboolean mt_tree_row_is_loose (MtTreeRow *self);

void mt_tree_row_set_folded (MtTreeRow *self, gboolean folded);
void mt_tree_row_set_state (MtTreeRow *self, MtContactState state, gboolean hidden);
