/* A convex solid that holds a mesh: the hull of a few of its points, widened by a padding. */
#pragma once

#include "collision/kernel/lanes.h"
#include "math/box.h"

#define MT_MOST_ENVELOPE_POINTS 128

typedef struct {
  /* From the middle. Spare lanes of the last batch repeat a point. */
  MtLanes3 points[MT_MOST_ENVELOPE_POINTS / MT_LANES];
  guint n_points;
  double padding;

  /* The mesh's own box, and a ball about that box's middle that holds the mesh. */
  MtBox box;
  MtVec3 middle;
  double radius;
} MtEnvelope;

/* A question about two envelopes, in the still one's frame. The moving one stands for the hull of
 * itself at both of its frames. */
typedef struct {
  const MtEnvelope *moving;
  const MtEnvelope *still;
  const MtTransform *frames[2]; /* The second may be NULL. */
  double reach;

  /* From the still one to the moving one, of any length: a guess, which is left improved. */
  MtVec3 axis;
} MtSeparation;

typedef enum {
  MT_SEPARATION_PROVEN, /* A plane shows that their gap is over the reach. */
  MT_SEPARATION_REFUTED,
  MT_SEPARATION_UNKNOWN,
} MtSeparationVerdict;
