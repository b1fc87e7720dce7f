/* The worst of many random poses, and then ever smaller random steps that make it worse. */
#include "dynamics/worst-poses.h"

#include "base/random.h"
#include "contact/collision-checker.h"
#include "dynamics/footprint.h"

#define SAMPLES 2000
#define CLIMBS 1200

/* In N·m, N or mm. */
#define NOISE 1e-9

/* As shares of a joint's range. */
#define FIRST_STEP 0.3
#define LAST_STEP 3e-4

typedef struct {
  const MtKinematicTree *tree;
  MtInverseDynamics *dynamics;
  MtCollisionChecker *checker;
  const MtFootprint *footprint;
  const GArray *movable; /* Variables. */

  MtTransform *frames;
  double *values; /* Of the pose that is being tried: the torques, and the margin. */
  GArray *worst;
} Search;

static void
worst_pose_clear (gpointer data)
{
  g_clear_pointer (&((MtWorstPose *) data)->posed, mt_scene_unref);
}

/* Positive if the pose that is being tried is the worse. */
static double
compare (const Search *self, guint index)
{
  const MtWorstPose *worst = &g_array_index (self->worst, MtWorstPose, index);

  if (!worst->posed)
    return INFINITY;

  return index < self->tree->n_variables ? fabs (self->values[index]) - fabs (worst->value)
                                         : worst->value - self->values[index];
}

/* For the worst pose @lenient, if that is one, it need only be as bad. */
static void
try_pose (const Search *self, const double *variables, guint lenient)
{
  g_autoptr (MtScene) posed = mt_kinematic_tree_take_pose (self->tree, variables, NULL);
  gboolean is_tested = FALSE;

  if (!posed)
    return;

  const MtGroundLoad load =
    mt_inverse_dynamics_solve (self->dynamics, posed, NULL, NULL, self->values);

  self->values[self->tree->n_variables] = mt_footprint_measure_margin (self->footprint, &load);
  mt_kinematic_tree_read_frames (self->tree, posed, self->frames);

  for (guint i = 0; i < self->worst->len; i++) {
    if (!(compare (self, i) > (i == lenient ? -NOISE : NOISE)))
      continue;
    if (!is_tested && mt_collision_checker_collides (self->checker, self->frames))
      return;

    is_tested = TRUE;
    mt_scene_advance (&g_array_index (self->worst, MtWorstPose, i).posed, mt_scene_ref (posed));
    g_array_index (self->worst, MtWorstPose, i).value = self->values[i];
  }
}

/* Each step moves a few of the joints. */
static void
climb (const Search *self, guint index, guint64 *random, double *variables)
{
  const MtKinematicTree *tree = self->tree;
  const MtWorstPose *worst = &g_array_index (self->worst, MtWorstPose, index);

  for (int i = 0; worst->posed && i < CLIMBS; i++) {
    const double share = FIRST_STEP * pow (LAST_STEP / FIRST_STEP, (double) i / CLIMBS);

    for (guint k = 0; k < self->movable->len; k++) {
      const guint variable = g_array_index (self->movable, guint, k);
      const MtSpan range = mt_kinematic_tree_get_range (tree, variable);
      const double step =
        mt_random_next (random) % self->movable->len < 3 ? share * (range.to - range.from) : 0;

      variables[variable] = mt_joint_clamp (
        mt_kinematic_tree_get_joint (tree, variable),
        mt_scene_get_value (worst->posed, tree->links[tree->driven[variable]].part->id) +
          mt_random_between (random, -step, step));
    }

    try_pose (self, variables, G_MAXUINT);
  }
}

/* Puts back each joint that makes no difference. */
static void
simplify (const Search *self, guint index, double *variables)
{
  const MtKinematicTree *tree = self->tree;
  const MtWorstPose *worst = &g_array_index (self->worst, MtWorstPose, index);

  for (guint i = tree->n_variables; worst->posed && i-- > 0;) {
    for (guint k = 0; k < tree->n_variables; k++)
      variables[k] = mt_scene_get_value (k == i ? tree->scene : worst->posed,
                                         tree->links[tree->driven[k]].part->id);
    try_pose (self, variables, index);
  }
}

/* Fills @moved, by link, with whether its joint moves. */
static GArray *
list_movable (const MtKinematicTree *tree, const MtFootprint *footprint, double *moved)
{
  GArray *movable = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autofree double *gains = g_new0 (double, tree->n_links + 1);

  for (guint k = 0; k < tree->n_variables; k++) {
    gboolean moves_foot = FALSE;

    for (guint i = 0; i < footprint->feet->len; i++)
      moves_foot |=
        mt_scene_is_carried_by (tree->scene, g_array_index (footprint->feet, MtPartId, i),
                                tree->links[tree->driven[k]].part->id);
    if (moves_foot)
      continue;

    g_array_append_val (movable, k);
    mt_kinematic_tree_find_gains (tree, k, gains);
    for (guint link = 0; link < tree->n_links; link++)
      moved[link] += gains[link] != 0;
  }

  return movable;
}

GArray *
mt_worst_poses_find (const MtKinematicTree *tree, MtPayload payload, const MtProgress *progress)
{
  g_autoptr (MtInverseDynamics) dynamics = mt_inverse_dynamics_new (tree, payload);
  g_auto (MtFootprint) footprint =
    mt_footprint_find (tree->scene, mt_inverse_dynamics_get_root (dynamics));
  g_autofree double *moved = g_new0 (double, tree->n_links + 1);
  g_autoptr (GArray) movable = list_movable (tree, &footprint, moved);
  g_autofree guint *groups = mt_kinematic_tree_group (tree, moved);
  g_autoptr (MtCollisionChecker) checker = mt_collision_checker_new_for_groups (tree, 0, groups);
  g_autofree MtTransform *frames = g_new0 (MtTransform, tree->n_links + 1);
  g_autofree double *values = g_new0 (double, tree->n_variables + 1);
  g_autofree double *variables = g_memdup2 (tree->saved, (tree->n_variables + 1) * sizeof (double));
  const Search self = {
    tree,
    dynamics,
    checker,
    &footprint,
    movable,
    frames,
    values,
    g_array_set_size (g_array_new (FALSE, TRUE, sizeof (MtWorstPose)), tree->n_variables + 1)
  };
  guint64 random = 1;

  g_array_set_clear_func (self.worst, worst_pose_clear);

  for (int i = 0; i < SAMPLES; i++) {
    try_pose (&self, variables, G_MAXUINT);

    for (guint k = 0; k < movable->len; k++) {
      const MtSpan range = mt_kinematic_tree_get_range (tree, g_array_index (movable, guint, k));

      variables[g_array_index (movable, guint, k)] =
        mt_random_between (&random, range.from, range.to);
    }
  }

  for (guint i = 0;
       movable->len > 0 && i < self.worst->len && mt_progress_report (progress, i, self.worst->len);
       i++)
    climb (&self, i, &random, variables);
  for (guint i = 0; i < self.worst->len; i++)
    simplify (&self, i, variables);

  return self.worst;
}

guint
mt_worst_poses_choose (const GArray *worst, const MtKinematicTree *tree)
{
  double most[2] = { NOISE, 0 };
  guint chosen[2] = { G_MAXUINT, 0 };

  for (guint k = 0; k < tree->n_variables; k++) {
    const MtJoint *joint = mt_kinematic_tree_get_joint (tree, k);
    const double torque = fabs (g_array_index (worst, MtWorstPose, k).value);
    const double measures[] = { joint->effort > 0 ? torque / joint->effort : 0,
                                mt_joint_type_turns (joint->type) ? torque : 0 };

    for (int i = 0; i < 2; i++) {
      chosen[i] = measures[i] > most[i] ? k : chosen[i];
      most[i] = mt_max (most[i], measures[i]);
    }
  }

  return chosen[chosen[0] == G_MAXUINT];
}
