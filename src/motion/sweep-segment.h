/* A piece of a trajectory that is nearly straight.
 *
 * Seen from a moving solid, a point of the world draws a line. The point is swept if that line
 * starts in the solid or meets its surface, which holds however thin and quick the solid is. */
#pragma once

#include "collision/pair.h"
#include "motion/body-trajectory.h"

typedef struct {
  MtBody body; /* At its start. */
  MtTransform end;
  MtBox box;
  gboolean is_first;

  /* A closer box, in a frame whose x is the way that the solid goes. */
  MtTransform heading;
  MtBox hull;

  /* The line is followed in so many straight pieces, and the solid moves by this in each. */
  guint n_pieces;
  MtTransform step;
} MtSweepSegment;

/* Appends the MtSweepSegment of @trajectory, which stray from it by at most @sag if its frames
 * allow. */
void mt_sweep_segments_add (GArray *segments, const MtBodyTrajectory *trajectory, double sag);

/* Has it follow its curve more closely, as a solid that slants across a chord sweeps too much. */
void mt_sweep_segment_bend (MtSweepSegment *segment, double tolerance);

gboolean mt_sweep_segment_sweeps (const MtSweepSegment *segment, MtVec3 point);
