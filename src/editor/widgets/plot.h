/* Diagrams, one under the other, each with its label and the names of its curves. Pressing on one
 * emits "sought" (double) with that time. */
#pragma once

#include "render/diagram.h"

#include <gtk/gtk.h>

#define MT_TYPE_PLOT (mt_plot_get_type ())
G_DECLARE_FINAL_TYPE (MtPlot, mt_plot, MT, PLOT, GtkBox)

/* Shows those of @diagrams, which may be NULL, whose bit is in @plotted. */
void mt_plot_show (MtPlot *self, const GPtrArray *diagrams, guint plotted);

/* NAN for none. */
void mt_plot_set_cursor (MtPlot *self, double time);
