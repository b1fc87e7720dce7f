#include "contact/body-cast.h"

#include "base/tolerance.h"
#include "collision/contact.h"
#include "collision/query.h"
#include "collision/screw-cast.h"
#include "contact/collision-world.h"

/* The gap at which a part stops: it touches, and rounding cannot put it inside. */
#define SKIN (MT_TOUCH_TOLERANCE / 2)

typedef struct {
  const MtSolid *moving;
  const MtSolid *still;
  gboolean is_judged;
  gboolean overlaps;
  MtVec3 way_out; /* Of an overlap, if it has one that is much the shortest. */
} Pair;

struct MtBodyCast {
  MtCollisionWorld *world;
  GArray *pairs;
};

MtBodyCast *
mt_body_cast_new (const MtScene *scene, const GArray *ids, double reach)
{
  MtCollisionWorld *world =
    mt_collision_world_new (scene, (MtPairFilter){ .moved = ids, .move_as_one = TRUE });
  MtBodyCast *self = g_new (MtBodyCast, 1);

  *self = (MtBodyCast){ world, g_array_new (FALSE, FALSE, sizeof (Pair)) };
  reach += MT_TOUCH_TOLERANCE;
  mt_collision_world_add_floor (world,
                                mt_box_widen (mt_collision_world_bound_moving (world), reach));

  for (MtPairIter pair = MT_PAIRS (world, reach); mt_pair_iter_next (&pair);)
    g_array_append_vals (self->pairs, &(Pair){ .moving = pair.moving, .still = pair.other }, 1);

  return self;
}

void
mt_body_cast_free (MtBodyCast *self)
{
  mt_collision_world_free (self->world);
  g_array_unref (self->pairs);

  g_free (self);
}

/* The travels, back and ahead, that take @moving out of @still. */
static MtSpan
find_exits (const MtBody *moving, const MtBody *still, MtVec3 direction)
{
  g_autoptr (GArray) spans = mt_query_blocked_spans (moving, still, direction);
  MtSpan exits = MT_SPAN_ALL;

  for (guint i = 0; i < spans->len; i++) {
    const MtSpan span = g_array_index (spans, MtSpan, i);

    exits.from = span.from < 0 ? span.from : exits.from;
    exits.to = span.to > 0 ? mt_min (span.to, exits.to) : exits.to;
  }

  return exits;
}

/* It is looked for along the axes of the two. */
static MtVec3
find_way_out (const MtBody *moving, const MtBody *still)
{
  MtVec3 best = MT_VEC3_ZERO;
  double least = INFINITY;

  for (int i = 0; i < 6; i++) {
    const MtVec3 axis = (i < 3 ? still : moving)->frame.axes[i % 3];
    const MtSpan exits = find_exits (moving, still, axis);
    const double near = mt_min (-exits.from, exits.to);

    if (near < least - MT_TOUCH_TOLERANCE) {
      least = near;
      best = mt_vec3_scale (
        axis, mt_max (-exits.from, exits.to) > 2 * near ? copysign (1, -exits.from - exits.to) : 0);
    }
  }

  return best;
}

/* FALSE if the two stay apart while the moving one goes no further than @way along @shift. */
static gboolean
place (Pair *pair, const MtTransform *motion, MtVec3 shift, double way, MtBody *body)
{
  MtVec3 where;

  *body =
    (MtBody){ pair->moving->body.mesh, mt_transform_compose (*motion, pair->moving->body.frame) };

  const MtBox box = mt_box_transform (body->mesh->bounds, &body->frame);

  if (mt_box_separation (
        mt_box_join (box, (MtBox){ mt_vec3_add (box.min, shift), mt_vec3_add (box.max, shift) }),
        pair->still->box) > way + MT_TOUCH_TOLERANCE)
    return FALSE;

  if (!pair->is_judged || pair->overlaps)
    pair->overlaps = mt_contact_collides (body, &pair->still->body, &where);
  if (!pair->is_judged && pair->overlaps)
    pair->way_out = find_way_out (body, &pair->still->body);

  pair->is_judged = TRUE;
  return TRUE;
}

/* Parts that overlap may go any way but deeper. */
static MtCastHit
slide_within (const Pair *pair, const MtBody *body, MtVec3 direction)
{
  const MtBox box = mt_box_transform (body->mesh->bounds, &body->frame);
  const MtVec3 middle = mt_box_centre ((MtBox){ mt_vec3_max (box.min, pair->still->box.min),
                                                mt_vec3_min (box.max, pair->still->box.max) });

  if (mt_vec3_dot (direction, pair->way_out) < -MT_SAVED_EPSILON)
    return (MtCastHit){ 0, middle, pair->way_out };

  return (MtCastHit){ .travel = find_exits (body, &pair->still->body, direction).to + SKIN };
}

double
mt_body_cast_slide (MtBodyCast *self, const MtTransform *motion, MtVec3 direction, double length,
                    MtPress *press)
{
  *press = (MtPress){ 0 };

  for (guint i = 0; i < self->pairs->len && length > 0; i++) {
    Pair *pair = &g_array_index (self->pairs, Pair, i);
    MtBody body;

    if (!place (pair, motion, mt_vec3_scale (direction, length), 0, &body))
      continue;

    const MtCastHit hit = pair->overlaps
                            ? slide_within (pair, &body, direction)
                            : mt_linear_cast (&body, &pair->still->body, direction, length);

    if (hit.travel < length) {
      length = hit.travel;
      *press = (MtPress){ pair->still->id, hit.point, hit.normal };
    }
  }

  const double closing = -mt_vec3_dot (direction, press->normal);

  return closing > 0 ? mt_max (length - SKIN / closing, 0) : length;
}

double
mt_body_cast_turn (MtBodyCast *self, const MtTransform *motion, const MtScrew *screw,
                   MtPress *press)
{
  double least = 1;

  *press = (MtPress){ 0 };

  for (guint i = 0; i < self->pairs->len; i++) {
    Pair *pair = &g_array_index (self->pairs, Pair, i);
    const MtTransform frame = mt_transform_compose (*motion, pair->moving->body.frame);
    MtVec3 where;
    MtBody body;

    if (!place (pair, motion, MT_VEC3_ZERO,
                mt_screw_measure (screw, pair->moving->body.mesh->bounds, &frame), &body) ||
        pair->overlaps)
      continue;

    const double share = mt_screw_cast (&body, &pair->still->body, screw, &where);

    if (share < least) {
      const MtVec3 heading =
        mt_vec3_normalize (mt_vec3_cross (screw->axis, mt_vec3_sub (where, screw->pivot)));

      body.frame = mt_screw_apply (screw, &frame, share);

      const MtCastHit hit =
        mt_linear_cast (&body, &pair->still->body, heading, mt_box_diagonal (body.mesh->bounds));

      least = share;
      *press = (MtPress){ pair->still->id, where,
                          isfinite (hit.travel) ? hit.normal : mt_vec3_scale (heading, -1) };
    }
  }

  return least;
}
