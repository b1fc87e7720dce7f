/* Numbers as people type them into a field: "1,5", "2 in", "0.5 rad". */
#pragma once

#include <glib.h>

typedef enum {
  MT_QUANTITY_LENGTH, /* Millimetres. */
  MT_QUANTITY_ANGLE,  /* Degrees. */
  MT_QUANTITY_FACTOR,
  MT_QUANTITY_MASS,          /* Kilograms. */
  MT_QUANTITY_TIME,          /* Seconds. */
  MT_QUANTITY_INERTIA,       /* Kilograms times square metres. */
  MT_QUANTITY_TURNING_SPEED, /* Degrees a second. */
  MT_QUANTITY_SLIDING_SPEED, /* Millimetres a second. */
} MtQuantity;

/* A point and a comma both mark decimals. Without a unit, the number is in the quantity's own. */
gboolean mt_quantity_parse (MtQuantity quantity, const char *text, double *value, GError **error);
