#include "kinematics/joint-group.h"

#include "base/error.h"
#include "base/random.h"
#include "base/tolerance.h"
#include "kinematics/settle.h"
#include "model/draft.h"
#include "model/ids.h"

/* In units of a joint. */
#define SHAKE 0.6

/* A joint without limits that leads a slower one is drawn from up to so many turns. */
#define MOST_TURNS 1000

static void
find_path (MtJointGroup *arm)
{
  const MtKinematicTree *tree = arm->tree;

  for (guint link = tree->seats[arm->tip].link; link != MT_NO_LINK; link = tree->links[link].parent)
    arm->n_path++;

  arm->path = g_new0 (guint, arm->n_path);
  for (guint link = tree->seats[arm->tip].link, i = arm->n_path; i-- > 0;
       link = tree->links[link].parent)
    arm->path[i] = link;
}

static void
measure (MtJointGroup *arm)
{
  const MtKinematicTree *tree = arm->tree;
  const MtTransform seat = tree->seats[arm->tip].offset;
  const MtVec3 away = mt_transform_local_direction (&seat, seat.origin);

  arm->size = mt_vec3_length (seat.origin);
  arm->approach = mt_vec3_unit (MT_AXIS_Z);

  for (guint i = 1; i < arm->n_path; i++) {
    const MtLink *link = &tree->links[arm->path[i]];

    arm->size += i > 1 ? mt_vec3_length (link->rest.origin) : 0;
    arm->size += link->part->joint.type == MT_JOINT_PRISMATIC
                   ? link->part->joint.limits.to - link->part->joint.limits.from
                   : 0;
  }

  for (int axis = 0; axis < 3; axis++)
    if (fabs (mt_vec3_get (away, axis)) >
        fabs (mt_vec3_dot (away, arm->approach)) + MT_SAVED_EPSILON * (axis != MT_AXIS_Z))
      arm->approach = mt_vec3_unit (axis);

  arm->approach =
    mt_vec3_scale (arm->approach, mt_vec3_dot (away, arm->approach) < -MT_SAVED_EPSILON ? -1 : 1);
  arm->size = arm->size > MT_TOUCH_TOLERANCE ? arm->size : 1;
}

static gboolean
moves_part (const MtKinematicTree *tree, const double *gains, MtPartId id)
{
  for (guint link = tree->seats[id].link; link != MT_NO_LINK; link = tree->links[link].parent)
    if (gains[link] != 0)
      return TRUE;

  return FALSE;
}

/* A linkage is walked to each pose, so its crank is kept near where it stands. */
static MtSpan
find_crank_range (const MtJoint *joint, double saved)
{
  if (joint->type == MT_JOINT_CONTINUOUS)
    return (MtSpan){ saved - G_PI, saved + G_PI };

  return (MtSpan){ mt_max (joint->limits.from, saved - 2 * G_PI),
                   mt_min (joint->limits.to, saved + 2 * G_PI) };
}

/* A joint without limits takes as many turns as its followers need for their own ranges. */
static MtSpan
widen_for_followers (const MtJointGroup *arm, const double *gains, MtSpan range)
{
  for (guint i = 0; i < arm->n_path; i++) {
    const MtJoint *moved = &arm->tree->links[arm->path[i]].part->joint;
    const double gain = gains[arm->path[i]];

    if (gain == 0 || isnan (gain))
      continue;

    const gboolean is_endless = moved->type == MT_JOINT_CONTINUOUS;
    const double ends[] = { (is_endless ? -G_PI : moved->limits.from - moved->offset) / gain,
                            (is_endless ? G_PI : moved->limits.to - moved->offset) / gain };

    for (int k = 0; k < 2; k++)
      range = mt_span_include (range, CLAMP (ends[k], -G_PI * MOST_TURNS, G_PI * MOST_TURNS));
  }

  return range;
}

static void
add_joint (MtJointGroup *arm, guint variable, const double *gains)
{
  const MtKinematicTree *tree = arm->tree;
  const MtPart *part = tree->links[tree->driven[variable]].part;
  const gboolean turns = mt_joint_type_turns (part->joint.type);
  const gboolean is_endless = part->joint.type == MT_JOINT_CONTINUOUS;
  MtSpan range = mt_kinematic_tree_get_range (tree, variable);
  gboolean drives_loop = FALSE;
  gboolean followers_wrap = TRUE;

  for (guint link = 0; link < tree->n_links; link++) {
    const double gain = gains[link];

    if (isnan (gain))
      drives_loop = TRUE;
    else if (gain != 0)
      followers_wrap &=
        mt_joint_type_turns (tree->links[link].part->joint.type) && gain == round (gain);
  }

  if (drives_loop && turns && followers_wrap)
    range = find_crank_range (&part->joint, tree->saved[variable]);
  else if (is_endless && !followers_wrap)
    range = widen_for_followers (arm, gains, range);

  for (guint i = 0; i < arm->n_path; i++)
    arm->gains[i * tree->n_variables + arm->n_joints] = gains[arm->path[i]];

  arm->has_loop |= drives_loop;
  arm->saved[arm->n_joints] = tree->saved[variable];
  arm->joints[arm->n_joints++] = (MtGroupJoint){
    .part = part,
    .variable = variable,
    .limits = mt_joint_range (&part->joint),
    .range = range,
    .unit = turns ? 1 : arm->size,
    .repeats = turns && followers_wrap && !drives_loop,
  };
}

static void
find_joints (MtJointGroup *arm, MtJointGroupSpec spec)
{
  const MtKinematicTree *tree = arm->tree;
  g_autofree double *gains = g_new0 (double, tree->n_links);
  g_autofree double *own = g_new0 (double, tree->n_links);
  g_autofree double *others = g_new0 (double, tree->n_links);

  for (guint variable = 0; variable < tree->n_variables; variable++) {
    const MtSpan range = mt_kinematic_tree_get_range (tree, variable);

    if (range.from == range.to ||
        mt_ids_contain (spec.locked, tree->links[tree->driven[variable]].part->id))
      continue;

    mt_kinematic_tree_find_gains (tree, variable, gains);

    const gboolean is_own = moves_part (tree, gains, arm->tip);

    if (is_own)
      add_joint (arm, variable, gains);

    for (guint link = 0; (is_own || moves_part (tree, gains, spec.partner)) && link < tree->n_links;
         link++)
      (is_own ? own : others)[link] += gains[link] != 0;
  }

  arm->groups = mt_kinematic_tree_group (tree, own);

  for (guint link = 0; link < tree->n_links; link++)
    if (moves_part (tree, others, tree->links[link].part->id))
      arm->groups[link] = MT_GROUP_ABSENT;
}

MtJointGroup *
mt_joint_group_new (const MtScene *scene, MtJointGroupSpec spec, GError **error)
{
  g_autoptr (MtJointGroup) arm = g_new0 (MtJointGroup, 1);

  arm->tree = mt_kinematic_tree_new (scene);
  arm->tip = spec.tip;
  find_path (arm);
  measure (arm);

  arm->joints = g_new0 (MtGroupJoint, arm->tree->n_variables + 1);
  arm->saved = g_new0 (double, arm->tree->n_variables + 1);
  arm->gains = g_new0 (double, (gsize) arm->n_path * arm->tree->n_variables + 1);
  find_joints (arm, spec);

  if (arm->n_joints > 0)
    return g_steal_pointer (&arm);

  mt_refuse (
    error,
    arm->n_path > 1 && spec.locked && spec.locked->len > 0
      ? _ ("Every joint that moves “%s” is locked.")
      : _ ("No joint moves “%s”. Choose a part at the end of a chain of joints as the tip."),
    mt_scene_get_part (scene, spec.tip)->name);
  return NULL;
}

void
mt_joint_group_free (MtJointGroup *arm)
{
  mt_kinematic_tree_free (arm->tree);
  g_free (arm->joints);
  g_free (arm->saved);
  g_free (arm->path);
  g_free (arm->gains);
  g_free (arm->groups);
  g_free (arm);
}

MtPartId
mt_joint_group_guess_partner (const MtScene *scene, MtPartId tip)
{
  MtPartId found = tip;
  guint best = 0;

  for (guint i = 0; i < mt_scene_count_parts (scene); i++) {
    const MtPart *part = mt_scene_part_at (scene, i);
    const gboolean is_plain_frame = part->shapes->len == 0 && !mt_part_moves (part);
    guint joints = 0;

    for (const MtPart *above = part; above; above = mt_scene_get_part (scene, above->joint.parent))
      joints += mt_part_moves (above) && !mt_scene_is_carried_by (scene, tip, above->id);

    /* A tool's frame goes before a finger, which has one joint more. */
    const guint score = 2 * joints + (is_plain_frame ? 3 : 0);

    if (joints > 0 && score >= best) {
      best = score;
      found = part->id;
    }
  }

  return found;
}

MtPartId
mt_joint_group_guess_tip (const MtScene *scene)
{
  return mt_joint_group_guess_partner (scene, MT_NO_PART);
}

void
mt_joint_group_draw_pose (const MtJointGroup *arm, guint64 *random, double *pose)
{
  for (guint i = 0; i < arm->n_joints; i++)
    pose[i] = mt_random_between (random, arm->joints[i].range.from, arm->joints[i].range.to);
}

void
mt_joint_group_unwind (const MtJointGroup *arm, double *pose)
{
  for (guint i = 0; i < arm->n_joints; i++) {
    const MtSpan limits = arm->joints[i].limits;
    const double turns = CLAMP (round ((arm->saved[i] - pose[i]) / (2 * G_PI)),
                                ceil ((limits.from - pose[i]) / (2 * G_PI)),
                                floor ((limits.to - pose[i]) / (2 * G_PI)));

    if (arm->joints[i].repeats)
      pose[i] = CLAMP (pose[i] + 2 * G_PI * turns, limits.from, limits.to);
  }
}

MtScene *
mt_joint_group_take_pose (const MtJointGroup *arm, const MtScene *scene, const double *pose,
                          GError **error)
{
  g_autoptr (MtScene) draft = mt_draft_fork (scene);

  for (guint i = 0; i < arm->n_joints; i++)
    mt_draft_set_value (draft, arm->joints[i].part->id, pose[i]);

  return mt_draft_settle (draft, error);
}

void
mt_joint_group_bend (const MtJointGroup *self, const double *pose, double step, double *bent)
{
  for (guint k = 0; k < self->n_joints; k++) {
    const MtGroupJoint *joint = &self->joints[k];
    const double sign = pose[k] > mt_span_middle (joint->range) ? -1 : 1;

    bent[k] = CLAMP (pose[k] + sign * step * joint->unit, joint->limits.from, joint->limits.to);
  }
}

void
mt_joint_group_shake (const MtJointGroup *self, guint64 random, double *pose)
{
  for (guint i = 0; i < self->n_joints; i++) {
    const double value =
      pose[i] + mt_random_between (&random, -SHAKE, SHAKE) * self->joints[i].unit;

    pose[i] = CLAMP (value, self->joints[i].limits.from, self->joints[i].limits.to);
  }
}
