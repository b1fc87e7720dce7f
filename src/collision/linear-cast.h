/* Where a body that slides first runs into another. Thread-safe. */
#pragma once

#include "collision/body.h"

/* In the world frame. */
typedef struct {
  double travel; /* INFINITY if it runs into nothing. */
  MtVec3 point;
  MtVec3 normal; /* The way in which the other pushes back. */
} MtCastHit;

/* Within @length along the unit vector @direction. Surfaces that it slides on or leaves do not
 * count. The two may touch at first, but must not collide. */
MtCastHit mt_linear_cast (const MtBody *moving, const MtBody *still, MtVec3 direction,
                          double length);
