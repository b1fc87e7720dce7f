/* Named numbers, which the sizes and places of shapes and the origins of joints may follow. A list
 * of them is a GArray of MtDimension; wherever one is only read, NULL is an empty one. */
#pragma once

#include <glib.h>

typedef struct {
  char *name;
  char *formula; /* It may be a plain number. */
  double value;
} MtDimension;

GArray *mt_dimensions_copy (const GArray *dimensions);

static inline guint
mt_dimensions_count (const GArray *dimensions)
{
  return dimensions ? dimensions->len : 0;
}

/* The error suggests the nearest name. */
const MtDimension *mt_dimensions_find (const GArray *dimensions, const char *name, GError **error);

/* Adds or changes one. No value holds until they are solved. */
gboolean mt_dimensions_put (GArray *dimensions, const char *name, const char *formula,
                            GError **error);

/* Gives each its value. On failure *@culprit is the index of one that has none. */
gboolean mt_dimensions_solve (GArray *dimensions, guint *culprit, GError **error);

/* Of a number or a formula. It is within MT_MAX_MAGNITUDE. */
gboolean mt_dimensions_evaluate (const GArray *dimensions, const char *formula, double *value,
                                 GError **error);
