/* The triangles that a screw motion may bring together. For passage.c. */
#pragma once

#include "collision/query.h"
#include "math/screw.h"

/* Gets two triangles in the still body's frame. No point at which they could meet goes further than
 * @way in the whole screw. Returns the share of the screw that is still of interest. */
typedef double (*MtCcdCandidateFunc) (const MtTriangle *moving, const MtTriangle *still, double way,
                                      gpointer data);

/* Calls @func on at least all pairs that come within @margin during the first @share of @screw,
 * which is in the world frame, save those that can only ever slide on each other. */
void mt_ccd_find_candidates (const MtBody *moving, const MtBody *still, const MtScrew *screw,
                             double share, double margin, MtCcdCandidateFunc func, gpointer data);
