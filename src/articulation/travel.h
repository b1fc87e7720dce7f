/* How far a link can move before it meets the link that it hangs on. */
#pragma once

#include "articulation/piece.h"

/* @moving and @still hold MtPiece. The span holds zero and is never a single point: surfaces that
 * rub or overlap already do not count. A turn that meets nothing is MT_SPAN_ALL. */
MtSpan mt_travel_find (const GPtrArray *moving, const GPtrArray *still, MtJointLine line,
                       gboolean slides);
