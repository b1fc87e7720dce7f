/* The direction in which the two sides of a junction might slide. */
#pragma once

#include "articulation/junction.h"
#include "articulation/motion.h"

/* Appends an MtMotion, if their faces run along one direction. */
void mt_junction_find_slide (const MtJunction *junction, GArray *motions);
