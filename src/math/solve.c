/* The normal equations, damped a little and factored by Cholesky's method. */
#include "math/solve.h"

#include "math/vec3.h"

#include <math.h>

#define DAMPING 1e-12

G_ALWAYS_INLINE static inline double
dot (const double *a, const double *b, gsize count)
{
  double sum = 0;

#pragma GCC unroll 6
  for (gsize i = 0; i < count; i++)
    sum += a[i] * b[i];
  return sum;
}

void
mt_solve_least_squares (const double *a, const double *b, guint n_rows, guint n_columns, double *x)
{
  const gsize n = n_columns;
  const double damping = DAMPING * dot (a, a, n * n_rows) + G_MINDOUBLE;
  g_autofree double *lower = g_new0 (double, n *n + 1);

  for (gsize i = 0; i < n; i++) {
    double *row = lower + i * n;

    for (gsize k = 0; k < i; k++)
      row[k] = (dot (a + i * n_rows, a + k * n_rows, n_rows) - dot (row, lower + k * n, k)) /
               lower[k * n + k];

    row[i] =
      sqrt (fmax (dot (a + i * n_rows, a + i * n_rows, n_rows) - dot (row, row, i), 0) + damping);
    x[i] = (dot (a + i * n_rows, b, n_rows) - dot (row, x, i)) / row[i];
  }

  for (gsize i = n; i-- > 0;) {
    for (gsize k = i + 1; k < n; k++)
      x[i] -= lower[k * n + i] * x[k];
    x[i] /= lower[i * n + i];
  }
}

/* x = Aᵀ · (A·Aᵀ + damping)⁻¹ · b. It is inlined for each number of rows, which unrolls its loops.
 */
G_ALWAYS_INLINE static inline void
solve_damped (const double *a, const double *b, gsize n, gsize n_columns, double damping, double *x)
{
  double lower[6][6] = { 0 };
  double inverses[6];
  double y[6];

  for (const double *column = a; column < a + 6 * n_columns; column += 6) {
#pragma GCC unroll 6
    for (gsize i = 0; i < n; i++) {
#pragma GCC unroll 6
      for (gsize k = 0; k <= i; k++)
        lower[i][k] += column[i] * column[k];
    }
  }

#pragma GCC unroll 6
  for (gsize i = 0; i < n; i++) {
#pragma GCC unroll 6
    for (gsize k = 0; k < i; k++)
      lower[i][k] = (lower[i][k] - dot (lower[i], lower[k], k)) * inverses[k];

    inverses[i] =
      1 / sqrt (mt_max (lower[i][i] - dot (lower[i], lower[i], i), 0) + damping + DAMPING);
    y[i] = (b[i] - dot (lower[i], y, i)) * inverses[i];
  }

#pragma GCC unroll 6
  for (gsize done = 0; done < n; done++) {
    const gsize i = n - 1 - done;

#pragma GCC unroll 6
    for (gsize k = i + 1; k < n; k++)
      y[i] -= lower[k][i] * y[k];

    y[i] *= inverses[i];
  }

  for (gsize k = 0; k < n_columns; k++)
    x[k] = dot (a + 6 * k, y, n);
}

void
mt_solve_damped (const double *a, const double *b, guint n_rows, guint n_columns, double damping,
                 double *x)
{
  if (n_rows == 3)
    solve_damped (a, b, 3, n_columns, damping, x);
  else
    solve_damped (a, b, 6, n_columns, damping, x);
}
