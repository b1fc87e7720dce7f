/* Whether one solid keeps its distance from another, in one pose or on a short way. */
#pragma once

#include "collision/envelopes.h"
#include "planning/motion-bound.h"

typedef struct {
  const MtMesh *meshes[2]; /* The one that is taken to move, and the other. */
  const MtEnvelope *envelopes[2];
  double margin; /* The gap that they must keep. With 0 they may touch. */
  MtVec3 axis;   /* That parted them last. */
} MtPassage;

typedef enum {
  MT_PASSAGE_FREE,
  MT_PASSAGE_BLOCKED,
  MT_PASSAGE_OPEN, /* The way must be halved to tell. */
} MtPassageVerdict;

/* Frames are those of the first solid, in the second's. */

/* Whether their envelopes are further apart than @reach. */
gboolean mt_passage_is_beyond (MtPassage *self, const MtTransform *frame, double reach);

/* A solid that is buried in the other counts as clear, but no free way leads there. */
gboolean mt_passage_is_clear_at (MtPassage *self, const MtTransform *frame);

/* Whether their envelopes alone show that the way is free. */
gboolean mt_passage_is_plainly_free (MtPassage *self, const MtTransform *from,
                                     const MtTransform *to, double bulge);

/* For a way that is not plainly free. @frames are at its start, its middle and its end. */
MtPassageVerdict mt_passage_judge (MtPassage *self, const MtTransform frames[3],
                                   MtMotionBound bound);
