/* Joins neighbouring clouds of points, those first whose common hull adds the least volume. */
#pragma once

#include "base/progress.h"

/* @clouds owns arrays of MtVec3. Leaves at most @most, and fewer where that costs next to nothing.
 * Returns FALSE if cancelled. */
gboolean mt_clouds_merge (GPtrArray *clouds, guint most, const MtProgress *progress);
