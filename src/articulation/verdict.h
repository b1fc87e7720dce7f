/* What the geometry between two groups of pieces says of how they are joined. */
#pragma once

#include "articulation/junction.h"
#include "articulation/motion.h"

typedef struct {
  GArray *motions; /* MtMotion, the likeliest first. */
  double contact;  /* The area over which they touch, weighed as a junction does. */
  double overlap;  /* The same for what lies inside the other. */
  gboolean is_touching;
  gboolean is_locked; /* Holes or pins line up on two axes or more. */
} MtVerdict;

/* @facings holds MtFacing. */
MtVerdict mt_verdict_reach (const MtSurvey *survey, const GArray *facings);
void mt_verdict_clear (MtVerdict *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MtVerdict, mt_verdict_clear)

/* The likeliest motion, if it is likely; else NULL. */
const MtMotion *mt_verdict_get_joint (const MtVerdict *self);
