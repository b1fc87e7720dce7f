/* Caps the holes of an open surface, and tells a solid that lacks some faces from a vessel. */
#pragma once

#include "geometry/interior/soup.h"

/* A solid's caps come to less than this share of the faces that it has. */
#define MT_MOST_MISSING 0.8

/* Appends the edges at which a patch ends to an array of MtRim. */
void mt_soup_list_rims (const MtSoup *soup, guint patch, gboolean reversed, GArray *rims);

/* Appends caps to @faces, an array of MtSoupFace whose rims these are, so that it is closed.
 * Returns FALSE if the surface is open on purpose. Uses up @rims. */
gboolean mt_soup_cap_holes (const MtSoup *soup, GArray *rims, GArray *faces);
