/* How deep two solids overlap. */
#pragma once

#include "collision/body.h"

/* How many digits of a depth mean something. */
#define MT_DEPTH_DIGITS 2

/* The farthest that a point on the surface of either lies under the surface of the other. It is
 * found to 0.5%, and is never too large; the work is bounded, so a very shallow overlap of very
 * intricate bodies may come out too small. It is 0 if they do not overlap, or if their surfaces
 * coincide. Thread-safe. */
double mt_depth_measure (const MtBody *a, const MtBody *b);
