#include "planning/motion-bound.h"

/* Takes @ball through the link's joint: out of the link's frame with a @sense of 1, and into it
 * with -1. */
static MtBall
pass_joint (const MtJointSpace *space, guint index, int sense, MtBall ball, GArray *levers)
{
  const MtLink *link = &space->tree->links[index];

  if (space->groups[index] != index) {
    const MtTransform motion = mt_link_move (link, MT_TRANSFORM_IDENTITY, sense * link->value);

    return (MtBall){ mt_transform_point (&motion, ball.centre), ball.radius };
  }

  if (link->part->joint.type == MT_JOINT_PRISMATIC) {
    const MtSpan values = mt_joint_space_get_values (space, index);

    g_array_append_vals (levers, &(MtLever){ index, NAN }, 1);
    ball.centre.z += sense * mt_span_middle (values);
    return (MtBall){ ball.centre, ball.radius + (values.to - values.from) / 2 };
  }

  const double arm =
    ball.radius + sqrt (ball.centre.x * ball.centre.x + ball.centre.y * ball.centre.y);

  g_array_append_vals (levers, &(MtLever){ index, arm }, 1);
  return (MtBall){ mt_vec3 (0, 0, ball.centre.z), arm };
}

/* A link comes after its parent, and the world before all, so of two that differ the later is not
 * where their branches meet. */
MtBall
mt_levers_find (const MtJointSpace *space, guint link, MtBall ball, guint other, GArray *levers)
{
  const MtLink *links = space->tree->links;

  while (link != MT_NO_LINK && (other == MT_NO_LINK || link > other)) {
    ball = pass_joint (space, link, 1, ball, levers);
    ball.centre = mt_transform_point (&links[link].rest, ball.centre);
    link = links[link].parent;
  }

  if (link == other)
    return ball;

  ball = mt_levers_find (space, link, ball, links[other].parent, levers);
  ball.centre = mt_transform_local_point (&links[other].rest, ball.centre);
  return pass_joint (space, other, -1, ball, levers);
}

/* Each joint that turns swings the point round, and with it the velocity that the joints nearer to
 * the solid give it. A curve is within an eighth of its greatest acceleration of its chord. */
MtMotionBound
mt_levers_bound (const MtLever *levers, guint count, const double *changes)
{
  MtMotionBound bound = { 0 };
  double speed = 0;

  for (guint i = 0; i < count; i++) {
    const MtLever *lever = &levers[i];
    const double change = fabs (changes[lever->link]);

    bound.n_moved += change > 0;
    if (isnan (lever->arm)) {
      speed += change;
      continue;
    }

    bound.bulge += change * (change * lever->arm + 2 * speed) / 8;
    bound.turning += change;
    speed += change * lever->arm;
  }

  return bound;
}
