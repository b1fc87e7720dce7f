/* Telling flat faces from the facets of curved surfaces. */
#pragma once

#include "features/facets.h"

/* For each facet, whether it is a flat face. @walls has each facet's wall, or MT_NO_WALL. Free the
 * result with g_free (). */
guint8 *mt_facets_find_flats (const MtFacets *facets, const guint32 *walls);
