/* Each try is a guided move, which passes through nothing, and is kept only if it slackens the
 * spring. */
#include "motion/compliant-move.h"

#include "base/tolerance.h"
#include "contact/body-cast.h"
#include "edit/drag.h"
#include "edit/part.h"
#include "edit/pose.h"
#include "model/ids.h"
#include "motion/collide-and-slide.h"
#include "motion/contact-limits.h"

#define RELAXATIONS 100

/* In millimetres: a twist that is shorter is not tried. */
#define LEAST_TWIST 1e-3

/* A shift of the grip, and a turn about it times the lever: both in millimetres. */
typedef struct {
  MtVec3 shift;
  MtVec3 turn;
} Twist;

static double
dot (Twist a, Twist b)
{
  return mt_vec3_dot (a.shift, b.shift) + mt_vec3_dot (a.turn, b.turn);
}

static Twist
measure_stretch (const MtSpringPull *pull, const MtTransform *frame)
{
  return (Twist){ mt_vec3_sub (mt_transform_point (&pull->wanted, pull->grip),
                               mt_transform_point (frame, pull->grip)),
                  mt_vec3_scale (mt_turn_between (frame, &pull->wanted), pull->lever) };
}

/* Returns what holds the part back (MtPress). */
static GArray *
try_twist (MtScene **scene, const MtSpringPull *pull, Twist twist)
{
  const MtTransform frame = mt_scene_get_frame (*scene, pull->part);
  const MtVec3 grip = mt_transform_point (&frame, pull->grip);
  const MtTransform motion = mt_transform_compose (
    mt_transform_translation (twist.shift),
    mt_transform_rotation_about (grip, twist.turn, mt_vec3_length (twist.turn) / pull->lever));
  g_autoptr (GArray) ids = mt_ids_new ();

  mt_ids_add (ids, pull->part);
  if (pull->rider != MT_NO_PART)
    mt_ids_add (ids, pull->rider);

  g_auto (MtGuidedMove) guided = mt_guided_move (*scene, ids, motion, grip);
  const MtTransform reached = mt_transform_compose (guided.motion, frame);
  const Twist before = measure_stretch (pull, &frame);
  const Twist after = measure_stretch (pull, &reached);

  if (dot (after, after) < dot (before, before))
    mt_scene_advance (scene, mt_edit_move_all (*scene, ids, guided.motion, NULL));
  return g_steal_pointer (&guided.presses);
}

/* The twist nearest to @twist that goes into none of the @presses, by projected Gauss-Seidel. */
static Twist
yield_to (Twist twist, const GArray *presses, MtVec3 grip, double lever)
{
  g_autofree double *pushes = g_new0 (double, presses->len);

  for (guint step = 0; step < RELAXATIONS * presses->len; step++) {
    const guint i = step % presses->len;
    const MtPress *press = &g_array_index (presses, MtPress, i);
    const Twist away = {
      press->normal,
      mt_vec3_scale (mt_vec3_cross (mt_vec3_sub (press->point, grip), press->normal), 1 / lever)
    };
    const double more = mt_max (-dot (twist, away) / dot (away, away), -pushes[i]);

    pushes[i] += more;
    twist = (Twist){ mt_vec3_step (twist.shift, away.shift, more),
                     mt_vec3_step (twist.turn, away.turn, more) };
  }

  return twist;
}

/* Where the whole pull is stopped, a shift alone shows what the part leans on as it stands. */
static double
carry (MtScene **scene, const MtSpringPull *pull)
{
  MtTransform frame = mt_scene_get_frame (*scene, pull->part);
  const Twist whole = measure_stretch (pull, &frame);
  g_autoptr (GArray) presses = try_twist (scene, pull, whole);

  frame = mt_scene_get_frame (*scene, pull->part);
  if (presses->len > 0 && mt_vec3_length (whole.turn) > LEAST_TWIST) {
    g_array_unref (presses);
    presses = try_twist (scene, pull, (Twist){ .shift = measure_stretch (pull, &frame).shift });
    frame = mt_scene_get_frame (*scene, pull->part);
  }

  const Twist rest = yield_to (measure_stretch (pull, &frame), presses,
                               mt_transform_point (&frame, pull->grip), pull->lever);

  if (presses->len > 0 && sqrt (dot (rest, rest)) > LEAST_TWIST)
    g_array_unref (try_twist (scene, pull, rest));

  frame = mt_scene_get_frame (*scene, pull->part);

  const Twist left = measure_stretch (pull, &frame);

  return sqrt (dot (left, left));
}

/* From the joint's axis to the grip, for a part at @frame, turned square about that axis. */
static MtVec3
find_crank (MtJointLine line, const MtSpringPull *pull, const MtTransform *frame)
{
  return mt_vec3_cross (line.axis,
                        mt_vec3_sub (mt_transform_point (frame, pull->grip), line.pivot));
}

/* Far from the axis, the twist of a hand that merely pushes would hold the link back. */
static double
find_knob_lever (const MtSpringPull *pull, MtVec3 crank)
{
  return mt_max (pull->lever - mt_vec3_length (crank) / 2, 0);
}

/* A long link goes round like a crank, and a short one like a knob. */
double
mt_compliant_aim_joint (const MtScene *scene, const MtSpringPull *pull)
{
  const MtJointLine line = mt_scene_get_joint_line (scene, pull->part);
  const MtTransform frame = mt_scene_get_frame (scene, pull->part);
  const double value = mt_scene_get_value (scene, pull->part);

  if (!mt_joint_type_turns (mt_scene_get_part (scene, pull->part)->joint.type))
    return value + mt_vec3_dot (measure_stretch (pull, &frame).shift, line.axis);

  const MtVec3 from = find_crank (line, pull, &frame);
  const MtVec3 to = find_crank (line, pull, &pull->wanted);
  const double twist = mt_vec3_dot (mt_turn_between (&frame, &pull->wanted), line.axis);
  const double weight = pow (find_knob_lever (pull, from), 2);

  return value + atan2 (mt_vec3_dot (mt_vec3_cross (from, to), line.axis) + weight * sin (twist),
                        mt_vec3_dot (from, to) + weight * cos (twist));
}

static double
drive (MtScene **scene, const MtSpringPull *pull)
{
  const MtJoint *joint = &mt_scene_get_part (*scene, pull->part)->joint;
  const MtTransform frame = mt_scene_get_frame (*scene, pull->part);
  const MtVec3 crank = find_crank (mt_scene_get_joint_line (*scene, pull->part), pull, &frame);
  const double length = mt_joint_type_turns (joint->type)
                          ? hypot (mt_vec3_length (crank), find_knob_lever (pull, crank))
                          : 1;
  const double aim = mt_compliant_aim_joint (*scene, pull);

  if (fabs (aim - mt_scene_get_value (*scene, pull->part)) > MT_SAVED_EPSILON) {
    const double stop =
      mt_contact_limit_find (*scene, pull->part, mt_joint_clamp (joint, aim)).value;

    mt_scene_advance (scene, mt_edit_drive_towards (*scene, pull->part, stop, NULL));
  }

  return length * fabs (aim - mt_scene_get_value (*scene, pull->part));
}

MtPartId
mt_compliant_find_moved (const MtScene *scene, MtPartId id)
{
  const MtPartId link = mt_drag_find_joint (scene, id);
  const MtPartId root = mt_scene_get_root (scene, id);

  if (link != MT_NO_PART)
    return link;

  return mt_scene_get_part (scene, root)->role == MT_ROLE_ENVIRONMENT ? MT_NO_PART : root;
}

double
mt_compliant_move (MtScene **scene, const MtSpringPull *pull)
{
  return mt_part_is_root (mt_scene_get_part (*scene, pull->part)) ? carry (scene, pull)
                                                                  : drive (scene, pull);
}
