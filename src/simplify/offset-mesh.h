/* A closed mesh of few triangles around a part. */
#pragma once

#include "base/progress.h"
#include "simplify/excess.h"

/* Whether its grid can be fine enough for that limit. */
gboolean mt_offset_mesh_can_stay (const MtTrueSurface *surface, double within);

/* It stays @within the surface, or within a sixtieth of the part's size if that is more. NULL if it
 * is cancelled, or none is found. */
MtMesh *mt_offset_mesh_new (const MtTrueSurface *surface, double within,
                            const MtProgress *progress);
