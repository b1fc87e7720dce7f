/* Gives a path its times: as quick as the joints' speeds allow, from rest to rest, with no jolt. */
#pragma once

#include "model/timeline.h"
#include "planning/joint-space.h"
#include "planning/waypoints.h"

/* Appends rows to @motion, whose last row is where @path starts. They lie on the path, and include
 * each of its corners. The joints go at up to that @share of their speeds. */
void mt_path_time (const MtWaypoints *path, const MtJointSpace *space, double share,
                   MtTimeline *motion);
