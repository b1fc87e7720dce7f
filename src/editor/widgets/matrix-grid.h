/* Draws a self-collision matrix as a staircase, with each part's name at the end of its row. A
 * click or an arrow key emits "chosen" (); a double click, Space or Enter emits "activated" (). */
#pragma once

#include "contact/collision-matrix.h"

#include <gtk/gtk.h>

#define MT_TYPE_MATRIX_GRID (mt_matrix_grid_get_type ())
G_DECLARE_FINAL_TYPE (MtMatrixGrid, mt_matrix_grid, MT, MATRIX_GRID, GtkDrawingArea)

/* Borrows both until the next call. They may be NULL. */
void mt_matrix_grid_show (MtMatrixGrid *self, const MtCollisionMatrix *matrix,
                          const MtScene *scene);

/* NULL if there is none. */
const MtMatrixEntry *mt_matrix_grid_get_chosen (MtMatrixGrid *self);

/* What its colours and signs mean, in Pango's markup. */
char *mt_matrix_grid_describe_legend (void);
