/* How far a body can turn and slide before it runs into another. Thread-safe. */
#pragma once

#include "collision/body.h"
#include "math/screw.h"

/* In millimetres: it stops at most this far short, and passes through nothing thicker. */
#define MT_SCREW_CAST_STEP 0.004

/* The share of @screw, which is in the world frame, after which the two are about to collide; or 1
 * if they never do. Surfaces that slide on each other do not count. They must not collide at
 * first. If they are stopped, it sets *@where to the place. */
double mt_screw_cast (const MtBody *moving, const MtBody *still, const MtScrew *screw,
                      MtVec3 *where);
