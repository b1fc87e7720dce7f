#include "features/cylinder.h"

#define MOST_UNKNOWNS 5

/* A pivot this much smaller than it began is only rounding. */
#define SINGULAR 1e-13

/* The normal equations of a linear fit. Only the upper triangle is kept. */
typedef struct {
  double left[MOST_UNKNOWNS][MOST_UNKNOWNS];
  double right[MOST_UNKNOWNS];
} Equations;

static inline void
add_row (Equations *equations, int size, const double *row, double value)
{
#pragma GCC unroll 5
  for (int i = 0; i < size; i++) {
#pragma GCC unroll 5
    for (int k = i; k < size; k++)
      equations->left[i][k] += row[i] * row[k];
    equations->right[i] += row[i] * value;
  }
}

/* Gauss's elimination, which needs no exchange of rows for such equations. */
static inline gboolean
solve (const Equations *equations, int size, double *unknowns)
{
  Equations e = *equations;

  for (int i = 0; i < size; i++) {
    if (!(e.left[i][i] > SINGULAR * equations->left[i][i]))
      return FALSE;

    for (int j = i + 1; j < size; j++) {
      const double factor = e.left[i][j] / e.left[i][i];

      for (int k = j; k < size; k++)
        e.left[j][k] -= factor * e.left[i][k];
      e.right[j] -= factor * e.right[i];
    }
  }

  for (int i = size - 1; i >= 0; i--) {
    for (int k = i + 1; k < size; k++)
      e.right[i] -= e.left[i][k] * unknowns[k];
    unknowns[i] = e.right[i] / e.left[i][i];
  }

  return TRUE;
}

MtTransform
mt_cylinder_frame (const MtCylinder *cylinder)
{
  const MtVec3 across = mt_vec3_perpendicular (cylinder->axis);

  return (MtTransform){ { across, mt_vec3_cross (cylinder->axis, across), cylinder->axis },
                        cylinder->origin };
}

/* Kåsa's fit. */
gboolean
mt_cylinder_fit_circle (MtCylinder *cylinder, const MtVec3 *points, guint count)
{
  const MtTransform frame = mt_cylinder_frame (&(MtCylinder){ points[0], cylinder->axis, 0 });
  Equations equations = { 0 };
  double circle[3];

  for (guint i = 0; i < count; i++) {
    const MtVec3 p = mt_transform_local_point (&frame, points[i]);

    add_row (&equations, 3, (double[]){ 2 * p.x, 2 * p.y, 1 }, p.x * p.x + p.y * p.y);
  }

  if (!solve (&equations, 3, circle))
    return FALSE;

  cylinder->origin = mt_transform_point (&frame, mt_vec3 (circle[0], circle[1], 0));
  cylinder->radius = sqrt (circle[2] + circle[0] * circle[0] + circle[1] * circle[1]);
  return cylinder->radius > 0;
}

/* Gauss and Newton's step, in the radius and in the axis's shift and tilt each way. */
double
mt_cylinder_refine (MtCylinder *cylinder, const MtVec3 *points, guint count, guint most)
{
  const MtTransform frame = mt_cylinder_frame (cylinder);
  const guint stride = count / most | 1; /* Odd, since points come as the two ends of edges. */
  Equations equations = { 0 };
  double step[5];
  double moved = 0;

  for (guint i = 0; i < count; i += stride) {
    const MtVec3 p = mt_transform_local_point (&frame, points[i]);
    const double distance = sqrt (p.x * p.x + p.y * p.y);
    const double x = p.x / distance;
    const double y = p.y / distance;

    add_row (&equations, 5, (double[]){ 1, x, y, x * p.z, y * p.z }, distance - cylinder->radius);
  }

  if (!solve (&equations, 5, step))
    return INFINITY;

  cylinder->radius += step[0];
  cylinder->origin = mt_transform_point (&frame, mt_vec3 (step[1], step[2], 0));
  cylinder->axis =
    mt_vec3_normalize (mt_transform_direction (&frame, mt_vec3 (step[3], step[4], 1)));

  for (int i = 0; i < 5; i++)
    moved += step[i] * equations.right[i];

  return sqrt (fabs (moved) / equations.left[0][0]);
}

double
mt_cylinder_taper (const MtCylinder *cylinder, const MtVec3 *points, guint count)
{
  Equations equations = { 0 };
  double line[2];

  for (guint i = 0; i < count; i++) {
    const double height = mt_vec3_dot (mt_vec3_sub (points[i], points[0]), cylinder->axis);

    add_row (&equations, 2, (double[]){ 1, height }, mt_cylinder_miss (cylinder, points[i]));
  }

  return solve (&equations, 2, line) ? line[1] : INFINITY;
}
