#include "articulation/verdict.h"

#include "articulation/pins.h"
#include "articulation/sliding.h"
#include "articulation/turning.h"

#define MOST_MOTIONS 8

static int
compare_motions (gconstpointer a, gconstpointer b)
{
  const double first = ((const MtMotion *) a)->confidence;
  const double second = ((const MtMotion *) b)->confidence;

  return (first < second) - (first > second);
}

MtVerdict
mt_verdict_reach (const MtSurvey *survey, const GArray *facings)
{
  g_auto (MtJunction) junction = mt_junction_gather (survey, facings);
  MtVerdict self = { .motions = g_array_new (FALSE, FALSE, sizeof (MtMotion)),
                     .contact = junction.weight - junction.buried,
                     .overlap = junction.buried,
                     .is_touching = junction.is_touching };
  g_autoptr (GArray) pins = mt_junction_find_pins (&junction);

  mt_junction_find_turns (&junction, pins, self.motions);
  mt_junction_find_slide (&junction, pins, self.motions);
  g_array_sort (self.motions, compare_motions);
  g_array_set_size (self.motions, MIN (self.motions->len, MOST_MOTIONS));
  self.is_locked = pins->len >= 2 && !mt_verdict_get_joint (&self);
  return self;
}

void
mt_verdict_clear (MtVerdict *self)
{
  g_clear_pointer (&self->motions, g_array_unref);
}

const MtMotion *
mt_verdict_get_joint (const MtVerdict *self)
{
  const MtMotion *best =
    self->motions->len > 0 ? &g_array_index (self->motions, MtMotion, 0) : NULL;

  return best && best->confidence >= MT_LIKELY ? best : NULL;
}
