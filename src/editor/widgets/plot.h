/* Curves against time, with their names below. Pressing on it emits "sought" (double) with that
 * time. */
#pragma once

#include <gtk/gtk.h>

#define MT_TYPE_PLOT (mt_plot_get_type ())
G_DECLARE_FINAL_TYPE (MtPlot, mt_plot, MT, PLOT, GtkBox)

void mt_plot_clear (MtPlot *self);

/* Starts a curve. @name may be NULL. */
void mt_plot_add_curve (MtPlot *self, const char *name);

/* Goes on with the last curve, at a later time. One that is not finite is left out. */
void mt_plot_add_point (MtPlot *self, double time, double value);

/* Widens the upright scale to hold @value, until the plot is cleared. */
void mt_plot_include_value (MtPlot *self, double value);

void mt_plot_set_cursor (MtPlot *self, double time);
