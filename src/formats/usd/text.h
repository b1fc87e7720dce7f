/* The syntax of a USD layer in text. Each statement takes one line. */
#pragma once

#include "math/transform.h"

typedef struct {
  GString *text;
  guint depth;
} MtUsdText;

/* Adds a line. As g_string_append_printf (), it takes %s for what is to stand as it is; and %q for
 * text, %f for a double, %v for an MtVec3, %p for one in millimetres that is to be in metres, and
 * %r for the rotation of an MtTransform that is given by its address. */
void mt_usd_say (MtUsdText *self, const char *format, ...);

/* Begins a prim. @schemas are the applied ones, between spaces, or "". If @title is not NULL and is
 * not the name, it is shown for that. */
void mt_usd_begin (MtUsdText *self, const char *type, const char *name, const char *schemas,
                   const char *title);
void mt_usd_end (MtUsdText *self);

/* With a @scale, unless that is NULL. */
void mt_usd_place (MtUsdText *self, MtTransform frame, const MtVec3 *scale);

/* An array, whose items are added one by one. */
void mt_usd_begin_array (MtUsdText *self, const char *declaration);
void mt_usd_add_index (MtUsdText *self, guint index);
void mt_usd_add_tuple (MtUsdText *self, int count, const double *values, int decimals);

/* @interpolation may be NULL. */
void mt_usd_end_array (MtUsdText *self, const char *interpolation);

/* @wanted if it is an identifier and not in the set @taken, or else one like it. The set owns it.
 */
const char *mt_usd_take_name (GHashTable *taken, const char *wanted);
gboolean mt_usd_is_identifier (const char *name);
