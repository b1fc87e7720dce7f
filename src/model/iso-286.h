/* The ISO system of limits and fits, for sizes up to 500 mm. */
#pragma once

#include "math/box.h"

/* How far a @diameter of a tolerance class may lie from its size, in millimetres. A hole's class
 * has capitals, as H7 has, and a shaft's has none. */
gboolean mt_iso_286_get_deviations (const char *tolerance_class, double diameter,
                                    MtSpan *deviations, GError **error);
