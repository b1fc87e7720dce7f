/* All is in the world's axes, in kilograms, millimetres and seconds. Gravity enters as an upward
 * acceleration of the roots. */
#include "dynamics/inverse-dynamics.h"

#include "base/number.h"
#include "edit/pose.h"
#include "model/mass-properties.h"

/* In radians or millimetres: the step by which a linkage is differentiated. */
#define NUDGE 1e-4

typedef struct {
  MtMass body; /* In its own frame. */
  guint root;

  MtVec3 spin;
  MtVec3 spin_rate;
  MtVec3 acceleration; /* Of its origin. */

  /* That its parent exerts, about the world's origin. */
  MtVec3 force;
  MtVec3 moment;
  double torque;
} Link;

struct MtInverseDynamics {
  const MtKinematicTree *tree;
  Link *links;
  MtTransform *frames;
  double *gains;
  guint root;
};

static guint
choose_root (const MtInverseDynamics *self, MtPayload payload)
{
  const MtKinematicTree *tree = self->tree;
  g_autofree double *weights = g_new0 (double, tree->n_links + 1);
  guint best = 0;

  if (payload.part != MT_NO_PART)
    return self->links[tree->seats[payload.part].link].root;

  for (guint i = 0; i < tree->n_links; i++) {
    const guint root = self->links[i].root;

    if (root != i && mt_scene_is_in_robot (tree->scene, tree->links[i].part->id))
      weights[root] += self->links[i].body.mass + G_MINDOUBLE;
    best = weights[root] > weights[best] ? root : best;
  }

  return best;
}

MtInverseDynamics *
mt_inverse_dynamics_new (const MtKinematicTree *tree, MtPayload payload)
{
  MtInverseDynamics *self = g_new (MtInverseDynamics, 1);

  *self = (MtInverseDynamics){ tree, g_new0 (Link, tree->n_links + 1),
                               g_new0 (MtTransform, tree->n_links + 1),
                               g_new0 (double, tree->n_links + 1), 0 };

  for (guint i = 0; i < tree->n_links; i++)
    self->links[i].root =
      tree->links[i].parent == MT_NO_LINK ? i : self->links[tree->links[i].parent].root;

  for (guint i = 0; i < mt_scene_count_parts (tree->scene); i++) {
    const MtPart *part = mt_scene_part_at (tree->scene, i);
    const MtLinkOffset *seat = &tree->seats[part->id];
    MtMass mass =
      mt_scene_is_in_robot (tree->scene, part->id) ? mt_part_get_mass (part) : (MtMass){ 0 };

    if (part->id == payload.part)
      mass = mt_mass_join (mass, (MtMass){ .mass = payload.mass });
    self->links[seat->link].body =
      mt_mass_join (self->links[seat->link].body, mt_mass_move (mass, &seat->offset));
  }

  self->root = choose_root (self, payload);
  return self;
}

void
mt_inverse_dynamics_free (MtInverseDynamics *self)
{
  g_free (self->links);
  g_free (self->frames);
  g_free (self->gains);
  g_free (self);
}

MtPartId
mt_inverse_dynamics_get_root (const MtInverseDynamics *self)
{
  return self->tree->links[self->root].part->id;
}

/* Of the point of @link that is at @offset from its origin. */
static MtVec3
accelerate (const Link *link, MtVec3 offset)
{
  return mt_vec3_add (mt_vec3_add (link->acceleration, mt_vec3_cross (link->spin_rate, offset)),
                      mt_vec3_cross (link->spin, mt_vec3_cross (link->spin, offset)));
}

static void
move_link (MtInverseDynamics *self, guint index, double rate, double acceleration)
{
  const MtLink *joint = &self->tree->links[index];
  const MtVec3 axis = self->frames[index].axes[2];
  Link *link = &self->links[index];

  if (joint->parent == MT_NO_LINK) {
    link->acceleration = mt_vec3 (0, 0, MT_GRAVITY * MT_METRE);
    return;
  }

  const Link *parent = &self->links[joint->parent];
  const MtVec3 swerve = mt_vec3_scale (mt_vec3_cross (parent->spin, axis), rate);

  link->spin = parent->spin;
  link->spin_rate = parent->spin_rate;
  link->acceleration = accelerate (
    parent, mt_vec3_sub (self->frames[index].origin, self->frames[joint->parent].origin));

  if (joint->part->joint.type == MT_JOINT_PRISMATIC) {
    link->acceleration =
      mt_vec3_step (mt_vec3_step (link->acceleration, swerve, 2), axis, acceleration);
  } else {
    link->spin = mt_vec3_step (link->spin, axis, rate);
    link->spin_rate = mt_vec3_step (mt_vec3_add (link->spin_rate, swerve), axis, acceleration);
  }
}

static MtVec3
apply (MtTensor tensor, MtVec3 v)
{
  const MtVec3 m = tensor.moments;
  const MtVec3 p = tensor.products;

  return mt_vec3 (m.x * v.x + p.x * v.y + p.y * v.z, p.x * v.x + m.y * v.y + p.z * v.z,
                  p.y * v.x + p.z * v.y + m.z * v.z);
}

static void
load_link (Link *link, const MtMass *body, MtVec3 origin)
{
  link->force = mt_vec3_scale (accelerate (link, mt_vec3_sub (body->centre, origin)), body->mass);
  link->moment =
    mt_vec3_add (mt_vec3_add (apply (body->inertia, link->spin_rate),
                              mt_vec3_cross (link->spin, apply (body->inertia, link->spin))),
                 mt_vec3_cross (body->centre, link->force));
}

/* By central differences, or to one side at a limit. */
static void
differentiate_linkage (MtInverseDynamics *self, const MtScene *posed, const MtPart *driven)
{
  const double value = mt_scene_get_value (posed, driven->id);
  g_autoptr (MtScene) before = mt_edit_drive (posed, driven->id, value - NUDGE, NULL);
  g_autoptr (MtScene) after = mt_edit_drive (posed, driven->id, value + NUDGE, NULL);

  for (guint i = 0; i < self->tree->n_links; i++) {
    const MtPart *part = self->tree->links[i].part;

    if (isnan (self->gains[i]) && (before || after))
      self->gains[i] = remainder (mt_scene_get_value (after ? after : posed, part->id) -
                                    mt_scene_get_value (before ? before : posed, part->id),
                                  2 * G_PI) /
                       (before && after ? 2 * NUDGE : NUDGE);
  }
}

/* By virtual work. */
static double
gather_torque (MtInverseDynamics *self, const MtScene *posed, guint variable)
{
  const MtKinematicTree *tree = self->tree;
  const MtPart *part = tree->links[tree->driven[variable]].part;
  gboolean has_linkage = FALSE;
  double sum = 0;

  mt_kinematic_tree_find_gains (tree, variable, self->gains);
  for (guint i = 0; i < tree->n_links; i++)
    has_linkage |= isnan (self->gains[i]);
  if (has_linkage)
    differentiate_linkage (self, posed, part);

  for (guint i = 0; i < tree->n_links; i++)
    sum += self->gains[i] * self->links[i].torque;

  return sum / (part->joint.type == MT_JOINT_PRISMATIC ? MT_METRE : MT_SQUARE_METRE);
}

MtGroundLoad
mt_inverse_dynamics_solve (MtInverseDynamics *self, const MtScene *posed, const double *rates,
                           const double *accelerations, double *torques)
{
  const MtKinematicTree *tree = self->tree;
  MtMass whole = { 0 };

  mt_kinematic_tree_read_frames (tree, posed, self->frames);

  for (guint i = 0; i < tree->n_links; i++) {
    const MtMass body = mt_mass_move (self->links[i].body, &self->frames[i]);

    move_link (self, i, rates ? rates[i] : 0, accelerations ? accelerations[i] : 0);
    load_link (&self->links[i], &body, self->frames[i].origin);
    whole = self->links[i].root == self->root ? mt_mass_join (whole, body) : whole;
  }

  for (guint i = tree->n_links; i-- > 0;) {
    const MtTwist twist = mt_link_get_twist (&tree->links[i], &self->frames[i], MT_VEC3_ZERO);
    Link *link = &self->links[i];

    if (tree->links[i].parent == MT_NO_LINK)
      continue;

    Link *parent = &self->links[tree->links[i].parent];

    link->torque =
      mt_vec3_dot (twist.linear, link->force) + mt_vec3_dot (twist.angular, link->moment);
    parent->force = mt_vec3_add (parent->force, link->force);
    parent->moment = mt_vec3_add (parent->moment, link->moment);
  }

  for (guint k = 0; k < tree->n_variables; k++)
    torques[k] = gather_torque (self, posed, k);

  return (MtGroundLoad){ whole.mass, whole.centre,
                         mt_vec3_scale (self->links[self->root].force, 1 / MT_METRE),
                         mt_vec3_scale (self->links[self->root].moment, 1 / MT_METRE) };
}

char *
mt_joint_describe_torque (const MtJoint *joint, double torque)
{
  if (isnan (torque))
    return g_strdup (_ ("its linkage is locked"));

  return g_strjoin (
    " ",
    (fabs (torque) < 0.01 ? mt_number_rounded (torque, 6) : mt_number_significant (torque, 4)).text,
    joint->type == MT_JOINT_PRISMATIC ? "N" : "N·m", NULL);
}
