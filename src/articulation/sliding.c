/* A slide needs faces that all run along one direction and hold it from both sides, a rail that
 * goes on beyond them, and nothing in the way. */
#include "articulation/sliding.h"

#include "articulation/line.h"
#include "collision/query.h"

/* The profile is tried for its hold in so many directions across the slide. A face holds in those
 * within about 40° of its normal. */
#define N_DIRECTIONS 24
#define HOLDING 0.75

/* The rail is looked for at so many touches, this share of their length beyond their end. */
#define N_PROBES 48
#define OVERRUN 0.2

/* What is met within this share of that length is in the way. */
#define SHORT_SLIDE 0.05

/* Links that merely graze each other touch over less than the first share of their size squared. */
#define GRAZING 0.003
#define BEARING 0.02

/* A round profile, which can also turn, is less often meant to slide. */
#define SUREST_SLIDE 0.8
#define ROUND_SLIDE 0.25

/* The direction that the normals have least of: inverse iteration on their second moments, by the
 * adjugate. Faces across it, which tell nothing, are then left out and it is found again. */
static MtVec3
find_direction (const MtJunction *junction, MtVec3 rough)
{
  MtVec3 rows[3] = { 0 };
  MtVec3 direction = MT_VEC3_ZERO;

  for (guint i = 0; i < junction->touches->len; i++) {
    const MtTouch *touch = mt_junction_get_touch (junction, i);
    const double slope = mt_vec3_dot (touch->normal, rough) / MT_LEAST_SLOPE;

    for (int k = 0; k < 3 && fabs (slope) < 1; k++)
      rows[k] = mt_vec3_step (rows[k], touch->normal,
                              mt_vec3_get (touch->normal, k) * touch->weight / junction->weight);
  }

  const MtTransform adjugate = { .axes = { mt_vec3_cross (rows[1], rows[2]),
                                           mt_vec3_cross (rows[2], rows[0]),
                                           mt_vec3_cross (rows[0], rows[1]) } };

  for (int k = 0; k < 3; k++)
    if (mt_vec3_length (adjugate.axes[k]) > mt_vec3_length (direction))
      direction = adjugate.axes[k];
  for (int i = 0; i < 16; i++)
    direction = mt_vec3_normalize (mt_transform_direction (&adjugate, direction));

  return direction;
}

/* The share of the touches on the weakest of three sides: two opposite ones, and one between. */
static double
measure_guidance (const MtJunction *junction, MtVec3 direction)
{
  const MtVec3 x = mt_vec3_perpendicular (direction);
  const MtVec3 y = mt_vec3_cross (direction, x);
  double holds[N_DIRECTIONS] = { 0 };
  double best = 0;

  for (int k = 0; k < N_DIRECTIONS; k++) {
    const double angle = 2 * G_PI * k / N_DIRECTIONS;
    const MtVec3 way = mt_vec3_step (mt_vec3_scale (x, cos (angle)), y, sin (angle));

    for (guint i = 0; i < junction->touches->len; i++) {
      const MtTouch *touch = mt_junction_get_touch (junction, i);

      if (!touch->is_buried && mt_vec3_dot (touch->normal, way) > HOLDING)
        holds[k] += touch->weight / junction->weight;
    }
  }

  for (int k = 0; k < N_DIRECTIONS; k++)
    best = mt_max (best, mt_min (mt_min (holds[k], holds[(k + N_DIRECTIONS / 2) % N_DIRECTIONS]),
                                 holds[(k + N_DIRECTIONS / 4) % N_DIRECTIONS]));

  return best;
}

static gboolean
runs_along (const MtTouch *touch, MtVec3 direction)
{
  return fabs (mt_vec3_dot (touch->normal, direction)) < MT_LEAST_SLOPE;
}

static MtSpan
measure_engagement (const MtJunction *junction, MtJointLine line)
{
  MtSpan span = MT_SPAN_EMPTY;

  for (guint i = 0; i < junction->touches->len; i++)
    if (runs_along (mt_junction_get_touch (junction, i), line.axis))
      span =
        mt_span_include (span, mt_line_height (line, mt_junction_get_touch (junction, i)->point));

  return span;
}

/* A slider that stands at the end of its travel is blocked one way, as a tenon is. */
static double
rate_freedom (const MtJunction *junction, MtVec3 direction, double length)
{
  double blocked[2] = { 0, 0 };

  for (guint i = 0; i < junction->touches->len; i++) {
    const MtTouch *touch = mt_junction_get_touch (junction, i);

    if (!touch->is_buried && !runs_along (touch, direction))
      blocked[mt_vec3_dot (touch->normal, direction) > 0] +=
        touch->weight / junction->weight * mt_ramp (touch->gap / length, SHORT_SLIDE, 0);
  }

  return mt_ramp (mt_min (blocked[0], blocked[1]), 0.02, 0.002) *
         (0.3 + 0.7 * mt_ramp (blocked[0] + blocked[1], 0.03, 0.003));
}

static gboolean
side_reaches (const MtJunction *junction, int side, MtVec3 point, double reach)
{
  for (guint i = 0; i < junction->facings->len; i++) {
    const MtFacing *facing = &g_array_index (junction->facings, MtFacing, i);

    if (mt_query_reaches (&mt_facing_get_piece (facing, junction->survey, side)->body, point,
                          reach))
      return TRUE;
  }

  return FALSE;
}

/* The share of the profile that @side still has at @height. */
static double
measure_rail (const MtJunction *junction, int side, MtJointLine line, double height)
{
  const guint stride = junction->touches->len / N_PROBES + 1;
  double found = 0;
  double all = 0;

  for (guint i = 0; i < junction->touches->len; i += stride) {
    const MtTouch *touch = mt_junction_get_touch (junction, i);
    const MtVec3 point =
      mt_vec3_step (touch->point, line.axis, height - mt_line_height (line, touch->point));

    if (runs_along (touch, line.axis)) {
      all += touch->weight;
      if (side_reaches (junction, side, point, touch->gap + 0.005 * junction->size))
        found += touch->weight;
    }
  }

  return all > 0 ? found / all : 0;
}

static gboolean
is_pinned (const GArray *pins, MtJointLine line)
{
  for (guint i = 0; i < pins->len; i++)
    if (!mt_line_is_parallel (line, mt_line_of_circle (&g_array_index (pins, MtCircle, i))))
      return TRUE;

  return FALSE;
}

static gboolean
can_turn (const GArray *motions, MtJointLine line)
{
  for (guint i = 0; i < motions->len; i++) {
    const MtMotion *turn = &g_array_index (motions, MtMotion, i);

    if (turn->confidence >= MT_LIKELY && mt_line_is_parallel (turn->line, line))
      return TRUE;
  }

  return FALSE;
}

void
mt_junction_find_slide (const MtJunction *junction, const GArray *pins, GArray *motions)
{
  const MtVec3 direction = find_direction (junction, find_direction (junction, MT_VEC3_ZERO));

  if (mt_vec3_equal (direction, MT_VEC3_ZERO))
    return;

  const MtJointLine line = mt_line_tidy ((MtJointLine){ junction->centre, direction });
  const double guidance = mt_ramp (measure_guidance (junction, line.axis), 0.005, 0.04);
  const MtSpan engaged = measure_engagement (junction, line);
  const double length = engaged.to - engaged.from;
  double rail = 0;

  if (guidance == 0 || !(length > 0) || is_pinned (pins, line))
    return;

  for (int side = 0; side < 2; side++)
    rail =
      mt_max (rail, mt_max (measure_rail (junction, side, line, engaged.from - OVERRUN * length),
                            measure_rail (junction, side, line, engaged.to + OVERRUN * length)));

  const double freedom = rate_freedom (junction, line.axis, length);
  const MtMotion motion = {
    .line = line,
    .slides = TRUE,
    .confidence = (can_turn (motions, line) ? ROUND_SLIDE : SUREST_SLIDE) * guidance * freedom *
                  mt_ramp (rail, 0.6, 0.9) *
                  mt_ramp (junction->weight / (junction->size * junction->size), GRAZING, BEARING),
    .clues = MT_CLUE_PROFILE | (freedom < MT_LIKELY ? MT_CLUE_BLOCKED : MT_CLUE_FREE),
  };

  g_array_append_val (motions, motion);
}
