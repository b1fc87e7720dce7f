/* The space that moving solids pass through. The result does not depend on the number of threads.
 */
#pragma once

#include "geometry/region.h"
#include "motion/track.h"

/* @tracks holds MtTrack. A @cell of 0 is chosen to suit. Being cancelled is an error. */
MtRegion *mt_swept_find (const GArray *tracks, double cell, const MtProgress *progress,
                         GError **error);
