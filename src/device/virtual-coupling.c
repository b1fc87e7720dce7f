#include "device/virtual-coupling.h"

#include "math/screw.h"

/* In seconds: the damping over the stiffness, and the time over which speeds are smoothed. */
#define RELAXATION 0.01
#define SMOOTHING 0.003

/* In seconds. Creeping does add energy, so it is slow beside any swing of a hand. */
#define CREEP_TIME 0.3

/* The same law serves for shifts in millimetres, and for turns in radians. */
typedef struct {
  double stiffness;
  double limit;
  double slack; /* Below this stretch the damper fades, so that free space feels free. */
} Spring;

static const Spring shifting = { MT_COUPLING_STIFFNESS, MT_MAX_FORCE, 1 };
static const Spring turning = { MT_COUPLING_TORSION, MT_MAX_TORQUE, 0.02 };

MtVirtualCoupling
mt_virtual_coupling_new (MtTransform hand)
{
  return (MtVirtualCoupling){ .anchor = hand, .hand = hand };
}

static MtVec3
cap (MtVec3 vector, double limit)
{
  return mt_vec3_length (vector) > limit ? mt_vec3_scale (vector, limit / mt_vec3_length (vector))
                                         : vector;
}

/* How the anchor moves, given the ways from it to the hand and to the part. */
static MtVec3
follow (MtVec3 to_hand, MtVec3 to_part, double seconds)
{
  const double square = mt_vec3_dot (to_part, to_part);
  const double share = square > 0 ? CLAMP (mt_vec3_dot (to_hand, to_part) / square, 0, 1) : 0;

  return mt_vec3_scale (to_part, share + (1 - share) * seconds / (seconds + CREEP_TIME));
}

static MtVec3
pull (const Spring *spring, MtVec3 to_anchor, MtVec3 speed)
{
  const double engagement = mt_min (mt_vec3_length (to_anchor) / spring->slack, 1);

  return mt_vec3_scale (mt_vec3_step (to_anchor, speed, -RELAXATION * engagement),
                        spring->stiffness);
}

static MtVec3
smooth (MtVec3 speed, MtVec3 step, double seconds)
{
  return mt_vec3_scale (mt_vec3_step (step, speed, SMOOTHING), 1 / (SMOOTHING + seconds));
}

static void
move_anchor (MtTransform *anchor, const MtTransform *hand, const MtTransform *part, double seconds)
{
  const MtVec3 origin =
    mt_vec3_add (anchor->origin, follow (mt_vec3_sub (hand->origin, anchor->origin),
                                         mt_vec3_sub (part->origin, anchor->origin), seconds));
  const MtVec3 turn =
    follow (mt_turn_between (anchor, hand), mt_turn_between (anchor, part), seconds);

  *anchor = mt_transform_straighten (
    mt_transform_compose (mt_transform_rotation (turn, mt_vec3_length (turn)), *anchor));
  anchor->origin = origin;
}

/* The weight takes at most half the force, so that the rest can still be felt. */
MtWrench
mt_virtual_coupling_update (MtVirtualCoupling *self, MtTransform hand, const MtHeldState *held,
                            double seconds)
{
  self->velocity = smooth (self->velocity, mt_vec3_sub (hand.origin, self->hand.origin), seconds);
  self->spin = smooth (self->spin, mt_turn_between (&self->hand, &hand), seconds);
  self->hand = hand;
  self->gain = seconds > MT_STALL_SECONDS || held->age > MT_LATEST_SECONDS
                 ? 0
                 : mt_min (self->gain + seconds / MT_RAMP_SECONDS, 1);
  move_anchor (&self->anchor, &hand, &held->frame, seconds);

  const MtVec3 force =
    mt_vec3_add (pull (&shifting, mt_vec3_sub (self->anchor.origin, hand.origin), self->velocity),
                 cap (held->weight, MT_MAX_FORCE / 2));
  const MtVec3 torque = pull (&turning, mt_turn_between (&hand, &self->anchor), self->spin);

  if (!isfinite (mt_vec3_length (force) + mt_vec3_length (torque)))
    return (MtWrench){ 0 };

  return (MtWrench){ mt_vec3_scale (cap (force, shifting.limit), self->gain),
                     mt_vec3_scale (cap (torque, turning.limit), self->gain) };
}
