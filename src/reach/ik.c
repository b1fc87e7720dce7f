/* Levenberg-Marquardt, with a damping that falls with the error. A joint that is pushed against a
 * limit is taken out of the step. Lengths count in sizes of the arm. */
#include "reach/ik.h"

#include "base/error.h"
#include "base/number.h"
#include "base/tolerance.h"
#include "math/screw.h"
#include "math/solve.h"

/* What a radian counts for. */
#define TURN_WEIGHT 0.3

#define FIRST_DAMPING 0.3
#define LEAST_DAMPING 1e-3

/* A motion of the tip whose square is under this counts as none. */
#define NULL_DAMPING 1e-9

/* In units of a joint. */
#define LIMIT_SLACK 3e-3

/* In millimetres. */
#define FINE_TOLERANCE 1e-5

#define MOST_STARTS 1000
#define MOST_LINKAGE_STARTS 60
#define GUARDED_STARTS 24

typedef struct {
  double tolerance;
  double longest_step; /* In units of a joint. */
  double least_gain;   /* A step that takes off a smaller share of the cost is slow. */
  int patience;        /* So many slow steps in a row end it. */
  int most_steps;
  gboolean is_guarded;
  gboolean may_wrap; /* A joint with a whole turn goes past one limit, and in at the other. */
} Manner;

typedef struct {
  double errors[6];
  double cost;
  MtMiss miss;
  MtVec3 approach;
} Standing;

static const Manner searching = { FINE_TOLERANCE, 1, 0.05, 3, 100, FALSE, TRUE };
static const Manner polishing = { FINE_TOLERANCE, 0.2, 1e-7, 12, 500, FALSE, FALSE };
static const Manner following = { FINE_TOLERANCE, 0.03, 1e-5, 12, 400, TRUE, FALSE };

char *
mt_miss_describe (MtMiss miss)
{
  const MtNumberText distance = mt_number_rounded (miss.distance, miss.distance < 10 ? 3 : 1);

  if (miss.angle <= mt_radians (MT_REACHED_DEGREES))
    return g_strdup_printf (_ ("Out of reach, by %s mm."), distance.text);

  return g_strdup_printf (_ ("Out of reach, by %s mm and %s°."), distance.text,
                          mt_number_rounded (mt_degrees (miss.angle), 2).text);
}

static Standing
judge (const MtRobotState *state, const MtGoal *goal)
{
  const MtJointGroup *arm = mt_robot_state_get_arm (state);
  const MtTransform tip = mt_robot_state_get_tip (state);
  const MtVec3 shift = mt_vec3_sub (goal->frame.origin, tip.origin);
  Standing standing = { .approach = mt_transform_direction (&tip, arm->approach) };
  MtVec3 turn = MT_VEC3_ZERO;

  if (goal->aim == MT_AIM_FRAME) {
    turn = mt_turn_between (&tip, &goal->frame);
  } else if (goal->aim == MT_AIM_DIRECTION) {
    turn = mt_vec3_cross (standing.approach, goal->frame.axes[2]);
    turn = mt_vec3_scale (
      mt_vec3_normalize (turn),
      atan2 (mt_vec3_length (turn), mt_vec3_dot (standing.approach, goal->frame.axes[2])));
  }

  standing.miss = (MtMiss){ mt_vec3_length (shift), mt_vec3_length (turn) };

  for (int i = 0; i < 6; i++) {
    standing.errors[i] =
      i < 3 ? mt_vec3_get (shift, i) / arm->size : TURN_WEIGHT * mt_vec3_get (turn, i - 3);
    standing.cost += standing.errors[i] * standing.errors[i];
  }

  return standing;
}

/* Six numbers for each joint. */
static void
read_columns (MtRobotState *state, const MtGoal *goal, const Standing *standing, double *columns)
{
  const MtJointGroup *arm = mt_robot_state_get_arm (state);
  const MtTwist *jacobian = mt_robot_state_get_jacobian (state);

  for (gsize k = 0; k < arm->n_joints; k++) {
    const double roll =
      goal->aim == MT_AIM_DIRECTION ? mt_vec3_dot (jacobian[k].angular, standing->approach) : 0;
    const MtVec3 linear = mt_vec3_scale (jacobian[k].linear, arm->joints[k].unit / arm->size);
    const MtVec3 angular =
      mt_vec3_scale (mt_vec3_step (jacobian[k].angular, standing->approach, -roll),
                     arm->joints[k].unit * TURN_WEIGHT);

    for (int i = 0; i < 3; i++) {
      columns[6 * k + i] = mt_vec3_get (linear, i);
      columns[6 * k + i + 3] = mt_vec3_get (angular, i);
    }
  }
}

static gboolean
wraps (const MtGroupJoint *joint, const Manner *manner)
{
  return manner->may_wrap && joint->repeats &&
         joint->limits.to - joint->limits.from >= 2 * G_PI - MT_EPSILON;
}

/* Whether @step pushes the joint against a limit that is within @slack. */
static gboolean
is_held (const MtGroupJoint *joint, double value, double step, double slack)
{
  return (value <= joint->limits.from + slack * joint->unit && step < 0) ||
         (value >= joint->limits.to - slack * joint->unit && step > 0);
}

/* Takes out the joints that are held. FALSE if there are none. */
static gboolean
hold_at_limits (const MtJointGroup *arm, const Manner *manner, double slack, const double *pose,
                const double *step, double *columns)
{
  gboolean any = FALSE;

  for (gsize k = 0; k < arm->n_joints; k++) {
    if (is_held (&arm->joints[k], pose[k], step[k], slack) && !wraps (&arm->joints[k], manner)) {
      for (int i = 0; i < 6; i++)
        columns[6 * k + i] = 0;

      any = TRUE;
    }
  }

  return any;
}

static void
take_step (const MtJointGroup *arm, const Manner *manner, const double *pose, double *step)
{
  double length = manner->longest_step;

  for (guint k = 0; k < arm->n_joints; k++)
    length = mt_max (length, fabs (step[k]));

  for (guint k = 0; k < arm->n_joints; k++) {
    const MtSpan limits = arm->joints[k].limits;
    double value = pose[k] + step[k] * arm->joints[k].unit * (manner->longest_step / length);

    if (wraps (&arm->joints[k], manner))
      value += 2 * G_PI * ((value < limits.from) - (value > limits.to));
    step[k] = CLAMP (value, limits.from, limits.to);
  }
}

/* Where a step collides, the arm slides along what it met: the step is tried with each joint held.
 * Returns whether @trial is free now. */
static gboolean
slide (MtRobotState *state, const MtGoal *goal, const double *pose, double cost, double *trial)
{
  for (guint k = 0; k < mt_robot_state_get_arm (state)->n_joints; k++) {
    const double value = trial[k];

    trial[k] = pose[k];
    if (value != pose[k] && mt_robot_state_move (state, trial) &&
        judge (state, goal).cost < (1 - following.least_gain) * cost &&
        mt_robot_state_is_free (state, trial))
      return TRUE;

    trial[k] = value;
  }

  return FALSE;
}

static Standing
descend (MtRobotState *state, const MtGoal *goal, const Manner *manner, double *pose)
{
  const MtJointGroup *arm = mt_robot_state_get_arm (state);
  const guint n_rows = goal->aim == MT_AIM_POSITION ? 3 : 6;
  const double enough = manner->tolerance / arm->size;
  g_autofree double *columns = g_new (double, 7 * (gsize) arm->n_joints);
  double *trial = columns + 6 * (gsize) arm->n_joints;
  double damping = FIRST_DAMPING;
  gboolean is_fresh = TRUE;

  /* An arm that starts in a collision may be led out of it. */
  gboolean is_free = manner->is_guarded && mt_robot_state_is_free (state, pose);

  if (!mt_robot_state_move (state, pose))
    return (Standing){ .cost = INFINITY, .miss = { INFINITY, 0 } };

  Standing standing = judge (state, goal);

  for (int i = 0, slow = 0;
       i < manner->most_steps && slow < manner->patience && standing.cost > enough * enough; i++) {
    if (is_fresh)
      read_columns (state, goal, &standing, columns);

    do
      mt_solve_damped (columns, standing.errors, n_rows, arm->n_joints, damping * standing.cost,
                       trial);
    while (hold_at_limits (arm, manner, 0, pose, trial, columns));

    take_step (arm, manner, pose, trial);

    const gboolean stays_free =
      manner->is_guarded && (mt_robot_state_is_free (state, trial) ||
                             (is_free && slide (state, goal, pose, standing.cost, trial)));
    const Standing next = stays_free || (!is_free && mt_robot_state_move (state, trial))
                            ? judge (state, goal)
                            : standing;

    is_fresh = next.cost < standing.cost;
    slow = next.cost < (1 - manner->least_gain) * standing.cost ? 0 : slow + 1;
    damping = is_fresh ? mt_max (damping / 3, LEAST_DAMPING) : damping * 10;

    if (is_fresh) {
      standing = next;
      is_free = stays_free;
      mt_joint_group_copy_pose (arm, trial, pose);
    }
  }

  return standing;
}

MtMiss
mt_ik_descend (MtRobotState *state, const MtGoal *goal, double tolerance, double *pose)
{
  const Manner brief = { tolerance, 0.5, 0.1, 3, 25, FALSE, FALSE };

  return descend (state, goal, &brief, pose).miss;
}

/* Near a singular pose the last stretch is slow. */
static Standing
converge (MtRobotState *state, const MtGoal *goal, gboolean may_wrap, double *pose)
{
  Manner manner = searching;

  manner.may_wrap = may_wrap;

  const double near = 100 * MT_REACHED_DISTANCE / mt_robot_state_get_arm (state)->size;
  const double fine = FINE_TOLERANCE / mt_robot_state_get_arm (state)->size;
  const Standing rough = descend (state, goal, &manner, pose);

  return rough.cost < near * near && rough.cost > fine * fine
           ? descend (state, goal, &polishing, pose)
           : rough;
}

gboolean
mt_ik_converge (MtRobotState *state, const MtGoal *goal, gboolean may_wrap, double *pose)
{
  const MtMiss miss = converge (state, goal, may_wrap, pose).miss;

  return mt_miss_is_reached ((MtMiss){ 10 * miss.distance, 10 * miss.angle });
}

void
mt_ik_project (MtRobotState *state, const MtGoal *goal, const double *pose, double *direction)
{
  const MtJointGroup *arm = mt_robot_state_get_arm (state);
  const gsize count = arm->n_joints;
  g_autofree double *columns = g_new0 (double, 8 * count);
  double *wanted = columns + 6 * count;
  double *moving = columns + 7 * count;

  mt_robot_state_move (state, pose);

  const Standing standing = judge (state, goal);

  read_columns (state, goal, &standing, columns);
  for (gsize k = 0; k < count; k++)
    wanted[k] = direction[k];

  do {
    double shift[6] = { 0 };

    for (gsize i = 0; i < 6 * count; i++)
      shift[i % 6] += columns[i] * wanted[i / 6];
    mt_solve_damped (columns, shift, goal->aim == MT_AIM_POSITION ? 3 : 6, arm->n_joints,
                     NULL_DAMPING, moving);

    for (gsize k = 0; k < count; k++) {
      direction[k] = wanted[k] - moving[k];
      wanted[k] = is_held (&arm->joints[k], pose[k], direction[k], LIMIT_SLACK) ? 0 : wanted[k];
    }
  } while (hold_at_limits (arm, &polishing, LIMIT_SLACK, pose, direction, columns));
}

/* A stretched arm that is pushed straight in has no slope to go down, so it is first bent a little.
 */
MtMiss
mt_ik_follow (MtRobotState *state, const MtGoal *goal, double *pose)
{
  const MtJointGroup *arm = mt_robot_state_get_arm (state);
  const Standing first = descend (state, goal, &following, pose);
  g_autofree double *bent = g_new0 (double, arm->n_joints);

  if (mt_miss_is_reached (first.miss))
    return first.miss;

  mt_joint_group_bend (arm, pose, following.longest_step, bent);

  const Standing second =
    mt_robot_state_is_free (state, bent) ? descend (state, goal, &following, bent) : first;

  for (guint k = 0; second.cost < first.cost / 2 && k < arm->n_joints; k++)
    pose[k] = bent[k];

  return second.cost < first.cost / 2 ? second.miss : first.miss;
}

/* Keeps @trial if it is better and free. A linkage must get there straight from its saved pose. */
static void
offer (MtRobotState *state, const MtGoal *goal, double *trial, double cost, Standing *best,
       double *pose)
{
  const MtJointGroup *arm = mt_robot_state_get_arm (state);

  if (!(cost < best->cost))
    return;

  mt_joint_group_unwind (arm, trial);
  mt_robot_state_rewind (state);
  if (!mt_robot_state_is_free (state, trial) || !(judge (state, goal).cost < best->cost))
    return;

  *best = judge (state, goal);
  mt_joint_group_copy_pose (arm, trial, pose);
}

MtMiss
mt_ik_solve (MtRobotState *state, const MtGoal *goal, double *pose)
{
  const MtJointGroup *arm = mt_robot_state_get_arm (state);
  const double close = 10 * MT_REACHED_DISTANCE / arm->size;
  g_autofree double *trial = g_memdup2 (pose, arm->n_joints * sizeof (double));
  Standing best = { .cost = INFINITY, .miss = { INFINITY, 0 } };
  guint64 random = 1;

  mt_robot_state_reset (state);
  for (int i = 0; i < (arm->has_loop ? MOST_LINKAGE_STARTS : MOST_STARTS); i++) {
    mt_robot_state_rewind (state);

    const double cost = converge (state, goal, TRUE, trial).cost;

    /* Most goals are reached after a few starts, and their near misses need not be tested. */
    if (cost < close * close || i >= GUARDED_STARTS)
      offer (state, goal, trial, cost, &best, pose);
    if (mt_miss_is_reached (best.miss))
      return best.miss;

    mt_joint_group_draw_pose (arm, &random, trial);
  }

  /* The goal may be behind or inside something, which a free pose can only come up to. */
  for (int i = 0; i < GUARDED_STARTS; i++) {
    for (guint k = 0; i < 2 && k < arm->n_joints; k++)
      trial[k] = i == 0 ? pose[k] : arm->saved[k];

    mt_robot_state_reset (state);
    offer (state, goal, trial, descend (state, goal, &following, trial).cost * (1 + 1e-9), &best,
           pose);
    mt_joint_group_draw_pose (arm, &random, trial);
  }

  mt_joint_group_copy_pose (arm, pose, trial);

  mt_robot_state_reset (state);
  offer (state, goal, trial, descend (state, goal, &polishing, trial).cost, &best, pose);
  return best.miss;
}
