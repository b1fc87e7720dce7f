#include "articulation/junction.h"

#include "articulation/line.h"

/* A touch counts half where the gap is this share of the smaller piece's size. */
#define SNUG_GAP 0.01

/* Circles are coaxial within these shares of the smaller radius and of the junction's size. */
#define RADIUS_SLACK 0.03
#define SIZE_SLACK 0.0015

/* Of each side, only so many of the longest circles are looked at. */
#define MOST_RIMS 500

static void
add_touches (MtJunction *self, const MtFacing *facing)
{
  const MtInterface *interface = facing->interface;

  for (guint i = 0; i < interface->spots->len; i++) {
    const MtSpot *spot = &g_array_index (interface->spots, MtSpot, i);
    const double gap = mt_max (spot->gap, 0);
    const double looseness = gap / (SNUG_GAP * interface->size);
    const MtTouch touch = { spot->point, mt_vec3_scale (spot->normal, facing->is_turned ? -1 : 1),
                            gap, spot->area / (1 + looseness * looseness) };

    g_array_append_val (self->touches, touch);
    self->weight += touch.weight;
    self->centre = mt_vec3_mix (self->centre, touch.point, touch.weight / self->weight);
  }

  self->is_touching |= interface->touches;
  self->buried += interface->buried;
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
static int
compare_rims (gconstpointer a, gconstpointer b)
{
  const MtCircle *one = &((const MtRim *) a)->circle;
  const MtCircle *other = &((const MtRim *) b)->circle;
  const double first = one->radius * one->sweep * one->sweep;
  const double second = other->radius * other->sweep * other->sweep;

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

  return self;
}

void
mt_junction_clear (MtJunction *self)
{
  g_clear_pointer (&self->touches, g_array_unref);
  g_clear_pointer (&self->axes, g_array_unref);
}
