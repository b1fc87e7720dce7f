/* Each step goes along the Jacobian's null space, and then back onto the goal. */
#include "reach/self-motion.h"

/* In units of a joint. */
#define SWING_STEP 0.02
#define LONGEST_APPROACH 0.5
#define SHORTEST_APPROACH 1e-3

#define MOST_SWING_STEPS 500
#define MOST_APPROACHES 60

static double
normalize (double *direction, guint count)
{
  double sum = 0;

  for (guint k = 0; k < count; k++)
    sum += direction[k] * direction[k];
  for (guint k = 0; k < count && sum > 0; k++)
    direction[k] /= sqrt (sum);

  return sqrt (sum);
}

/* Makes @direction a unit vector that leaves the tip where it is, and returns how much of its
 * length does so. */
static double
project (MtRobotState *state, const MtGoal *goal, const double *pose, double *direction)
{
  mt_ik_project (state, goal, pose, direction);
  return normalize (direction, mt_robot_state_get_arm (state)->n_joints);
}

/* FALSE if the tip does not get back, or the limits take most of the step. */
static gboolean
take_step (MtRobotState *state, const MtGoal *goal, const double *pose, const double *direction,
           double length, double *next)
{
  const MtJointGroup *arm = mt_robot_state_get_arm (state);
  double gone = 0;

  for (guint k = 0; k < arm->n_joints; k++)
    next[k] = CLAMP (pose[k] + length * direction[k] * arm->joints[k].unit,
                     arm->joints[k].limits.from, arm->joints[k].limits.to);

  if (!mt_ik_converge (state, goal, FALSE, next))
    return FALSE;

  for (guint k = 0; k < arm->n_joints; k++)
    gone += (next[k] - pose[k]) / arm->joints[k].unit * direction[k];
  return gone > length / 2 && gone < 2 * length;
}

/* How far the joints' origins go in a step. */
static double
measure_travel (MtRobotState *state, const double *pose, const double *next)
{
  const MtJointGroup *arm = mt_robot_state_get_arm (state);
  g_autofree MtVec3 *origins = g_new0 (MtVec3, arm->n_path);
  double travel = 0;

  mt_robot_state_move (state, pose);
  for (guint i = 0; i < arm->n_path; i++)
    origins[i] = mt_robot_state_get_frames (state)[arm->path[i]].origin;

  mt_robot_state_move (state, next);
  for (guint i = 0; i < arm->n_path; i++)
    travel += mt_vec3_distance (origins[i], mt_robot_state_get_frames (state)[arm->path[i]].origin);

  return travel;
}

/* Of the ways that begin with one joint, the one that moves the arm the most, rather than roll its
 * tool. FALSE if there is none. */
static gboolean
find_direction (MtRobotState *state, const MtGoal *goal, const double *pose, double *best)
{
  const guint count = mt_robot_state_get_arm (state)->n_joints;
  g_autofree double *direction = g_new0 (double, 2 * (gsize) count);
  double *next = direction + count;
  double most = -1;

  for (guint i = 0; i < 2 * count && (best || most < 0); i++) {
    for (guint k = 0; k < count; k++)
      direction[k] = (k == i) - (k + count == i);

    if (project (state, goal, pose, direction) < 0.2 ||
        !take_step (state, goal, pose, direction, SWING_STEP, next))
      continue;

    const double travel = measure_travel (state, pose, next);

    for (guint k = 0; best && travel > 1.05 * most && k < count; k++)
      best[k] = direction[k];
    most = mt_max (most, travel);
  }

  return most >= 0;
}

gboolean
mt_self_motion_exists (MtRobotState *state, const MtGoal *goal, const double *pose)
{
  return find_direction (state, goal, pose, NULL);
}

static double
aim (const MtJointGroup *arm, const double *pose, const double *wanted, double *direction)
{
  double sum = 0;

  for (guint k = 0; k < arm->n_joints; k++) {
    direction[k] = (wanted[k] - pose[k]) / arm->joints[k].unit;
    sum += direction[k] * direction[k];
  }

  return sum;
}

void
mt_self_motion_approach (MtRobotState *state, const MtGoal *goal, const double *wanted,
                         double *pose)
{
  const MtJointGroup *arm = mt_robot_state_get_arm (state);
  g_autofree double *direction = g_new0 (double, 2 * (gsize) arm->n_joints);
  double *next = direction + arm->n_joints;
  gboolean is_free = mt_robot_state_is_free (state, pose);
  double longest = LONGEST_APPROACH;

  for (int i = 0; i < MOST_APPROACHES; i++) {
    const double before = aim (arm, pose, wanted, direction);
    const double length = mt_min (project (state, goal, pose, direction), longest);

    if (length < SHORTEST_APPROACH)
      break;

    const gboolean is_nearer = take_step (state, goal, pose, direction, length, next) &&
                               aim (arm, next, wanted, direction) < before;
    const gboolean stays_free = is_nearer && mt_robot_state_is_free (state, next);

    if (!is_nearer || (is_free && !stays_free)) {
      longest = length / 3;
      continue;
    }

    is_free = stays_free;
    mt_joint_group_copy_pose (arm, next, pose);
  }
}

static gboolean
has_come_round (const MtJointGroup *arm, const double *a, const double *b)
{
  for (guint k = 0; k < arm->n_joints; k++)
    if (fabs (arm->joints[k].repeats ? remainder (a[k] - b[k], 2 * G_PI)
                                     : (a[k] - b[k]) / arm->joints[k].unit) > SWING_STEP)
      return FALSE;

  return TRUE;
}

/* Adds a step at the front or at the back. FALSE if it ends there. */
static gboolean
swing_on (MtSwing *swing, MtRobotState *state, const MtGoal *goal, gboolean is_back,
          double *direction)
{
  const MtJointGroup *arm = mt_robot_state_get_arm (state);
  const double *first = &g_array_index (swing->poses, double, 0);
  const double *last = first + swing->poses->len - arm->n_joints;
  const double *pose = is_back ? last : first;
  g_autofree double *next = g_new0 (double, arm->n_joints);

  if ((swing->n_steps > 8 && has_come_round (arm, first, last)) ||
      project (state, goal, pose, direction) < 0.5 ||
      !take_step (state, goal, pose, direction, SWING_STEP, next) ||
      !mt_robot_state_is_free (state, next))
    return FALSE;

  g_array_insert_vals (swing->poses, is_back ? swing->poses->len : 0, next, arm->n_joints);
  swing->n_steps++;
  swing->own += !is_back;
  return TRUE;
}

MtSwing
mt_swing_trace (MtRobotState *state, const MtGoal *goal, const double *pose)
{
  const guint count = mt_robot_state_get_arm (state)->n_joints;
  MtSwing swing = { g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (double)), pose, count),
                    1, 0 };
  g_autofree double *directions = g_new0 (double, 2 * (gsize) count);
  const gboolean can_swing = find_direction (state, goal, pose, directions + count);
  gboolean goes_on[] = { can_swing, can_swing };

  for (guint k = 0; k < count; k++)
    directions[k] = -directions[count + k];

  for (int i = 0; i < MOST_SWING_STEPS; i++)
    goes_on[i % 2] =
      goes_on[i % 2] && swing_on (&swing, state, goal, i % 2, directions + (gsize) (i % 2) * count);

  return swing;
}

void
mt_swing_clear (MtSwing *swing)
{
  g_clear_pointer (&swing->poses, g_array_unref);
}

const double *
mt_swing_get_step (const MtSwing *swing, guint step)
{
  const gsize n_joints = swing->poses->len / swing->n_steps;

  return &g_array_index (swing->poses, double, MIN (step, swing->n_steps - 1) * n_joints);
}

const double *
mt_swing_get_pose (const MtSwing *swing, double place)
{
  const guint room = place < 0 ? swing->own : swing->n_steps - 1 - swing->own;

  return mt_swing_get_step (swing, (guint) round (swing->own + CLAMP (place, -1, 1) * room));
}
