#include "reach/solutions.h"

#include "reach/self-motion.h"

#define STARTS 600
#define FEW_STARTS 60

/* In units of a joint: poses that differ by less are one, and the same for poses of a family. */
#define DISTINCT 2e-3
#define DISTINCT_IN_FAMILY 0.5

#define MOST_OF_FAMILIES 16

static void
solution_clear (gpointer data)
{
  g_free (((MtSolution *) data)->pose);
}

static double
measure_between (const MtJointGroup *arm, const double *a, const double *b, gboolean drops_turns)
{
  double sum = 0;

  for (guint k = 0; k < arm->n_joints; k++)
    sum += pow (drops_turns && arm->joints[k].repeats ? remainder (a[k] - b[k], 2 * G_PI)
                                                      : (a[k] - b[k]) / arm->joints[k].unit,
                2);

  return sqrt (sum);
}

static gboolean
is_known (const MtSolutions *solutions, guint count, const MtJointGroup *arm, const double *pose,
          double distinct)
{
  for (guint i = 0; i < count; i++)
    if (measure_between (arm, mt_solutions_at (solutions, i)->pose, pose, TRUE) < distinct)
      return TRUE;

  return FALSE;
}

static int
compare_nearer_first (gconstpointer a, gconstpointer b)
{
  const double first = ((const MtSolution *) a)->distance;
  const double second = ((const MtSolution *) b)->distance;

  return (first > second) - (first < second);
}

/* At a singular goal, even an arm with no joint to spare has a family. */
static void
offer (MtRobotState *state, const MtGoal *goal, double *pose, MtSolutions *solutions,
       gboolean *has_families)
{
  const MtJointGroup *arm = mt_robot_state_get_arm (state);

  mt_joint_group_unwind (arm, pose);
  if (is_known (solutions, solutions->len, arm, pose, DISTINCT))
    return;

  mt_robot_state_reset (state);
  if (!mt_robot_state_move (state, pose))
    return;

  if (mt_self_motion_exists (state, goal, pose)) {
    *has_families = TRUE;
    mt_self_motion_approach (state, goal, arm->saved, pose);
  }

  const MtSolution solution = { g_memdup2 (pose, arm->n_joints * sizeof (double)),
                                measure_between (arm, pose, arm->saved, FALSE),
                                mt_robot_state_is_free (state, pose) };

  g_array_append_val (solutions, solution);
}

static void
thin_out (MtSolutions *solutions, const MtJointGroup *arm)
{
  gboolean is_any_free = FALSE;

  for (guint i = 0; i < solutions->len; i++)
    is_any_free |= mt_solutions_at (solutions, i)->is_free;

  for (guint i = 0; i < solutions->len;) {
    const MtSolution *solution = mt_solutions_at (solutions, i);

    if (i == MOST_OF_FAMILIES || solution->is_free != is_any_free ||
        is_known (solutions, i, arm, solution->pose, DISTINCT_IN_FAMILY))
      g_array_remove_index (solutions, i);
    else
      i++;
  }
}

MtSolutions *
mt_ik_find_all (MtRobotState *state, const MtGoal *goal)
{
  const MtJointGroup *arm = mt_robot_state_get_arm (state);
  MtSolutions *solutions = g_array_new (FALSE, FALSE, sizeof (MtSolution));
  g_autofree double *pose = g_memdup2 (arm->saved, arm->n_joints * sizeof (double));
  gboolean has_families = FALSE;
  guint64 random = 1;
  guint n_free = 0;

  g_array_set_clear_func (solutions, solution_clear);

  for (int i = 0; i < (arm->has_loop ? FEW_STARTS : STARTS) && n_free < FEW_STARTS; i++) {
    const guint known = solutions->len;

    mt_robot_state_reset (state);
    if (mt_ik_converge (state, goal, TRUE, pose))
      offer (state, goal, pose, solutions, &has_families);

    n_free += solutions->len > known && mt_solutions_at (solutions, known)->is_free;
    mt_joint_group_draw_pose (arm, &random, pose);
  }

  g_array_sort (solutions, compare_nearer_first);
  if (has_families)
    thin_out (solutions, arm);
  return solutions;
}

MtMiss
mt_ik_choose (MtRobotState *state, const MtGoal *goal, const MtSolutions *solutions, double *pose)
{
  for (guint i = solutions->len; i-- > 0;)
    for (guint k = 0;
         mt_solutions_at (solutions, i)->is_free && k < mt_robot_state_get_arm (state)->n_joints;
         k++)
      pose[k] = mt_solutions_at (solutions, i)->pose[k];

  return mt_ik_solve (state, goal, pose);
}
