/* Diagrams against time, one under the other. */
#pragma once

#include "render/diagram.h"
#include "render/figure.h"

/* It shares @diagrams. Refuses a list with no point in it. Its table has the times of the first
 * curve, and a column for each. */
MtFigure *mt_motion_figure_new (GPtrArray *diagrams, const char *title, GError **error);
