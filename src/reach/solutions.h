/* All the ways in which an arm reaches a goal. The same question always gets the same answer. */
#pragma once

#include "reach/ik.h"

typedef struct {
  double *pose;
  double distance; /* From the arm's saved pose, in units of its joints. */
  gboolean is_free;
} MtSolution;

/* MtSolution, the nearest first. The array clears them. */
typedef GArray MtSolutions;
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtSolutions, g_array_unref)

static inline const MtSolution *
mt_solutions_at (const MtSolutions *solutions, guint index)
{
  return &g_array_index (solutions, MtSolution, index);
}

/* The distinct poses within the limits. Of those that differ by whole turns, it gives the nearest.
 * An arm with joints to spare has whole families: it gives the nearest free pose of each, and a
 * pose that collides only if none is free. */
MtSolutions *mt_ik_find_all (MtRobotState *state, const MtGoal *goal);

/* Sets @pose to the nearest free one of @solutions or, if there is none, as mt_ik_solve () does. */
MtMiss mt_ik_choose (MtRobotState *state, const MtGoal *goal, const MtSolutions *solutions,
                     double *pose);
