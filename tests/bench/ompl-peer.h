/* OMPL's RRT-Connect and its simplifier, with their defaults. */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

typedef struct {
  guint n_joints;
  const double *lower;
  const double *upper;
  const double *start;
  const double *goal;

  /* A motion is tested at steps of this share of the space's diagonal. */
  double resolution;
  gboolean (*is_free) (const double *pose, gpointer data);
  gpointer data;
} OmplProblem;

/* Returns the seconds to its first path, or INFINITY after @limit. Appends the poses of the
 * simplified path to @path, as doubles. */
double ompl_solve (const OmplProblem *problem, double limit, GArray *path);

G_END_DECLS
