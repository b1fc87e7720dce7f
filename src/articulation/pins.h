/* Where a bolt or a pin could pass through both sides of a junction, or does. */
#pragma once

#include "articulation/junction.h"

/* An MtCircle for each axis on which a hole of one side meets a hole or a shaft of the other. */
GArray *mt_junction_find_pins (const MtJunction *junction);
