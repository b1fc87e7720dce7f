/* How far the points of a solid can stray from straight lines, as seen from another link, while all
 * joints move evenly. docs/internals/planning.md derives it. */
#pragma once

#include "planning/joint-space.h"

typedef struct {
  MtVec3 centre;
  double radius;
} MtBall;

/* A joint between the two. */
typedef struct {
  guint link;
  double arm; /* No point of the solid is ever further from its axis; NAN if it slides. */
} MtLever;

/* Appends to @levers (MtLever) those from @link to @other, which may be MT_NO_LINK for the world.
 * @ball holds the solid, in its link's frame. Returns one that holds it in any pose, in the
 * other's.
 */
MtBall mt_levers_find (const MtJointSpace *space, guint link, MtBall ball, guint other,
                       GArray *levers);

typedef struct {
  double bulge;   /* No point's way is further from its chord. Half of the way bulges a quarter. */
  double turning; /* The sum of the angles. */
  guint n_moved;  /* How many of the joints move at all. */
} MtMotionBound;

/* For the @changes of the joints' values, by link. */
MtMotionBound mt_levers_bound (const MtLever *levers, guint count, const double *changes);
