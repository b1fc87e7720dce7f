/* The axes about which the two sides of a junction might turn. */
#pragma once

#include "articulation/junction.h"
#include "articulation/motion.h"

/* Appends an MtMotion for each. @pins are those of pins.h. */
void mt_junction_find_turns (const MtJunction *junction, const GArray *pins, GArray *motions);
