/* The threshold test on half-space bounds, by libccd. */
#pragma once

#include "collision/body.h"

/* Whether the bodies' polytopes come within @reach of each other. The answer is arbitrary within
 * MT_POLYTOPE_SLACK of @reach. Thread-safe. */
gboolean mt_convex_within (const MtBody *a, const MtBody *b, double reach);
