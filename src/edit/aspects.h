/* The aspects of a link: sums that tell whether one has changed, and how to take one over. */
#pragma once

#include "model/inclusion.h"

/* Fills @sums. @names has, by MtPartId, what the file calls each part that came from it. */
void mt_aspects_sum (const MtScene *scene, const MtPart *part, GHashTable *names, double *sums);

/* Whether two sums are the same but for the rounding of a saved file. */
gboolean mt_aspect_is_same (double a, double b);

/* Gives a draft's @part that aspect of @from. Any part that it names keeps its id in @from's scene.
 * The allowed pairs are not the part's to take. */
void mt_aspect_take (MtAspect aspect, MtPart *part, const MtPart *from);
