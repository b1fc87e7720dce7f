#include "reach/straight-line.h"

#include "base/error.h"
#include "base/number.h"
#include "math/screw.h"

/* As shares of the line. */
#define LONGEST_STEP (1.0 / 64)
#define SHORTEST_STEP 1e-7

/* In units of a joint: a longer step is a leap to another solution. */
#define LONGEST_MOVE 0.03

/* Each step aims at this share of what a step may be. Even steps make for even torques. */
#define USUAL_STRAIN 0.8

typedef struct {
  MtRobotState *state;
  MtAim aim;
  MtTransform start;
  MtVec3 end;
  MtVec3 turn;
} Line;

static MtGoal
get_goal (const Line *line, double share)
{
  MtGoal goal = { line->aim,
                  mt_transform_compose (
                    mt_transform_rotation (line->turn, share * mt_vec3_length (line->turn)),
                    line->start) };

  goal.frame.origin = mt_vec3_mix (line->start.origin, line->end, share);
  return goal;
}

/* The step between two poses, as a share of the longest that keeps the tip on the line half way. It
 * may be early or late there. */
static double
measure_strain (const Line *line, const double *from, const double *to)
{
  const MtJointGroup *arm = mt_robot_state_get_arm (line->state);
  const MtVec3 along = mt_vec3_normalize (mt_vec3_sub (line->end, line->start.origin));
  g_autofree double *middle = g_new0 (double, arm->n_joints);
  double move = 0;

  for (guint k = 0; k < arm->n_joints; k++) {
    move = hypot (move, (to[k] - from[k]) / arm->joints[k].unit);
    middle[k] = (from[k] + to[k]) / 2;
  }

  mt_robot_state_move (line->state, middle);

  const MtVec3 gone = mt_vec3_sub (mt_robot_state_get_tip (line->state).origin, line->start.origin);
  const double aside = mt_vec3_length (mt_vec3_step (gone, along, -mt_vec3_dot (gone, along)));

  return mt_max (move / LONGEST_MOVE, sqrt (aside / (0.9 * MT_LINE_TOLERANCE)));
}

/* A stretched arm has no slope to go down, so it is also tried bent. */
static gboolean
advance (const Line *line, const MtGoal *goal, const double *last, double *next)
{
  const MtJointGroup *arm = mt_robot_state_get_arm (line->state);

  mt_joint_group_copy_pose (arm, last, next);
  if (mt_ik_converge (line->state, goal, FALSE, next))
    return TRUE;

  mt_joint_group_bend (arm, last, LONGEST_MOVE / 4, next);
  return mt_ik_converge (line->state, goal, FALSE, next);
}

/* Returns the share of the line that it has followed. */
static double
follow (const Line *line, GArray *poses)
{
  const MtJointGroup *arm = mt_robot_state_get_arm (line->state);
  g_autofree double *next = g_new0 (double, arm->n_joints);
  double share = 0;
  double step = LONGEST_STEP;

  g_array_set_size (poses, 0);

  while (share < 1 && step > SHORTEST_STEP) {
    const double *last =
      poses->len > 0 ? &g_array_index (poses, double, poses->len - arm->n_joints) : arm->saved;
    const double further = share + 1.2 * step < 1 ? share + step : 1;
    const MtGoal goal = get_goal (line, further);
    const double strain =
      advance (line, &goal, last, next) ? measure_strain (line, last, next) : INFINITY;

    step = mt_min ((further - share) * CLAMP (USUAL_STRAIN / strain, 0.5, 1.2), LONGEST_STEP);
    if (strain <= 1) {
      g_array_append_vals (poses, next, arm->n_joints);
      share = further;
    }
  }

  return share;
}

GArray *
mt_straight_line_trace (MtRobotState *state, const MtGoal *goal, GError **error)
{
  g_autoptr (GArray) poses = g_array_new (FALSE, FALSE, sizeof (double));

  mt_robot_state_move (state, mt_robot_state_get_arm (state)->saved);

  Line line = { state, MT_AIM_FRAME, mt_robot_state_get_tip (state), goal->frame.origin,
                MT_VEC3_ZERO };

  if (goal->aim == MT_AIM_FRAME)
    line.turn = mt_turn_between (&line.start, &goal->frame);

  double share = follow (&line, poses);

  line.aim = goal->aim;
  if (share < 1 && goal->aim != MT_AIM_FRAME)
    share = follow (&line, poses);
  if (share == 1)
    return g_steal_pointer (&poses);

  mt_refuse (error,
             _ ("The tip can follow the straight line for only %s%% of it. There the arm meets a "
                "limit, the rim of its reach or a singular pose."),
             mt_number (floor (100 * share)).text);
  return NULL;
}
