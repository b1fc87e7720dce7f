#include "articulation/pins.h"

#include "articulation/line.h"

/* A core hole is about this share of a clearance hole, at the least. */
#define LEAST_RATIO 0.55

/* In radii: how far the two may lie beside each other, as clearance allows, and apart. */
#define SLACK 0.25
#define FARTHEST 3

/* Less of a circle is a fillet or the end of a slot. */
#define LEAST_SWEEP (1.5 * G_PI)

static gboolean
line_up (const MtCircle *a, const MtCircle *b)
{
  const double larger = mt_max (a->radius, b->radius);

  return (a->is_hole || b->is_hole) && mt_min (a->radius, b->radius) > LEAST_RATIO * larger &&
         mt_vec3_distance (a->centre, b->centre) < FARTHEST * larger &&
         mt_line_is_along (mt_line_of_circle (a), mt_line_of_circle (b), SLACK * larger);
}

static gboolean
is_known (const GArray *pins, const MtCircle *circle)
{
  for (guint i = 0; i < pins->len; i++) {
    const MtCircle *pin = &g_array_index (pins, MtCircle, i);

    if (mt_line_is_along (mt_line_of_circle (pin), mt_line_of_circle (circle),
                          2 * SLACK * mt_min (pin->radius, circle->radius)))
      return TRUE;
  }

  return FALSE;
}

static GPtrArray *
list_whole_circles (const MtJunction *junction, int side)
{
  GPtrArray *circles = g_ptr_array_new ();

  for (guint i = 0; i < junction->axes->len; i++) {
    const GArray *rims = g_array_index (junction->axes, MtRoundAxis, i).rims;

    for (guint k = 0; k < rims->len; k++) {
      MtRim *rim = &g_array_index (rims, MtRim, k);

      if (rim->side == side && rim->circle.sweep > LEAST_SWEEP)
        g_ptr_array_add (circles, &rim->circle);
    }
  }

  return circles;
}

GArray *
mt_junction_find_pins (const MtJunction *junction)
{
  g_autoptr (GPtrArray) own = list_whole_circles (junction, 0);
  g_autoptr (GPtrArray) others = list_whole_circles (junction, 1);
  GArray *pins = g_array_new (FALSE, FALSE, sizeof (MtCircle));

  for (guint i = 0; i < own->len; i++)
    for (guint k = 0; k < others->len; k++)
      if (line_up (own->pdata[i], others->pdata[k])) {
        if (!is_known (pins, own->pdata[i]))
          g_array_append_vals (pins, own->pdata[i], 1);
        break;
      }

  return pins;
}
