/* A widget for the values of one parameter of an operation. */
#pragma once

#include "ops/parameter.h"

#include <gtk/gtk.h>

/* A check box, a drop-down, a button that chooses a file, or else an entry. */
GtkWidget *mt_parameter_field_new (const MtParameter *parameter);

/* Of an entry. @values is NULL-terminated. */
void mt_parameter_field_fill (GtkWidget *field, const char *const *values);

/* Empty if nothing is given, and "" for a switch that is on. In an entry for several values, spaces
 * part them, and quotes keep them together. */
GStrv mt_parameter_field_read (GtkWidget *field, GError **error);
