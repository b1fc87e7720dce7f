#include "articulation/turning.h"

#include "articulation/line.h"

#define MOST_AXES 48
#define LEAST_SLOPE 0.35
#define SHORT_TURN 0.12

typedef struct {
  const MtRim *rims[2];
  double quality;
} Match;

static double
ramp (double value, double none, double full)
{
  return CLAMP ((value - none) / (full - none), 0, 1);
}

static double
rate_sweep (const MtCircle *circle)
{
  return 0.75 * ramp (circle->sweep, mt_radians (30), mt_radians (180)) +
         0.25 * ramp (circle->sweep, mt_radians (180), mt_radians (330));
}

static const MtRim *
get_rim (const MtRoundAxis *axis, guint index)
{
  return &g_array_index (axis->rims, MtRim, index);
}

static double
compare_radii (const MtCircle *a, const MtCircle *b)
{
  return mt_min (a->radius, b->radius) / mt_max (a->radius, b->radius);
}

typedef struct {
  double reach;
  double centring;
  double blocked[2];
} Trial;

static Trial
try_turn (const MtJunction *junction, MtJointLine line)
{
  Trial trial = { 0 };
  MtVec3 lean = MT_VEC3_ZERO;

  for (guint i = 0; i < junction->touches->len; i++) {
    const MtTouch *touch = &g_array_index (junction->touches, MtTouch, i);
    const MtVec3 spoke = mt_line_spoke (line, touch->point);
    const double radius = mt_vec3_length (spoke);
    const double closing = mt_vec3_dot (mt_vec3_cross (line.axis, spoke), touch->normal);
    const double share = touch->weight / junction->weight;

    trial.reach += share * radius;
    lean = mt_vec3_step (lean, spoke, share);
    if (fabs (closing) > LEAST_SLOPE * radius)
      trial.blocked[closing > 0] += share * ramp (touch->gap / fabs (closing), SHORT_TURN, 0);
  }

  trial.centring = trial.reach > 0 ? 1 - mt_vec3_length (lean) / trial.reach : 0;
  if (junction->touches->len < 12)
    trial.centring = 0.4;
  return trial;
}

static gboolean
is_pin (const MtRoundAxis *axis, double *radius)
{
  for (guint i = 0; i < axis->rims->len; i++)
    for (guint k = 0; k < i; k++) {
      const MtCircle *a = &get_rim (axis, i)->circle;
      const MtCircle *b = &get_rim (axis, k)->circle;

      if (get_rim (axis, i)->side != get_rim (axis, k)->side && (a->is_hole || b->is_hole) &&
          mt_min (a->sweep, b->sweep) > 1.5 * G_PI && compare_radii (a, b) > 0.55 &&
          mt_vec3_distance (a->centre, b->centre) < 4 * mt_max (a->radius, b->radius)) {
        *radius = mt_min (a->radius, b->radius);
        return TRUE;
      }
    }

  return FALSE;
}

static gboolean
is_horn (const MtRoundAxis *axis, const GArray *pins)
{
  for (guint i = 0; i < axis->rims->len; i++) {
    const MtRim *rim = get_rim (axis, i);
    guint inside = 0, all = 0;

    if (rim->circle.is_hole || rim->circle.sweep < 1.5 * G_PI || rim->piece->is_round ||
        mt_line_distance (axis->line, rim->piece->centre) < 0.08 * rim->piece->size ||
        rim->circle.radius > 0.3 * rim->piece->size)
      continue;

    for (guint k = 0; k < pins->len; k++) {
      const MtCircle *pin = &g_array_index (pins, MtCircle, k);

      all++;
      inside += mt_line_is_parallel (axis->line, mt_line_of_circle (pin)) &&
                mt_line_distance (axis->line, pin->centre) < rim->circle.radius;
    }

    if (inside == all && rim->piece->is_repeated &&
        rim->piece->volume > 0.06 * pow (rim->piece->size, 3))
      return TRUE;
  }

  return FALSE;
}

static MtMotion
rate_axis (const MtJunction *junction, const MtRoundAxis *axis, const GArray *pins)
{
  const Trial trial = try_turn (junction, axis->line);
  MtMotion motion = { .line = axis->line };
  double lone = 0, pair = 0;
  double bolts = 0;

  for (guint i = 0; i < axis->rims->len; i++) {
    const MtCircle *a = &get_rim (axis, i)->circle;
    const double share = a->radius / mt_max (trial.reach, 1e-9);

    lone = mt_max (lone, rate_sweep (a) * ramp (share, 0.15, 0.8) * ramp (share, 8, 3));

    for (guint k = 0; k < i; k++) {
      const MtCircle *b = &get_rim (axis, k)->circle;

      if (get_rim (axis, i)->side != get_rim (axis, k)->side)
        pair = mt_max (
          pair, sqrt (rate_sweep (a) * rate_sweep (b)) * (0.6 + 0.4 * compare_radii (a, b)) *
                  (0.6 + 0.4 * ramp (mt_max (a->radius, b->radius) / mt_max (trial.reach, 1e-9), 0,
                                     0.6)));
    }
  }

  for (guint i = 0; i < pins->len; i++) {
    const MtCircle *pin = &g_array_index (pins, MtCircle, i);

    bolts += !mt_line_is_along (axis->line, mt_line_of_circle (pin), pin->radius);
  }

  const gboolean horn = is_horn (axis, pins);
  const double freedom = ramp (mt_min (trial.blocked[0], trial.blocked[1]), 0.08, 0.005) *
                         (0.5 + 0.5 * ramp (trial.blocked[0] + trial.blocked[1], 0.3, 0.02));
  const double round = mt_max (pair * (0.6 + 0.4 * ramp (trial.centring, 0.1, 0.7)),
                               0.6 * lone * ramp (trial.centring, 0.2, 0.8));

  motion.confidence = round * (0.1 + 0.9 * freedom) *
                      (bolts == 0 || horn ? 1
                       : bolts == 1       ? 0.28
                                          : 0.15);
  motion.clues =
    (freedom < 0.3 ? MT_CLUE_BLOCKED : MT_CLUE_FREE) | (bolts > 0 && !horn ? MT_CLUE_BOLTED : 0);
  motion.diameter = 2 * get_rim (axis, 0)->circle.radius;
  return motion;
}

guint
mt_junction_find_turns (const MtJunction *junction, GArray *motions)
{
  g_autoptr (GArray) pins = g_array_new (FALSE, FALSE, sizeof (MtCircle));

  for (guint i = 0; i < junction->axes->len; i++) {
    const MtRoundAxis *axis = &g_array_index (junction->axes, MtRoundAxis, i);
    MtCircle pin = { .centre = axis->line.pivot, .axis = axis->line.axis };

    if (is_pin (axis, &pin.radius))
      g_array_append_val (pins, pin);
  }

  for (guint i = 0; i < MIN (junction->axes->len, MOST_AXES); i++) {
    const MtMotion motion =
      rate_axis (junction, &g_array_index (junction->axes, MtRoundAxis, i), pins);

    g_array_append_val (motions, motion);
  }

  return pins->len;
}
