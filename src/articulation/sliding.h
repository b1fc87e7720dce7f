/* The direction in which the two sides of a junction might slide. */
#pragma once

#include "articulation/junction.h"
#include "articulation/motion.h"

/* Appends an MtMotion, if their faces run along one direction. It goes by the turns that
 * @motions has already, and by the @pins of pins.h. */
void mt_junction_find_slide (const MtJunction *junction, const GArray *pins, GArray *motions);
