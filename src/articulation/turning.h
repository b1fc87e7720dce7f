/* The axes about which the two sides of a junction might turn. */
#pragma once

#include "articulation/junction.h"
#include "articulation/motion.h"

/* Appends an MtMotion for each. Returns the number of axes on which holes or pins line up. */
guint mt_junction_find_turns (const MtJunction *junction, GArray *motions);
