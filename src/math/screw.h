/* A rigid motion as a turn about a line and a slide along it, both at an even pace. */
#pragma once

#include "math/box.h"

typedef struct {
  MtVec3 pivot;
  MtVec3 axis; /* A unit vector, unless nothing moves. */
  double angle;
  double slide;
} MtScrew;

/* The one that takes the frame @from to @to, by at most half a turn. */
MtScrew mt_screw_between (const MtTransform *from, const MtTransform *to);

/* Where @frame is after that @share of the motion. */
MtTransform mt_screw_apply (const MtScrew *screw, const MtTransform *frame, double share);

/* The longest way that any point of @box, which stands at @frame, goes. */
double mt_screw_measure (const MtScrew *screw, MtBox box, const MtTransform *frame);

/* The axis of the turn that takes the axes of @from to those of @to, as long as its angle. */
MtVec3 mt_turn_between (const MtTransform *from, const MtTransform *to);
