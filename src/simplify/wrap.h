/* A convex shape of few faces around points (MtVec3): a box, with as many corners cut off as it
 * takes. */
#pragma once

#include "model/shape.h"
#include "simplify/excess.h"

/* Sets @shape to a box or a hull that is nowhere further than @within from @surface. FALSE if there
 * is none, as the points span a hollow. */
gboolean mt_wrap_closely (const GArray *points, const MtTrueSurface *surface, double within,
                          MtShape *shape);

/* One that stands out from the points' own hull by about @slack. */
MtShape mt_wrap_hull (const GArray *points, double slack);
