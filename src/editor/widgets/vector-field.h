/* Three number fields for x, y and z, under the property "title".
 * It emits "entered" (MtVec3 *) with all three when the user confirms one. */
#pragma once

#include "base/quantity.h"
#include "math/vec3.h"

#include <gtk/gtk.h>

#define MT_TYPE_VECTOR_FIELD (mt_vector_field_get_type ())
G_DECLARE_FINAL_TYPE (MtVectorField, mt_vector_field, MT, VECTOR_FIELD, GtkBox)

void mt_vector_field_set_quantity (MtVectorField *self, MtQuantity quantity);

/* Values keep their full precision, whatever is shown of them. */
void mt_vector_field_set_value (MtVectorField *self, MtVec3 value);
MtVec3 mt_vector_field_get_value (MtVectorField *self);
