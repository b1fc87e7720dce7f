/* Branch and bound over the pairs of nodes of two trees. Private to the queries.
 * The work is done in the still body's frame. */
#pragma once

#include "collision/tree.h"

#define MT_SEARCH_MOST_AXES 12

/* A direction on which both bodies' boxes are projected. */
typedef struct {
  MtVec3 in_still;
  MtVec3 in_moving;
  double offset; /* Of the moving body's origin. */
  double speed;  /* Of the sweep. */
} MtSearchAxis;

typedef struct MtSearch MtSearch;

/* A query puts this first in a struct of its own, and fills in the first three members. */
struct MtSearch {
  /* Pairs of nodes are opened lowest rank first, and only while their rank is under the cutoff. */
  double (*rank) (const MtSearch *search, const MtTreeNode *moving, const MtTreeNode *still);
  void (*visit) (MtSearch *search, const MtTriangle *moving, const MtTriangle *still);
  double cutoff;

  const MtBody *moving;
  const MtBody *still;
  MtTransform relative;
  MtVec3 direction;

  /* The still body's three axes, the moving body's, and then those across the sweep. */
  MtSearchAxis axes[MT_SEARCH_MOST_AXES];
  int n_axes;
};

/* @direction is that of the sweep in the world frame, or zero. */
void mt_search_run (MtSearch *search, const MtBody *moving, const MtBody *still, MtVec3 direction);

/* No more than the gap between the two boxes. */
double mt_search_box_gap (const MtSearch *search, const MtTreeNode *moving,
                          const MtTreeNode *still);

/* No more than the smallest gap between the two boxes over the whole sweep. */
double mt_search_box_passing_gap (const MtSearch *search, const MtTreeNode *moving,
                                  const MtTreeNode *still);

/* Holds all travels at which the two boxes are within @margin. */
MtSpan mt_search_box_span (const MtSearch *search, const MtTreeNode *moving,
                           const MtTreeNode *still, double margin);
