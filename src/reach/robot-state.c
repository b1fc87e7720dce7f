#include "reach/robot-state.h"

#include "base/random.h"
#include "contact/collision-checker.h"
#include "math/screw.h"

/* In units of a joint: the step by which a linkage is differentiated. */
#define NUDGE 1e-6

#define RANK_POSES 16
#define LEAST_PIVOT 1e-4
#define SINGULAR_SHARE 0.05

#define FAULT_POSES 400
#define NEARLY_ALL 0.95

struct MtRobotState {
  const MtJointGroup *arm;
  MtCollisionChecker *checker;
  double *pose;
  double *variables;
  double *path_values;
  MtTransform *frames;
  MtScene *posed; /* Of a linkage. */
  MtTwist *jacobian;
};

MtRobotState *
mt_robot_state_new (const MtJointGroup *arm)
{
  const MtKinematicTree *tree = arm->tree;
  MtRobotState *self = g_new (MtRobotState, 1);

  *self = (MtRobotState){
    .arm = arm,
    .checker = mt_collision_checker_new_for_groups (tree, 0, arm->groups),
    .pose = g_new0 (double, arm->n_joints),
    .variables = g_memdup2 (tree->saved, tree->n_variables * sizeof (double)),
    .path_values = g_new0 (double, arm->n_path),
    .frames = g_new0 (MtTransform, tree->n_links),
    .posed = mt_scene_ref (tree->scene),
    .jacobian = g_new0 (MtTwist, arm->n_joints),
  };

  mt_kinematic_tree_read_frames (tree, tree->scene, self->frames);
  mt_robot_state_move (self, arm->saved);
  return self;
}

void
mt_robot_state_free (MtRobotState *self)
{
  mt_collision_checker_free (self->checker);
  g_free (self->pose);
  g_free (self->variables);
  g_free (self->path_values);
  g_free (self->frames);
  mt_scene_unref (self->posed);
  g_free (self->jacobian);
  g_free (self);
}

const MtJointGroup *
mt_robot_state_get_arm (const MtRobotState *self)
{
  return self->arm;
}

void
mt_robot_state_reset (MtRobotState *self)
{
  mt_collision_checker_forget (self->checker);
  mt_robot_state_rewind (self);
}

void
mt_robot_state_rewind (MtRobotState *self)
{
  if (self->arm->has_loop)
    mt_scene_advance (&self->posed, mt_scene_ref (self->arm->tree->scene));
}

static gboolean
move_linkage (MtRobotState *self, const double *pose)
{
  if (!mt_scene_advance (&self->posed,
                         mt_joint_group_take_pose (self->arm, self->posed, pose, NULL)))
    return FALSE;

  for (guint i = 0; i < self->arm->n_joints; i++)
    self->pose[i] = pose[i];

  mt_kinematic_tree_read_frames (self->arm->tree, self->posed, self->frames);
  return TRUE;
}

/* Only the links on the way to the tip are placed. */
gboolean
mt_robot_state_move (MtRobotState *self, const double *pose)
{
  const MtJointGroup *arm = self->arm;

  if (arm->has_loop)
    return move_linkage (self, pose);

  for (gsize i = 1; i < arm->n_path; i++) {
    const double *gains = arm->gains + i * arm->tree->n_variables;

    self->path_values[i] = arm->tree->links[arm->path[i]].value;
    for (guint k = 0; k < arm->n_joints; k++)
      self->path_values[i] += gains[k] * (pose[k] - arm->saved[k]);
  }

  mt_kinematic_tree_pose_path (arm->tree, arm->path, self->path_values, arm->n_path, self->frames);

  return TRUE;
}

static gboolean
move_all (MtRobotState *self, const double *pose)
{
  const MtJointGroup *arm = self->arm;

  if (arm->has_loop)
    return move_linkage (self, pose);

  for (guint i = 0; i < arm->n_joints; i++)
    self->variables[arm->joints[i].variable] = pose[i];

  mt_kinematic_tree_pose_open (arm->tree, self->variables, 1, self->frames);
  return TRUE;
}

gboolean
mt_robot_state_is_free (MtRobotState *self, const double *pose)
{
  return move_all (self, pose) && !mt_collision_checker_collides (self->checker, self->frames);
}

MtTransform
mt_robot_state_get_tip (const MtRobotState *self)
{
  return mt_kinematic_tree_get_frame (self->arm->tree, self->frames, self->arm->tip);
}

const MtTransform *
mt_robot_state_get_frames (const MtRobotState *self)
{
  return self->frames;
}

/* Backwards where a limit or the end of the linkage's travel is in the way. */
static MtTwist
nudge (const MtRobotState *self, guint joint)
{
  const MtJointGroup *arm = self->arm;
  const MtTransform tip = mt_robot_state_get_tip (self);
  const double value = self->pose[joint];

  for (int sign = 1; sign >= -1; sign -= 2) {
    const double step = sign * NUDGE * arm->joints[joint].unit;

    self->pose[joint] = value + step;

    g_autoptr (MtScene) nudged = value + step <= arm->joints[joint].limits.to
                                   ? mt_joint_group_take_pose (arm, self->posed, self->pose, NULL)
                                   : NULL;

    self->pose[joint] = value;

    if (nudged) {
      const MtTransform moved = mt_scene_get_frame (nudged, arm->tip);

      return (MtTwist){ mt_vec3_scale (mt_vec3_sub (moved.origin, tip.origin), 1 / step),
                        mt_vec3_scale (mt_turn_between (&tip, &moved), 1 / step) };
    }
  }

  return (MtTwist){ 0 };
}

const MtTwist *
mt_robot_state_get_jacobian (MtRobotState *self)
{
  const MtJointGroup *arm = self->arm;
  const MtLinkOffset *seat = &arm->tree->seats[arm->tip];
  const MtVec3 tip = mt_transform_point (&self->frames[seat->link], seat->offset.origin);

  for (guint k = 0; k < arm->n_joints; k++)
    self->jacobian[k] = arm->has_loop ? nudge (self, k) : (MtTwist){ 0 };

  for (gsize i = 1; i < arm->n_path && !arm->has_loop; i++) {
    const double *gains = arm->gains + i * arm->tree->n_variables;
    const MtTwist own =
      mt_link_get_twist (&arm->tree->links[arm->path[i]], &self->frames[arm->path[i]], tip);

    for (guint k = 0; k < arm->n_joints; k++)
      if (gains[k] != 0)
        self->jacobian[k] =
          (MtTwist){ mt_vec3_step (self->jacobian[k].linear, own.linear, gains[k]),
                     mt_vec3_step (self->jacobian[k].angular, own.angular, gains[k]) };
  }

  return self->jacobian;
}

static double
dot (const MtTwist *a, const MtTwist *b)
{
  return mt_vec3_dot (a->linear, b->linear) + mt_vec3_dot (a->angular, b->angular);
}

/* Gram-Schmidt, always on the longest column that is left. Its six lengths fall as the singular
 * values do. */
static void
find_pivots (MtRobotState *self, gboolean with_turns, double *pivots)
{
  const MtJointGroup *arm = self->arm;
  MtTwist *columns = self->jacobian;

  mt_robot_state_get_jacobian (self);

  for (guint k = 0; k < arm->n_joints; k++)
    columns[k] =
      (MtTwist){ mt_vec3_scale (columns[k].linear, arm->joints[k].unit / arm->size),
                 mt_vec3_scale (columns[k].angular, with_turns ? arm->joints[k].unit : 0) };

  for (int i = 0; i < 6; i++) {
    MtTwist longest = { 0 };

    for (guint k = 0; k < arm->n_joints; k++)
      longest = dot (&columns[k], &columns[k]) > dot (&longest, &longest) ? columns[k] : longest;

    pivots[i] = sqrt (dot (&longest, &longest));

    for (guint k = 0; k < arm->n_joints && pivots[i] > 0; k++) {
      const double share = -dot (&columns[k], &longest) / dot (&longest, &longest);

      columns[k] = (MtTwist){ mt_vec3_step (columns[k].linear, longest.linear, share),
                              mt_vec3_step (columns[k].angular, longest.angular, share) };
    }
  }
}

/* Fills the greatest that each pivot is in some random poses, and returns the rank. */
static guint
survey_pivots (MtRobotState *self, gboolean with_turns, double *greatest)
{
  const MtJointGroup *arm = self->arm;
  g_autofree double *pose = g_memdup2 (arm->saved, arm->n_joints * sizeof (double));
  guint64 random = 1;
  guint rank = 0;

  for (int i = 0; i < RANK_POSES; i++) {
    double pivots[6] = { 0 };

    mt_robot_state_reset (self);
    if (mt_robot_state_move (self, pose))
      find_pivots (self, with_turns, pivots);

    for (int k = 0; k < 6; k++)
      greatest[k] = mt_max (greatest[k], pivots[k]);

    mt_joint_group_draw_pose (arm, &random, pose);
  }

  while (rank < 6 && greatest[rank] > LEAST_PIVOT)
    rank++;

  mt_robot_state_reset (self);
  return rank;
}

guint
mt_robot_state_find_rank (MtRobotState *self, gboolean with_turns)
{
  double greatest[6] = { 0 };

  return survey_pivots (self, with_turns, greatest);
}

MtVec3
mt_robot_state_find_plane (MtRobotState *self)
{
  const MtJointGroup *arm = self->arm;
  g_autofree double *pose = g_new0 (double, arm->n_joints);
  MtMass cloud = { 0 };
  MtTransform axes;
  guint64 random = 1;

  for (int i = 0; i < RANK_POSES; i++) {
    mt_robot_state_reset (self);
    mt_joint_group_draw_pose (arm, &random, pose);
    if (mt_robot_state_move (self, pose))
      cloud =
        mt_mass_join (cloud, (MtMass){ .mass = 1, .centre = mt_robot_state_get_tip (self).origin });
  }

  const MtVec3 moments = mt_tensor_principal (cloud.inertia, &axes);

  mt_robot_state_reset (self);
  return moments.x + moments.y - moments.z < LEAST_PIVOT * LEAST_PIVOT * moments.x ? axes.axes[2]
                                                                                   : MT_VEC3_ZERO;
}

gboolean
mt_robot_state_is_singular (MtRobotState *self, const double *pose, gboolean with_turns)
{
  double greatest[6] = { 0 };
  double pivots[6];
  const guint rank = survey_pivots (self, with_turns, greatest);

  if (rank == 0 || !mt_robot_state_move (self, pose))
    return FALSE;

  find_pivots (self, with_turns, pivots);
  return pivots[rank - 1] < SINGULAR_SHARE * greatest[rank - 1];
}

static guint
append_collisions (MtRobotState *self, GArray *pairs)
{
  g_autoptr (GArray) collisions = mt_collision_checker_list (self->checker, self->frames);

  for (guint k = 0; k < collisions->len; k++)
    g_array_append_val (pairs, g_array_index (collisions, MtCollision, k).pair);

  return collisions->len;
}

static GArray *
find_common_faults (MtRobotState *self)
{
  g_autofree double *pose = g_new0 (double, self->arm->n_joints);
  g_autoptr (GArray) met = g_array_new (FALSE, FALSE, sizeof (MtPartPair));
  guint64 random = 1;
  guint n_posed = 0;
  guint n_free = 0;

  for (int i = 0; i < FAULT_POSES && n_free <= (1 - NEARLY_ALL) * FAULT_POSES; i++) {
    mt_robot_state_reset (self);
    mt_joint_group_draw_pose (self->arm, &random, pose);
    if (!move_all (self, pose))
      continue;

    n_posed++;
    n_free += append_collisions (self, met) == 0;
  }

  if (n_free > (1 - NEARLY_ALL) * MIN (n_posed, FAULT_POSES))
    g_array_set_size (met, 0);

  /* If no one pair is in nearly all of the poses, the most frequent are named. */
  for (guint least = (guint) ceil (NEARLY_ALL * n_posed);; least = least * 3 / 4) {
    g_autoptr (GArray) faults = mt_part_pairs_find_frequent (met, MAX (least, 1));

    if (faults->len > 0 || met->len == 0)
      return g_steal_pointer (&faults);
  }
}

MtFaults
mt_robot_state_find_faults (MtRobotState *self)
{
  GArray *pairs = find_common_faults (self);
  const gboolean is_common = pairs->len > 0;

  mt_robot_state_reset (self);
  if (!is_common && move_all (self, self->arm->saved))
    append_collisions (self, pairs);

  return (MtFaults){ pairs, is_common };
}
