/* Tells solids that overlap from solids that only touch. */
#pragma once

#include "collision/body.h"

/* Whether the bodies overlap by more than the touch tolerance. If so, sets @where to a point in
 * the overlap. Thread-safe. */
gboolean mt_overlap_find (const MtBody *a, const MtBody *b, MtVec3 *where);
