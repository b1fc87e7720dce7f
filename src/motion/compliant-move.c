/* Each try is a guided move, which passes through nothing, and is kept only if it slackens the
 * spring. */
#include "motion/compliant-move.h"

#include "contact/body-cast.h"
#include "edit/part.h"
#include "model/ids.h"
#include "motion/collide-and-slide.h"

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
MtScene *
mt_compliant_move (const MtScene *scene, const MtSpringPull *pull)
{
  MtScene *moved = mt_scene_ref (scene);
  MtTransform frame = mt_scene_get_frame (moved, pull->part);
  const Twist whole = measure_stretch (pull, &frame);
  g_autoptr (GArray) presses = try_twist (&moved, pull, whole);

  frame = mt_scene_get_frame (moved, pull->part);
  if (presses->len > 0 && mt_vec3_length (whole.turn) > LEAST_TWIST) {
    g_array_unref (presses);
    presses = try_twist (&moved, pull, (Twist){ .shift = measure_stretch (pull, &frame).shift });
    frame = mt_scene_get_frame (moved, pull->part);
  }

  const Twist rest = yield_to (measure_stretch (pull, &frame), presses,
                               mt_transform_point (&frame, pull->grip), pull->lever);

  if (presses->len > 0 && sqrt (dot (rest, rest)) > LEAST_TWIST)
    g_array_unref (try_twist (&moved, pull, rest));
  return moved;
}
