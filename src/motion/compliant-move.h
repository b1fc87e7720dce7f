/* Moves a solid part as a spring in six degrees of freedom would, with no friction: what is in its
 * way turns it too, so that a pin that is askew rights itself in a bore. Thread-safe. */
#pragma once

#include "model/scene.h"

typedef struct {
  MtPartId part;
  MtVec3 grip;        /* Where the spring is fixed, in the part's frame. */
  MtTransform wanted; /* The part's frame at which the spring is slack. */
  double lever;   /* In millimetres: a radian stretches the spring as much as so long a shift. */
  MtPartId rider; /* Another part that goes along, or MT_NO_PART. */
} MtSpringPull;

/* A scene in which the spring is no more stretched than in @scene. It does not fail. */
MtScene *mt_compliant_move (const MtScene *scene, const MtSpringPull *pull);
