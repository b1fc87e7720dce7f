/* What happens in the course of a timeline: where a tip goes, and how near things come. */
#pragma once

#include "base/progress.h"
#include "model/scene.h"
#include "model/timeline.h"

typedef struct {
  double time;
  MtVec3 point;
  double clearance; /* Of the pairs that move: 0 in a collision, INFINITY if there are none. */
  gboolean collides;
  double obstacle_gap; /* The same, of the pairs with the obstacle. */
} MtTimelineSample;

/* MtTimelineSample at each row, at some hundred even times between, and wherever a collision
 * begins.
 * @tip and @obstacle may be MT_NO_PART. Fails at a pose that a linkage cannot reach. Thread-safe.
 */
GArray *mt_timeline_check (const MtScene *scene, const MtTimeline *timeline, MtPartId tip,
                           MtPartId obstacle, const MtProgress *progress, GError **error);

/* When it first collides, or else its smallest gap, translated. */
char *mt_timeline_check_describe (const GArray *trace);
