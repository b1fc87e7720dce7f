/* A tear is a hole that a few triangles fill, each in the plane of a face at its rim. They were
 * lost, however much of a coarse mesh they come to. */
#pragma once

#include "geometry/interior/soup.h"

/* Fills the tears of one triangle, and connects the soup again. Such tears may have cut a surface
 * into patches that meet only at corners, and that enclose nothing by themselves. */
void mt_soup_restore_triangles (MtSoup *soup);

/* If @loop runs round a tear, appends its @count - 2 caps to @faces, an array of MtSoupFace. */
gboolean mt_soup_fill_tear (const MtSoup *soup, const MtRim *loop, guint count, GArray *faces);
