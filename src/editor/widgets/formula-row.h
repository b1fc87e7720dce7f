/* A title and up to three fields, each for a number, perhaps with a unit, or for a formula. The
 * property "names" has their accessible names, with "|" between them. It emits "entered" (char *)
 * when the user confirms one: all of them with commas between, as an option takes them. */
#pragma once

#include "base/quantity.h"

#include <gtk/gtk.h>

#define MT_TYPE_FORMULA_ROW (mt_formula_row_get_type ())
G_DECLARE_FINAL_TYPE (MtFormulaRow, mt_formula_row, MT, FORMULA_ROW, GtkBox)

/* One with a single field, which is named like its title. */
GtkWidget *mt_formula_row_new (const char *title);
void mt_formula_row_set_title (MtFormulaRow *self, const char *title);

/* By default its numbers are lengths. One for plain text has a single field. */
void mt_formula_row_set_quantity (MtFormulaRow *self, MtQuantity quantity);
void mt_formula_row_take_text (MtFormulaRow *self);

/* In the same form as it emits. It does not disturb what the user is typing. */
void mt_formula_row_set_text (MtFormulaRow *self, const char *text);
char *mt_formula_row_get_text (MtFormulaRow *self);

/* What the field at @index shows while it is empty. */
void mt_formula_row_set_placeholder (MtFormulaRow *self, guint index, const char *text);

void mt_formula_row_focus (MtFormulaRow *self, guint index);
