#include "dynamics/parent-limits.h"

#include "collision/contact.h"
#include "collision/screw-cast.h"
#include "features/bores.h"
#include "model/allowed.h"
#include "model/part-pair.h"

/* How far it looks at a time: in radians, and in millimetres. */
#define TURNING_STRIDE 0.03
#define SLIDING_STRIDE 20.0

/* In metres or radians: the other end of a range that has only one. */
#define ENDLESS 1e9

/* As they stand at the start. */
typedef struct {
  MtBody child;
  MtBody parent;
} Pair;

typedef struct {
  const MtPart *part;
  int joint; /* By MuJoCo's number. */
  MtJointLine line;
  double start;
  GArray *pairs;
  GPtrArray *meshes; /* Of the pairs. */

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

  g_array_unref (watch->pairs);
  g_ptr_array_unref (watch->meshes);
}

/* The solid parts of each link. */
static GPtrArray *
list_solids (const MtExportModel *robot)
{
  GPtrArray *links = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);

  for (guint i = 0; i < robot->tree->n_links; i++)
    g_ptr_array_add (links, g_ptr_array_new ());

  for (const MtExportBody *body = robot->bodies; body < robot->bodies + robot->n_bodies; body++)
    if (body->part->solid)
      g_ptr_array_add (links->pdata[robot->tree->seats[body->part->id].link],
                       (gpointer) body->part);

  return links;
}

static MtBody *
place_bodies (const Watch *watch, const MtScene *scene, const GPtrArray *parts)
{
  MtBody *bodies = g_new0 (MtBody, parts->len + 1);

  for (guint i = 0; i < parts->len; i++) {
    const MtPart *part = parts->pdata[i];
    const MtTransform frame = mt_scene_get_frame (scene, part->id);
    MtMesh *mesh =
      mt_joint_type_turns (watch->part->joint.type)
        ? mt_mesh_round_bores (part->solid, &frame, watch->line.pivot, watch->line.axis)
        : mt_mesh_ref (part->solid);

    g_ptr_array_add (watch->meshes, mesh);
    bodies[i] = (MtBody){ mesh, frame };
  }

  return bodies;
}

static void
add_pairs (const Watch *watch, const MtScene *scene, const GPtrArray *children,
           const GPtrArray *parents, GArray *skipped)
{
  g_autofree MtBody *child_bodies = place_bodies (watch, scene, children);
  g_autofree MtBody *parent_bodies = place_bodies (watch, scene, parents);
  MtVec3 where;

  for (guint i = 0; i < children->len * parents->len; i++) {
    const MtPart *child = children->pdata[i / parents->len];
    const MtPart *parent = parents->pdata[i % parents->len];
    const Pair pair = { child_bodies[i / parents->len], parent_bodies[i % parents->len] };

    if (mt_scene_allows (scene, child->id, parent->id))
      continue;

    if (mt_contact_collides (&pair.child, &pair.parent, &where))
      g_array_append_vals (skipped, (MtPartPair[]){ mt_part_pair (child->id, parent->id) }, 1);
    else
      g_array_append_val (watch->pairs, pair);
  }
}

MtParentLimits *
mt_parent_limits_new (const MtExportModel *robot, const mjModel *model, GArray *skipped)
{
  g_autoptr (GPtrArray) solids = list_solids (robot);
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
                          .pairs = g_array_new (FALSE, FALSE, sizeof (Pair)),
                          .meshes = g_ptr_array_new_with_free_func ((GDestroyNotify) mt_mesh_unref),
                          .reached = { link->value, link->value } };

    add_pairs (&watch, robot->scene, solids->pdata[i], solids->pdata[link->parent], skipped);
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

  for (guint i = 0; i < watch->pairs->len; i++) {
    const Pair *pair = &g_array_index (watch->pairs, Pair, i);
    const MtBody moving = { pair->child.mesh, mt_screw_apply (&so_far, &pair->child.frame, 1) };

    share = mt_min (share, mt_screw_cast (&moving, &pair->parent, &screw, &where));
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

    if (watch->pairs->len > 0)
      look_towards (watch, next / mt_joint_si_unit (&watch->part->joint), model);
  }
}
