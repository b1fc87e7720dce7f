/* A piece of a track that is nearly straight.
 *
 * Seen from a moving solid, a point of the world draws a line. The point is swept if that line
 * starts in the solid or meets its surface, which holds however thin and quick the solid is. */
#pragma once

#include "collision/pair.h"
#include "motion/track.h"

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
} MtStretch;

/* Appends the MtStretch of @track, which stray from it by at most @sag if its frames allow. */
void mt_stretches_add (GArray *stretches, const MtTrack *track, double sag);

/* Has it follow its curve more closely, as a solid that slants across a chord sweeps too much. */
void mt_stretch_bend (MtStretch *stretch, double tolerance);

gboolean mt_stretch_sweeps (const MtStretch *stretch, MtVec3 point);
