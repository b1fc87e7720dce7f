#include "formats/export/servo.h"

#include "model/control.h"
#include "model/loop.h"

/* How far a joint gives way under its greatest load: radians, and metres. */
#define TURNING_SAG 0.002
#define SLIDING_SAG 0.0002

/* In radians a second: how far a wheel falls behind under that load. A gain as stiff as a limb's
 * would take an armature that outweighs the robot. */
#define WHEEL_SLIP 0.5

/* In seconds: a step is followed gently enough not to throw a mobile robot over. */
#define TIME_CONSTANT 0.1

/* Sums over all that a link carries, with each distance from its origin at its greatest. */
typedef struct {
  double mass;
  double moment;
  double inertia;
  double reach; /* Of its shapes. */
  gboolean has_wheel;
} Burden;

static void
add_burden (Burden *sum, Burden part, double distance)
{
  sum->mass += part.mass;
  sum->moment += part.moment + part.mass * distance;
  sum->inertia += part.inertia + 2 * part.moment * distance + part.mass * distance * distance;
  sum->reach = mt_max (sum->reach, part.reach + distance);
  sum->has_wheel |= part.has_wheel;
}

static gboolean
is_wheel (const MtExportModel *robot, const MtPart *part)
{
  const MtPart *root = part;

  if (part->joint.type != MT_JOINT_CONTINUOUS ||
      mt_scene_get_control (robot->scene, part) != MT_CONTROL_VELOCITY)
    return FALSE;

  while (!mt_part_is_root (root))
    root = mt_scene_get_part (robot->scene, root->joint.parent);
  return root->role == MT_ROLE_FLOATING && !isnan (mt_scene_find_ground (robot->scene, root->id));
}

static Burden *
sum_burdens (const MtExportModel *robot)
{
  const MtKinematicTree *tree = robot->tree;
  Burden *burdens = g_new0 (Burden, tree->n_links + 1);

  for (const MtExportBody *body = robot->bodies; body < robot->bodies + robot->n_bodies; body++) {
    const MtLinkOffset *seat = &tree->seats[body->part->id];
    const MtMass own = mt_mass_move (body->mass, &seat->offset);

    add_burden (
      &burdens[seat->link],
      (Burden){ own.mass, 0, mt_tensor_principal (own.inertia, NULL).z / MT_SQUARE_METRE,
                body->part->solid ? mt_box_diagonal (body->part->solid->bounds) / 2 / MT_METRE : 0,
                is_wheel (robot, body->part) },
      mt_vec3_length (own.centre) / MT_METRE);
  }

  for (guint i = tree->n_links; i-- > 0;) {
    const MtJoint *joint = &tree->links[i].part->joint;
    const double stroke = joint->type == MT_JOINT_PRISMATIC
                            ? mt_max (fabs (joint->limits.from), fabs (joint->limits.to))
                            : 0;

    if (tree->links[i].parent != MT_NO_LINK)
      add_burden (&burdens[tree->links[i].parent], burdens[i],
                  (mt_vec3_length (tree->links[i].rest.origin) + mt_min (stroke, 10 * MT_METRE)) /
                    MT_METRE);
  }

  return burdens;
}

/* A loop's driver moves its passive links too. They are taken to weigh on its far end. */
static void
burden_drivers (const MtKinematicTree *tree, const MtLoop *loop, Burden *burdens)
{
  g_autoptr (GArray) way = mt_scene_find_way (tree->scene, loop->parts[0], loop->parts[1], NULL);
  Burden passive = { 0 };

  for (guint i = 0; i < way->len; i++) {
    const guint link = tree->seats[g_array_index (way, MtPartId, i)].link;

    passive.mass += tree->links[link].part->joint.passive ? burdens[link].mass : 0;
  }

  for (guint i = 0; i < way->len; i++) {
    const guint link = tree->seats[g_array_index (way, MtPartId, i)].link;

    if (!tree->links[link].part->joint.passive)
      add_burden (&burdens[link], passive, burdens[link].reach);
  }
}

static void
load_leaders (const MtKinematicTree *tree, MtServo *servos)
{
  for (guint i = tree->followers->len; i-- > 0;) {
    const guint follower = g_array_index (tree->followers, guint, i);
    const MtJoint *joint = &tree->links[follower].part->joint;

    for (guint k = 0; k < mt_joint_count_leaders (joint); k++) {
      const guint leader = tree->seats[mt_joint_leader (joint, k).leader].link;
      const double ratio = fabs (mt_joint_leader (joint, k).ratio) * mt_joint_si_unit (joint) /
                           mt_joint_si_unit (&tree->links[leader].part->joint);

      servos[leader].load += ratio * servos[follower].load;
      servos[leader].inertia += ratio * ratio * servos[follower].inertia;
    }
  }
}

/* To two significant digits. */
static double
round_up (double value)
{
  const double grain = pow (10, floor (log10 (value)) - 1);

  return value > 0 ? ceil (value / grain) * grain : 0;
}

/* The damping is at least critical. MuJoCo's constraints do not see it, so the armature keeps it
 * small against the inertia within one step. The user's own gains come first. */
static void
tune (MtServo *servo, const MtJoint *joint)
{
  const double sag = joint->type == MT_JOINT_PRISMATIC ? SLIDING_SAG : TURNING_SAG;

  servo->effort = round_up (4 * servo->load + 50 * servo->inertia);
  servo->stiffness =
    joint->kp > 0
      ? joint->kp
      : round_up (mt_max (servo->load / sag, 4 * servo->inertia / (TIME_CONSTANT * TIME_CONSTANT)));
  servo->damping = joint->kv > 0 ? joint->kv : round_up (servo->stiffness * TIME_CONSTANT);
  servo->armature = round_up (2 * servo->damping * MT_TIME_STEP);
}

/* A robot that stands on the ground may rest all its weight on the end of any limb, unless it has
 * wheels for that. */
static double
find_load (const MtExportModel *robot, const Burden *burdens, guint link)
{
  const MtKinematicTree *tree = robot->tree;
  const MtPart *part = tree->links[link].part;
  guint root = link;

  while (tree->links[root].parent != MT_NO_LINK)
    root = tree->links[root].parent;

  const gboolean is_carried =
    tree->links[root].stays || (burdens[root].has_wheel && !burdens[link].has_wheel &&
                                !(robot->flags & MT_EXPORT_MODEL_SIMULATION));
  const double mass = burdens[is_carried ? link : root].mass;

  return MT_GRAVITY *
         (part->joint.type == MT_JOINT_PRISMATIC
            ? mass
            : mt_max (burdens[link].moment, is_carried ? 0 : mass * burdens[link].reach));
}

MtServo *
mt_servos_size (const MtExportModel *robot)
{
  const MtKinematicTree *tree = robot->tree;
  g_autofree Burden *burdens = sum_burdens (robot);
  MtServo *servos = g_new0 (MtServo, tree->n_links + 1);
  const GArray *loops = mt_scene_get_loops (robot->scene);

  for (guint i = 0; i < loops->len; i++)
    burden_drivers (tree, &g_array_index (loops, MtLoop, i), burdens);

  for (guint i = 0; i < tree->n_links; i++) {
    const gboolean slides = tree->links[i].part->joint.type == MT_JOINT_PRISMATIC;

    servos[i].load = find_load (robot, burdens, i);
    servos[i].inertia = slides ? burdens[i].mass : burdens[i].inertia;
  }

  load_leaders (tree, servos);
  for (guint i = 0; i < tree->n_links; i++) {
    MtJoint joint = tree->links[i].part->joint;

    /* Our own simulation holds every joint to its place, whatever the real one does. */
    if (robot->flags & MT_EXPORT_MODEL_SIMULATION)
      joint.kp = joint.kv = 0;
    else if (joint.kv <= 0 && is_wheel (robot, tree->links[i].part))
      joint.kv = round_up (servos[i].load / WHEEL_SLIP);
    if (robot->flags & MT_EXPORT_MODEL_SIMULATION ||
        mt_scene_get_control (robot->scene, tree->links[i].part) < MT_CONTROL_EFFORT)
      tune (&servos[i], &joint);
  }

  return servos;
}

MtSpan
mt_servo_get_limits (const MtJoint *joint)
{
  const double unit = mt_joint_si_unit (joint);
  const double lower = joint->limits.from * unit;

  return (MtSpan){ lower, mt_max (joint->limits.to * unit, lower + 1e-10 * (1 + fabs (lower))) };
}

double
mt_servo_get_speed (const MtJoint *joint)
{
  return mt_joint_get_speed (joint) * mt_joint_si_unit (joint);
}
