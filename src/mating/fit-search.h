/* Finds the slots of two parts that go together, and which of the parts moves. Thread-safe. */
#pragma once

#include "mating/fit.h"

/* The part whose tree has the higher rank; or else the loose one, or the smaller. */
MtPartId mt_fit_choose_moved (const MtScene *scene, MtPartId a, MtPartId b);

/* The MtFit of two parts, the nearest first. Unless it is NULL, @near picks the slot of the part
 * that stays. If there is none, it returns NULL and says which test failed, with the numbers: that
 * the types match, that the sizes fit, or that both slots are free. */
GArray *mt_fit_find (const MtScene *scene, MtPartId a, MtPartId b, MtMateKind kind,
                     const MtVec3 *near, GError **error);

/* Sorts @fits by how near both their slots are to @point. */
void mt_fit_sort_around (GArray *fits, const MtScene *scene, MtVec3 point);

/* Whether neither slot is taken. */
gboolean mt_fit_is_free (const MtScene *scene, const MtFit *fit);
