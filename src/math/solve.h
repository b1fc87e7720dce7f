/* Small dense linear problems. */
#pragma once

#include <glib.h>

/* The @x that makes A·x - b least and, among such, is itself nearly least. A's @n_columns lie one
 * after another in @a, each of @n_rows numbers. */
void mt_solve_least_squares (const double *a, const double *b, guint n_rows, guint n_columns,
                             double *x);

/* The same with @damping times the square of @x added, for three or six rows and any number of
 * columns. Each column takes six numbers in @a, however many count. */
void mt_solve_damped (const double *a, const double *b, guint n_rows, guint n_columns,
                      double damping, double *x);
