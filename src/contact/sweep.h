/* What of its own robot a lidar sees. Thread-safe. */
#pragma once

#include "model/scene.h"

typedef struct {
  MtRay ray;       /* In the world. */
  double distance; /* To the robot, or INFINITY. */
} MtSweepRay;

/* MtSweepRay, row by row, for the @lidar on @part; thinned to 720 by 16. They meet what is drawn of
 * the part's tree. The part itself may be the lidar's housing, and counts only past the nearest
 * distance.
 */
GArray *mt_sweep_cast (const MtScene *scene, const MtPart *part, const MtSensor *lidar);

double mt_sweep_get_blocked_share (const GArray *rays);
