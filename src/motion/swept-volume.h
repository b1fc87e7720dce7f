/* The space that moving solids pass through. The result does not depend on the number of threads.
 */
#pragma once

#include "base/progress.h"
#include "geometry/voxel-grid.h"

/* @trajectories holds MtBodyTrajectory. A @cell of 0 is chosen to suit. Being cancelled is an
 * error. */
MtVoxelGrid *mt_swept_find (const GArray *trajectories, double cell, const MtProgress *progress,
                            GError **error);
