#include "dynamics/parent-limits.h"

#include "collision/contact.h"
#include "collision/screw-cast.h"
#include "contact/collision-world.h"
#include "features/bores.h"

/* How far it looks at a time: in radians, and in millimetres. */
#define TURNING_STRIDE 0.03
#define SLIDING_STRIDE 20.0

/* In metres or radians: the other end of a range that has only one. */
#define ENDLESS 1e9

typedef struct {
  const MtPart *part;
  int joint; /* By MuJoCo's number. */
  MtJointLine line;
  double start;
  MtCollisionWorld *world; /* Of the link and its parent, as they stand at the start. */

  /* Downward and upward: how far the way is known to be free, and whether it ends there. */
  double reached[2];
  gboolean is_settled[2];
} Watch;

struct MtParentLimits {
  GArray *watches;
};

static void
clear_watch (gpointer data)
{
  const Watch *watch = data;

  mt_collision_world_free (watch->world);
}

static MtCollisionWorld *
world_new (const MtKinematicTree *tree, guint link)
{
  const MtPart *part = tree->links[link].part;
  g_autofree guint *groups = g_new (guint, tree->n_links);

  for (guint i = 0; i < tree->n_links; i++)
    groups[i] = i == tree->links[link].parent ? MT_GROUP_STILL : MT_GROUP_ABSENT;
  groups[link] = link;

  MtCollisionWorld *world = mt_collision_world_new (
    tree->scene, (MtPairFilter){ .tree = tree, .flags = MT_CHECK_ADJACENT, .groups = groups });

  if (mt_joint_type_turns (part->joint.type))
    mt_collision_world_round_bores (world, part->id);
  mt_collision_world_skip_overlaps (world);
  return world;
}

MtParentLimits *
mt_parent_limits_new (const MtExportModel *robot, const mjModel *model, GArray *skipped)
{

  MtParentLimits *self = g_new (MtParentLimits, 1);

  self->watches = g_array_new (FALSE, FALSE, sizeof (Watch));
  g_array_set_clear_func (self->watches, clear_watch);

  for (guint i = 0; i < robot->tree->n_links; i++) {
    const MtLink *link = &robot->tree->links[i];

    if (link->parent == MT_NO_LINK)
      continue;

    const Watch watch = { .part = link->part,
                          .joint = mj_name2id (model, mjOBJ_JOINT, link->part->joint.name),
                          .line = mt_scene_get_joint_line (robot->scene, link->part->id),
                          .start = link->value,
                          .world = world_new (robot->tree, i),
                          .reached = { link->value, link->value } };

    g_array_append_vals (skipped, watch.world->skipped->data, watch.world->skipped->len);
    g_array_append_val (self->watches, watch);
  }

  return self;
}

void
mt_parent_limits_free (MtParentLimits *self)
{
  g_array_unref (self->watches);
  g_free (self);
}

static MtScrew
make_screw (const Watch *watch, double travel)
{
  const MtVec3 axis = mt_vec3_scale (watch->line.axis, copysign (1, travel));

  return watch->part->joint.type == MT_JOINT_PRISMATIC
           ? (MtScrew){ watch->line.pivot, axis, 0, fabs (travel) }
           : (MtScrew){ watch->line.pivot, axis, fabs (travel), 0 };
}

/* The share of the stride from @value that is free. */
static double
try_stride (const Watch *watch, double value, double stride)
{
  const MtScrew so_far = make_screw (watch, value - watch->start);
  const MtScrew screw = make_screw (watch, stride);
  double share = 1;
  MtVec3 where;

  for (MtPairIter pair = MT_PAIRS (watch->world, INFINITY); mt_pair_iter_next (&pair);) {
    const MtBody moving = { pair.moving->body.mesh,
                            mt_screw_apply (&so_far, &pair.moving->body.frame, 1) };

    share = mt_min (share, mt_screw_cast (&moving, &pair.other->body, &screw, &where));
  }

  return share;
}

static void
set_limit (mjModel *model, int joint, int side, double value)
{
  mjtNum *range = model->jnt_range + 2 * (gsize) joint;

  if (!model->jnt_limited[joint]) {
    model->jnt_limited[joint] = 1;
    range[0] = -ENDLESS;
    range[1] = ENDLESS;
  }

  range[side] = side == 0 ? mt_max (range[0], value) : mt_min (range[1], value);
}

static void
look_towards (Watch *watch, double target, mjModel *model)
{
  const MtJoint *joint = &watch->part->joint;
  const gboolean turns = mt_joint_type_turns (joint->type);
  const int side = target > watch->start;
  const double stride = (side ? 1 : -1) * (turns ? TURNING_STRIDE : SLIDING_STRIDE);

  while (!watch->is_settled[side] && (target - watch->reached[side]) * stride > 0) {
    const double share = try_stride (watch, watch->reached[side], stride);

    watch->reached[side] += share * stride;
    if (share < 1)
      set_limit (model, watch->joint, side, watch->reached[side] * mt_joint_si_unit (joint));

    /* After a whole turn nothing new can come, nor after a slide that no robot has. */
    watch->is_settled[side] =
      share < 1 || fabs (watch->reached[side] - watch->start) > (turns ? 2 * G_PI : 100 * MT_METRE);
  }
}

void
mt_parent_limits_look_ahead (MtParentLimits *self, mjModel *model, const mjData *data)
{
  for (guint i = 0; i < self->watches->len; i++) {
    Watch *watch = &g_array_index (self->watches, Watch, i);
    const double next = data->qpos[model->jnt_qposadr[watch->joint]] +
                        2 * model->opt.timestep * data->qvel[model->jnt_dofadr[watch->joint]];

    if (watch->world->n_solids > 1)
      look_towards (watch, next / mt_joint_si_unit (&watch->part->joint), model);
  }
}
