/* An entry for one number, which may be typed with a unit. Up and Down step it.
 * It emits "entered" (double) when the user confirms a new value, by Enter or by leaving. */
#pragma once

#include "base/quantity.h"

#include <gtk/gtk.h>

#define MT_TYPE_NUMBER_FIELD (mt_number_field_get_type ())
G_DECLARE_FINAL_TYPE (MtNumberField, mt_number_field, MT, NUMBER_FIELD, GtkEntry)

/* By default it is a length. */
void mt_number_field_set_quantity (MtNumberField *self, MtQuantity quantity);

/* Does not disturb what the user is typing. */
void mt_number_field_set_value (MtNumberField *self, double value);

/* For a field that has just been given the focus: a number is mostly typed over. */
void mt_select_for_typing (GtkEditable *field);
