/* The four states of a pair of bodies. Every function here is thread-safe. */
#pragma once

#include "collision/body.h"

/* In rising order of concern. */
typedef enum {
  MT_CONTACT_CLEAR,     /* The gap is at least the threshold. */
  MT_CONTACT_NEAR,      /* The gap is under the threshold. */
  MT_CONTACT_TOUCHING,  /* Neither gap nor overlap exceeds MT_TOUCH_TOLERANCE. */
  MT_CONTACT_COLLIDING, /* The solids overlap. */
} MtContactState;

typedef struct {
  MtContactState state;
  MtGap gap;    /* When colliding: zero, and a point in the overlap twice. */
  double depth; /* Of an overlap, as in depth.h; 0 until it has been measured. */
} MtContact;

typedef struct {
  gboolean within;       /* The state is not clear. */
  gboolean by_polytopes; /* No triangle had to be looked at. */
} MtThresholdVerdict;

/* The untranslated word for a state. */
const char *mt_contact_state_name (MtContactState state);

/* The quick test: polytopes rule contact out, and decide it for convex bodies. */
MtThresholdVerdict mt_contact_test (const MtBody *a, const MtBody *b, double threshold);

/* Whether the state is colliding. If so, sets @where to a point in the overlap. */
gboolean mt_contact_collides (const MtBody *a, const MtBody *b, MtVec3 *where);

/* The state and the exact gap, however large. */
MtContact mt_contact_measure (const MtBody *a, const MtBody *b, double threshold);

/* "near, 0.31 mm" or "colliding, 2 mm deep", translated. */
char *mt_contact_describe (const MtContact *contact);
