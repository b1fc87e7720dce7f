/* The manual, and what Mortise says of itself. */
#pragma once

#include <gtk/gtk.h>

/* In the user's web browser. */
void mt_help_show_manual (GtkWindow *parent);

void mt_help_show_about (GtkWindow *parent);

/* A line for Mortise, and one for each library. It needs no display. */
char *mt_help_describe_versions (void);
