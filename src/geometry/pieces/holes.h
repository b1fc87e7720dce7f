/* Where matter ends at the holes of an open mesh, with no face to mark the place. */
#pragma once

#include "geometry/pieces/solid.h"

/* Both append samples of those places to @points, each a little outside the matter. */

void mt_holes_trace_all (const MtSolid *solid, GArray *points);

/* Within a convex polygon of MtVec3. */
void mt_holes_trace_polygon (const MtSolid *solid, const GArray *polygon, GArray *points);
