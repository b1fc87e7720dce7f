/* Measures a swept volume from random points close to the solids, so that no cell has to be as
 * small as they are thin. The result does not depend on the number of threads. */
#pragma once

#include "base/progress.h"
#include "geometry/voxel-grid.h"

/* Checks the probes' measure of @region against @segments, which holds MtSweepSegment. Where that
 * is poor, it sets a finer one and marks the cells that the probes missed. FALSE if it was
 * cancelled.
 */
gboolean mt_monte_carlo_improve (MtVoxelGrid *region, const GArray *segments,
                                 const MtProgress *progress);
