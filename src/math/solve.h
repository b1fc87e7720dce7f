/* Small dense linear problems. */
#pragma once

#include <glib.h>

/* The @x that makes A·x - b least and, among such, is itself nearly least. A's @n_columns lie one
 * after another in @a, each of @n_rows numbers. */
void mt_solve_least_squares (const double *a, const double *b, guint n_rows, guint n_columns,
                             double *x);
