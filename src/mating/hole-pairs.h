/* Which other holes line up when two parts turn about one pair of holes. Thread-safe. */
#pragma once

#include "mating/fit.h"

/* A pair of holes, seen along z from the mouths of the pair that is laid together. */
typedef struct {
  MtVec3 moved;
  MtVec3 still;
  double slack;
} MtHolePair;

/* Sums over the hole pairs that line up at some turn. */
typedef struct {
  MtVec3 moved;
  MtVec3 still;
  double sine;
  double cosine;
  guint count;
} MtHoleMatch;

/* Whether a bolt could go through both slots, which are in one frame. */
gboolean mt_holes_line_up (const MtSlot *a, const MtSlot *b);

/* The pairs of holes (MtSlot) that some turn about @seed would bring onto one axis, the nearest to
 * it first. They point into the two lists, and are only for mt_hole_pairs_list (). */
GArray *mt_hole_pairs_find (const MtFit *seed, const GArray *moved_holes,
                            const GArray *still_holes);

/* An MtHolePair for each of @pairs that lies mouth to mouth when the two frames lie on each other.
 */
GArray *mt_hole_pairs_list (const GArray *pairs, const MtTransform *moved,
                            const MtTransform *still);

/* The turn that lines it up. */
double mt_hole_pair_get_angle (const MtHolePair *spoke);

/* Of the turn near @angle at which most line up. */
MtHoleMatch mt_hole_pairs_match (const GArray *hole_pairs, double angle);
