#include "articulation/motion.h"

#include "base/error.h"
#include "base/number.h"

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
      clues, g_strdup_printf (_ ("Both links are round here, %s mm across."), diameter.text));
  if (motion->clues & MT_CLUE_ROUND_EDGE)
    g_ptr_array_add (
      clues,
      g_strdup_printf (_ ("One link has a round edge of %s mm where they meet."), diameter.text));
  if (motion->clues & MT_CLUE_HORN)
    g_ptr_array_add (clues, g_strdup (_ ("It looks like a servo's horn.")));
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
