#include "articulation/verdict.h"

#include "articulation/sliding.h"
#include "articulation/turning.h"
#include "base/error.h"
#include "base/number.h"

#define MOST_MOTIONS 8

/* Sloppy meshes enter each other at their joints too, so that this says less than a touch. */
#define BURIED_WEIGHT 0.25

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
                     .contact = junction.weight + BURIED_WEIGHT * junction.buried,
                     .is_touching = junction.is_touching };
  const guint n_pins = mt_junction_find_turns (&junction, self.motions);

  mt_junction_find_slide (&junction, self.motions);
  g_array_sort (self.motions, compare_motions);
  g_array_set_size (self.motions, MIN (self.motions->len, MOST_MOTIONS));
  self.is_locked = n_pins >= 2 && !mt_verdict_get_joint (&self);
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

char *
mt_motion_describe (const MtMotion *motion)
{
  const MtNumberText diameter = mt_number_significant (motion->diameter, 3);
  g_autoptr (GPtrArray) clues = g_ptr_array_new_with_free_func (g_free);

  if (motion->clues & MT_CLUE_BEARING)
    g_ptr_array_add (clues,
                     g_strdup_printf (_ ("A shaft lies in a bore of %s mm."), diameter.text));
  if (motion->clues & MT_CLUE_COAXIAL)
    g_ptr_array_add (
      clues, g_strdup_printf (_ ("Both links have round edges on this axis, of about %s mm."),
                              diameter.text));
  if (motion->clues & MT_CLUE_ROUND_EDGE)
    g_ptr_array_add (
      clues,
      g_strdup_printf (_ ("One link has a round edge of %s mm where they meet."), diameter.text));
  if (motion->clues & MT_CLUE_HORN)
    g_ptr_array_add (clues, g_strdup (_ ("It is the horn of a repeated body, such as a servo.")));
  if (motion->clues & MT_CLUE_PROFILE)
    g_ptr_array_add (clues, g_strdup (_ ("One link is guided along a profile of the other.")));
  if (motion->clues & MT_CLUE_BOLTED)
    g_ptr_array_add (clues, g_strdup (_ ("Other holes line up, as if for bolts.")));
  if (motion->clues & MT_CLUE_BLOCKED)
    g_ptr_array_add (clues, g_strdup (_ ("Something is in the way on either side.")));
  if (motion->clues & MT_CLUE_FREE)
    g_ptr_array_add (clues, g_strdup (_ ("It is free to move.")));

  g_ptr_array_add (clues, NULL);
  return g_strjoinv (" ", (GStrv) clues->pdata);
}
