/* An axis is rated by a product of shares, each of which can spoil it: how round the two sides are
 * about it, whether they touch all round it, whether they are free to turn, and whether bolts
 * forbid that. */
#include "articulation/turning.h"

#include "articulation/line.h"

/* Only the axes of the longest circles are tried, and only so many circles of each. */
#define MOST_AXES 48
#define MOST_RIMS 64

/* What is met within this angle is in the way. */
#define SHORT_TURN mt_radians (7)

/* Fewer touches do not show where their middle is. */
#define FEWEST_TOUCHES 12

/* A circle on one side says less than a pair. */
#define LONE_CONFIDENCE 0.6

/* A shaft fills a bore to within this share of its radius. */
#define BORE_PLAY 0.06
#define BORE_CONFIDENCE 0.9

/* What is left of the confidence if one other hole lines up, and if several do. */
#define ONE_BOLT 0.28
#define MANY_BOLTS 0.15

/* A servo is a solid block: this share of the cube of its size, at the least. Its horn is at most
 * this share of that size in radius, and at least this share off its middle. */
#define SERVO_BULK 0.06
#define HORN_RADIUS 0.3
#define HORN_OFFSET 0.08

/* How the touches lie about an axis. */
typedef struct {
  double reach;      /* Their mean distance from it. */
  double centring;   /* 1 if they lie evenly round it, and 0 if all to one side. */
  double blocked[2]; /* The share of them that is in the way of a turn, in each sense. */
} Trial;

/* What the circles about an axis say. */
typedef struct {
  double confidence;
  double radius;
  MtClues clue;
} Roundness;

static Trial
try_turn (const MtJunction *junction, MtJointLine line)
{
  Trial trial = { .centring = 0.5 };
  MtVec3 lean = MT_VEC3_ZERO;

  for (guint i = 0; i < junction->touches->len; i++) {
    const MtTouch *touch = mt_junction_get_touch (junction, i);
    const MtVec3 spoke = mt_line_spoke (line, touch->point);
    const double radius = mt_vec3_length (spoke);
    const double closing = mt_vec3_dot (mt_vec3_cross (line.axis, spoke), touch->normal);
    const double share = touch->weight / junction->weight;

    trial.reach += share * radius;
    lean = mt_vec3_step (lean, spoke, share);
    if (!touch->is_buried && fabs (closing) > MT_LEAST_SLOPE * radius)
      trial.blocked[closing > 0] += share * mt_ramp (touch->gap / fabs (closing), SHORT_TURN, 0);
  }

  if (junction->touches->len >= FEWEST_TOUCHES && trial.reach > 0)
    trial.centring = 1 - mt_vec3_length (lean) / trial.reach;
  return trial;
}

/* A link that rests against a stop is blocked in one sense only. */
static double
rate_freedom (const Trial *trial)
{
  return mt_ramp (mt_min (trial->blocked[0], trial->blocked[1]), 0.08, 0.005) *
         (0.5 + 0.5 * mt_ramp (trial->blocked[0] + trial->blocked[1], 0.3, 0.02));
}

/* The round end of a link is half a circle, and a fillet is a quarter. */
static double
rate_sweep (const MtCircle *circle)
{
  return 0.75 * mt_ramp (circle->sweep, mt_radians (30), G_PI) +
         0.25 * mt_ramp (circle->sweep, G_PI, mt_radians (330));
}

/* Whether the touches fill a fair part of the circle. */
static double
rate_contact (const MtJunction *junction, double radius)
{
  return mt_ramp (junction->weight / (G_PI * radius * radius), 0.002, 0.04);
}

/* A circle of one side counts if the other side touches it all over, and little else. */
static Roundness
rate_lone (const MtJunction *junction, const Trial *trial, const MtCircle *circle)
{
  const double share = trial->reach / circle->radius;

  return (Roundness){ LONE_CONFIDENCE * rate_sweep (circle) *
                        rate_contact (junction, circle->radius) * mt_ramp (share, 3.5, 1.25) *
                        mt_ramp (share, 0.12, 0.33) * mt_ramp (trial->centring, 0.2, 0.8),
                      circle->radius, MT_CLUE_ROUND_EDGE };
}

/* Two circles count most if they are alike, and not small beside the contact. The rims of two open
 * tubes need no contact. */
static Roundness
rate_pair (const MtJunction *junction, const Trial *trial, const MtCircle *a, const MtCircle *b)
{
  const double larger = mt_max (a->radius, b->radius);
  const double ratio = mt_min (a->radius, b->radius) / larger;
  const double apart = hypot (mt_vec3_distance (a->centre, b->centre), a->radius - b->radius);
  const double closeness =
    mt_max (rate_contact (junction, larger), mt_ramp (apart / larger, 0.7, 0.1));

  return (Roundness){ sqrt (rate_sweep (a) * rate_sweep (b)) * closeness * (0.6 + 0.4 * ratio) *
                        (0.6 + 0.4 * mt_min (larger / (0.6 * trial->reach), 1)) *
                        (0.6 + 0.4 * mt_ramp (trial->centring, 0.1, 0.7)),
                      larger,
                      a->is_hole != b->is_hole && ratio > 0.9 ? MT_CLUE_BEARING : MT_CLUE_COAXIAL };
}

/* A bore that is filled all round is a bearing, wherever else the two sides touch, and however far
 * off the shaft ends. */
static Roundness
rate_bore (const MtJunction *junction, const MtCircle *circle)
{
  const MtJointLine line = mt_line_of_circle (circle);
  MtVec3 lean = MT_VEC3_ZERO;
  guint count = 0;

  for (guint i = 0; i < junction->touches->len; i++) {
    const MtTouch *touch = mt_junction_get_touch (junction, i);
    const MtVec3 spoke = mt_vec3_scale (mt_line_spoke (line, touch->point), 1 / circle->radius);

    if (!touch->is_buried && fabs (mt_vec3_length (spoke) - 1) < BORE_PLAY &&
        fabs (mt_vec3_dot (spoke, touch->normal)) > 1 - 2 * BORE_PLAY) {
      lean = mt_vec3_add (lean, spoke);
      count++;
    }
  }

  const double filling =
    count >= FEWEST_TOUCHES / 2 ? mt_ramp (mt_vec3_length (lean) / count, 0.7, 0.45) : 0;

  return (Roundness){ BORE_CONFIDENCE * filling, circle->radius, MT_CLUE_BEARING };
}

static Roundness
choose_surer (Roundness a, Roundness b)
{
  return b.confidence > a.confidence ? b : a;
}

static Roundness
rate_roundness (const MtJunction *junction, const MtRoundAxis *axis, const Trial *trial)
{
  Roundness best = { 0, mt_round_axis_get_rim (axis, 0)->circle.radius, MT_CLUE_ROUND_EDGE };
  guint counts[2] = { 0, 0 };

  for (guint i = 0; i < axis->rims->len; i++) {
    const MtRim *rim = mt_round_axis_get_rim (axis, i);

    if (counts[rim->side]++ >= MOST_RIMS)
      continue;

    best = choose_surer (best, rate_lone (junction, trial, &rim->circle));
    if (rim->circle.is_hole && rim->circle.sweep > 1.5 * G_PI && best.confidence < BORE_CONFIDENCE)
      best = choose_surer (best, rate_bore (junction, &rim->circle));

    for (guint k = 0; k < i; k++) {
      const MtRim *other = mt_round_axis_get_rim (axis, k);

      if (other->side != rim->side)
        best = choose_surer (best, rate_pair (junction, trial, &rim->circle, &other->circle));
    }
  }

  return best;
}

/* The pins beside @line that lie outside @radius, or across it. */
static guint
count_bolts (const GArray *pins, MtJointLine line, double radius)
{
  guint count = 0;

  for (guint i = 0; i < pins->len; i++) {
    const MtCircle *pin = &g_array_index (pins, MtCircle, i);

    count += !mt_line_is_along (line, mt_line_of_circle (pin), mt_max (radius, pin->radius / 2));
  }

  return count;
}

/* A servo is often modelled as one body with its horn, to which the next link is bolted. */
static gboolean
has_horn (const MtRoundAxis *axis, const GArray *pins)
{
  for (guint i = 0; i < axis->rims->len; i++) {
    const MtCircle *circle = &mt_round_axis_get_rim (axis, i)->circle;
    const MtPiece *piece = mt_round_axis_get_rim (axis, i)->piece;

    if (piece->is_repeated && !piece->is_round &&
        piece->volume > SERVO_BULK * pow (piece->size, 3) && !circle->is_hole &&
        circle->sweep > 1.5 * G_PI && circle->radius < HORN_RADIUS * piece->size &&
        mt_line_distance (axis->line, piece->centre) > HORN_OFFSET * piece->size &&
        count_bolts (pins, axis->line, circle->radius) == 0)
      return TRUE;
  }

  return FALSE;
}

/* The centre of a circle or the middle of them all, whichever is nearest to the touches. */
static MtVec3
choose_pivot (const MtJunction *junction, const MtRoundAxis *axis)
{
  const double wanted = junction->weight > 0 ? mt_line_height (axis->line, junction->centre) : 0;
  MtSpan all = MT_SPAN_EMPTY;
  double best = 0;

  for (guint i = 0; i <= axis->rims->len; i++) {
    const double height =
      i < axis->rims->len
        ? mt_line_height (axis->line, mt_round_axis_get_rim (axis, i)->circle.centre)
        : (all.from + all.to) / 2;

    all = mt_span_include (all, height);
    best = fabs (height - wanted) < fabs (best - wanted) ? height : best;
  }

  return mt_vec3_step (axis->line.pivot, axis->line.axis, best);
}

static MtMotion
rate_axis (const MtJunction *junction, const MtRoundAxis *axis, const GArray *pins)
{
  const Trial trial = try_turn (junction, axis->line);
  const Roundness roundness = rate_roundness (junction, axis, &trial);
  const double freedom = rate_freedom (&trial);
  const gboolean is_horn = has_horn (axis, pins);
  const guint n_bolts = is_horn ? 0 : count_bolts (pins, axis->line, 0);
  const MtMotion motion = {
    .line = mt_line_tidy ((MtJointLine){ choose_pivot (junction, axis), axis->line.axis }),
    .confidence = roundness.confidence * (0.1 + 0.9 * freedom) *
                  (n_bolts > 1    ? MANY_BOLTS
                   : n_bolts == 1 ? ONE_BOLT
                                  : 1),
    .diameter = 2 * roundness.radius,
    .clues = roundness.clue | (freedom < MT_LIKELY ? MT_CLUE_BLOCKED : MT_CLUE_FREE) |
             (is_horn ? MT_CLUE_HORN : 0) | (n_bolts > 0 ? MT_CLUE_BOLTED : 0),
  };

  return motion;
}

void
mt_junction_find_turns (const MtJunction *junction, const GArray *pins, GArray *motions)
{
  for (guint i = 0; i < MIN (junction->axes->len, MOST_AXES); i++) {
    const MtMotion motion =
      rate_axis (junction, &g_array_index (junction->axes, MtRoundAxis, i), pins);

    g_array_append_val (motions, motion);
  }
}
