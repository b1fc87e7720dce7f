#include "articulation/junction.h"

#include "articulation/line.h"

/* A touch counts half where the gap is this share of the smaller piece's size. */
#define SNUG_GAP 0.01

/* Rough meshes enter each other at their joints too, so that this says less than a touch. */
#define BURIED_WEIGHT 0.25

/* Circles are coaxial within these shares of the smaller radius and of the junction's size. */
#define RADIUS_SLACK 0.03
#define SIZE_SLACK 0.0015

/* The line of an axis is that of one of so many of its circles. They agree with it if they stray by
 * less than this share of their radius. */
#define MOST_VOTERS 24
#define AGREEMENT 0.004

/* Of each side, only so many of the longest circles are looked at. */
#define MOST_RIMS 500

static void
add_touches (MtJunction *self, const MtFacing *facing)
{
  const MtInterface *interface = facing->interface;

  for (guint i = 0; i < interface->spots->len; i++) {
    const MtSpot *spot = &g_array_index (interface->spots, MtSpot, i);
    const gboolean is_buried = isinf (spot->gap) != 0;
    const double gap = mt_max (spot->gap, 0);
    const double looseness = gap / (SNUG_GAP * interface->size);
    const MtTouch touch = { spot->point, mt_vec3_scale (spot->normal, facing->is_turned ? -1 : 1),
                            gap, is_buried,
                            is_buried ? BURIED_WEIGHT * spot->area
                                      : spot->area / (1 + looseness * looseness) };

    g_array_append_val (self->touches, touch);
    self->weight += touch.weight;
    self->buried += is_buried ? touch.weight : 0;
    self->centre = mt_vec3_mix (self->centre, touch.point, touch.weight / self->weight);
  }

  self->is_touching |= interface->touches;
  self->size = mt_max (self->size, interface->size);
}

static void
add_rims (GArray *rims, const MtSurvey *survey, const MtFacing *facing, int side)
{
  const MtPiece *piece = mt_facing_get_piece (facing, survey, side);
  const GArray *near = facing->interface->circles[side != facing->is_turned];

  for (guint i = 0; i < MIN (near->len, MOST_RIMS); i++) {
    const MtRim rim = { g_array_index (piece->circles, MtCircle, g_array_index (near, guint, i)),
                        side, piece };

    g_array_append_val (rims, rim);
  }
}

/* A short arc says little of its centre, so that the sweep counts twice. */
static double
weigh (const MtCircle *circle)
{
  return circle->radius * circle->sweep * circle->sweep;
}

static int
compare_rims (gconstpointer a, gconstpointer b)
{
  const double first = weigh (&((const MtRim *) a)->circle);
  const double second = weigh (&((const MtRim *) b)->circle);

  return (first < second) - (first > second);
}

static void
file_rim (MtJunction *self, const MtRim *rim)
{
  const MtJointLine line = mt_line_of_circle (&rim->circle);
  const double slack = RADIUS_SLACK * rim->circle.radius + SIZE_SLACK * self->size;
  guint index = 0;

  while (index < self->axes->len &&
         !mt_line_is_along (g_array_index (self->axes, MtRoundAxis, index).line, line, slack))
    index++;

  if (index == self->axes->len) {
    const MtRoundAxis axis = { line, g_array_new (FALSE, FALSE, sizeof (MtRim)) };

    g_array_append_val (self->axes, axis);
  }

  g_array_append_vals (g_array_index (self->axes, MtRoundAxis, index).rims, rim, 1);
}

/* The longest circle may be that of a housing which is not quite centred. */
static void
settle_line (MtRoundAxis *axis)
{
  const guint count = MIN (axis->rims->len, MOST_VOTERS);
  double most = 0;

  for (guint i = 0; i < count; i++) {
    const MtJointLine line = mt_line_of_circle (&mt_round_axis_get_rim (axis, i)->circle);
    double votes[2] = { 0, 0 };

    for (guint k = 0; k < count; k++) {
      const MtRim *rim = mt_round_axis_get_rim (axis, k);
      const double stray = mt_line_distance (line, rim->circle.centre) / rim->circle.radius +
                           mt_vec3_length (mt_vec3_cross (line.axis, rim->circle.axis));

      votes[rim->side] += weigh (&rim->circle) / (1 + stray * stray / (AGREEMENT * AGREEMENT));
    }

    if (sqrt (votes[0]) + sqrt (votes[1]) > most) {
      most = sqrt (votes[0]) + sqrt (votes[1]);
      axis->line = line;
    }
  }
}

static void
round_axis_clear (MtRoundAxis *axis)
{
  g_array_unref (axis->rims);
}

MtJunction
mt_junction_gather (const MtSurvey *survey, const GArray *facings)
{
  MtJunction self = { .survey = survey,
                      .facings = facings,
                      .touches = g_array_new (FALSE, FALSE, sizeof (MtTouch)),
                      .axes = g_array_new (FALSE, FALSE, sizeof (MtRoundAxis)) };
  g_autoptr (GArray) rims = g_array_new (FALSE, FALSE, sizeof (MtRim));
  guint counts[2] = { 0, 0 };

  g_array_set_clear_func (self.axes, (GDestroyNotify) round_axis_clear);

  for (guint i = 0; i < facings->len; i++) {
    const MtFacing *facing = &g_array_index (facings, MtFacing, i);

    add_touches (&self, facing);
    add_rims (rims, survey, facing, 0);
    add_rims (rims, survey, facing, 1);
  }

  g_array_sort (rims, compare_rims);

  for (guint i = 0; i < rims->len; i++)
    if (counts[g_array_index (rims, MtRim, i).side]++ < MOST_RIMS)
      file_rim (&self, &g_array_index (rims, MtRim, i));
  for (guint i = 0; i < self.axes->len; i++)
    settle_line (&g_array_index (self.axes, MtRoundAxis, i));

  return self;
}

void
mt_junction_clear (MtJunction *self)
{
  g_clear_pointer (&self->touches, g_array_unref);
  g_clear_pointer (&self->axes, g_array_unref);
}
