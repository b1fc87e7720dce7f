#include "reach/manipulability.h"

#include "base/random.h"

/* A measure under this share of what its columns' lengths allow is rounding. */
#define NOISE 1e-9

#define STARTS 64
#define CLIMBS 600

/* By Cauchy and Binet, its square is the sum of the squared volumes of all choices of @rank
 * columns. Unlike the determinant of J·Jᵀ, that loses no digits near a singular pose. */
double
mt_manipulability_measure (MtRobotState *state, guint rank)
{
  const MtTwist *columns = mt_robot_state_get_jacobian (state);
  const guint count = mt_robot_state_get_arm (state)->n_joints;
  double sums[4] = { 0 };
  double bounds[4] = { 0 };

  for (guint i = 0; i < count; i++) {
    const double square = mt_vec3_dot (columns[i].linear, columns[i].linear);

    sums[1] += square;
    bounds[3] += bounds[2] * square;
    bounds[2] += bounds[1] * square;
    bounds[1] += square;

    for (guint j = 0; j < i; j++) {
      const MtVec3 area = mt_vec3_cross (columns[i].linear, columns[j].linear);

      sums[2] += mt_vec3_dot (area, area);
      for (guint k = 0; k < j; k++)
        sums[3] += mt_vec3_dot (area, columns[k].linear) * mt_vec3_dot (area, columns[k].linear);
    }
  }

  rank = MIN (rank, 3);
  return sums[rank] > NOISE * NOISE * bounds[rank] ? sqrt (sums[rank]) : 0;
}

/* The inertia of points at the columns has the axes of J·Jᵀ. */
MtTransform
mt_manipulability_find_ellipsoid (MtRobotState *state)
{
  const MtTwist *columns = mt_robot_state_get_jacobian (state);
  const guint count = mt_robot_state_get_arm (state)->n_joints;
  MtTensor spread = { 0 };
  MtTransform ellipsoid;

  for (guint k = 0; k < count; k++)
    spread = mt_tensor_add (spread, mt_tensor_of_point (columns[k].linear));
  mt_tensor_principal (spread, &ellipsoid);

  for (int i = 0; i < 3; i++) {
    double length = 0;

    for (guint k = 0; k < count; k++)
      length = hypot (length, mt_vec3_dot (columns[k].linear, ellipsoid.axes[i]));
    ellipsoid.axes[i] = mt_vec3_scale (ellipsoid.axes[i], length);
  }

  ellipsoid.origin = mt_robot_state_get_tip (state).origin;
  return ellipsoid;
}

/* The best of some random poses, and then ever smaller random steps uphill. */
double
mt_manipulability_find_greatest (MtRobotState *state, guint rank)
{
  const MtJointGroup *arm = mt_robot_state_get_arm (state);
  g_autofree double *best = g_new0 (double, 2 * (gsize) arm->n_joints);
  double *pose = best + arm->n_joints;
  double greatest = 0;
  guint64 random = 1;

  for (int i = -STARTS; i < (arm->has_loop ? CLIMBS / 4 : CLIMBS); i++) {
    const double step = pow (0.01, (double) i / CLIMBS);

    mt_joint_group_draw_pose (arm, &random, pose);
    for (guint k = 0; i >= 0 && k < arm->n_joints; k++)
      pose[k] = best[k] + mt_random_between (&random, -step, step) * arm->joints[k].unit;
    for (guint k = 0; k < arm->n_joints; k++)
      pose[k] = CLAMP (pose[k], arm->joints[k].limits.from, arm->joints[k].limits.to);

    mt_robot_state_reset (state);

    const double measure =
      mt_robot_state_move (state, pose) ? mt_manipulability_measure (state, rank) : 0;

    for (guint k = 0; measure > greatest && k < arm->n_joints; k++)
      best[k] = pose[k];
    greatest = mt_max (greatest, measure);
  }

  mt_robot_state_reset (state);
  return greatest;
}

const char *
mt_manipulability_name_unit (const MtJointGroup *arm, guint rank)
{
  static const char *const units[] = { "", "mm", "mm²", "mm³" };
  guint power = MIN (rank, 3);

  for (guint k = 0; k < arm->n_joints && power > 0; k++)
    power -= !mt_joint_type_turns (arm->joints[k].part->joint.type);
  return units[power];
}
