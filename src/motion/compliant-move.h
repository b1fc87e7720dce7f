/* Moves a solid part as a spring in six degrees of freedom would, with no friction: what is in its
 * way turns it too, so that a pin that is askew rights itself in a bore. Thread-safe. */
#pragma once

#include "model/scene.h"

typedef struct {
  MtPartId part;      /* See mt_compliant_find_moved (). */
  MtVec3 grip;        /* Where the spring is fixed, in the part's frame. */
  MtTransform wanted; /* The part's frame at which the spring is slack. */
  double lever;   /* In millimetres: a radian stretches the spring as much as so long a shift. */
  MtPartId rider; /* Another part that goes along, or MT_NO_PART. */
} MtSpringPull;

/* What gives way when the part @id is pulled: the nearest part at or above it that is on a driven
 * joint, or else its root. MT_NO_PART for the environment. */
MtPartId mt_compliant_find_moved (const MtScene *scene, MtPartId id);

/* Takes *@scene to one in which the spring is no more stretched. A root moves freely, and any other
 * part by its joint. Returns how far short of where it would go something has stopped it. */
double mt_compliant_move (MtScene **scene, const MtSpringPull *pull);

/* The value of the part's joint that slackens the spring most, if nothing is in the way. */
double mt_compliant_aim_joint (const MtScene *scene, const MtSpringPull *pull);
