/* The speeds, the torques and the balance in the course of a timeline. Thread-safe. */
#pragma once

#include "base/progress.h"
#include "dynamics/inverse-dynamics.h"
#include "model/timeline.h"

/* All three have the same times, and a column for each joint that can be set. */
typedef struct {
  MtTimeline *values;
  MtTimeline *rates;
  MtTimeline *torques;
  GArray *margins; /* A double for each time; see mt_footprint_measure_margin (). */
} MtMotionLoads;

/* At each row, speeds and accelerations are those of the parabola through it and its neighbours.
 * Rows that are far apart get instants between them, at which the speed is even. Fails at a pose
 * that a linkage cannot reach, and if it is cancelled. */
MtMotionLoads *mt_motion_loads_new (const MtScene *scene, const MtTimeline *timeline,
                                    MtPayload payload, const MtProgress *progress, GError **error);
void mt_motion_loads_free (MtMotionLoads *loads);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtMotionLoads, mt_motion_loads_free)
