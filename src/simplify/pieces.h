/* Several convex shapes that cover a part between them. Each list holds MtShape. */
#pragma once

#include "base/progress.h"
#include "simplify/excess.h"

/* As few boxes and hulls as stay @within the surface. NULL if that takes more than @most, or if it
 * is cancelled. */
GArray *mt_pieces_fit (const MtTrueSurface *surface, double within, guint most,
                       const MtProgress *progress);

/* As few spheres as do, or else @most of them. */
GArray *mt_pieces_fit_spheres (const MtTrueSurface *surface, double within, guint most,
                               const MtProgress *progress);
