/* Edges that run side by side without sharing their ends: cracks and T-junctions. */
#pragma once

#include "geometry/interior/soup.h"

/* Makes them share their points, in a connected soup. If it finds any, it leaves the soup to be
 * connected again, sets @width to the furthest that it moved a face, and returns TRUE. */
gboolean mt_soup_stitch_cracks (MtSoup *soup, double *width);
