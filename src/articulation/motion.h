/* A way in which two groups of pieces might move, and why one might think so. */
#pragma once

#include "model/joint.h"

/* From this confidence on, a joint is proposed. */
#define MT_LIKELY 0.3

/* Above this, it outweighs any mere touch. */
#define MT_SURE 0.75

typedef enum {
  MT_CLUE_BEARING = 1 << 0,    /* A shaft of one lies in a bore of the other. */
  MT_CLUE_COAXIAL = 1 << 1,    /* Both have circles about the axis. */
  MT_CLUE_ROUND_EDGE = 1 << 2, /* Only one has. */
  MT_CLUE_HORN = 1 << 3,       /* It is the round boss of a repeated body. */
  MT_CLUE_PROFILE = 1 << 4,    /* One holds a profile of the other, which goes on beyond it. */
  MT_CLUE_FREE = 1 << 5,       /* Nothing is in the way of the motion. */
  MT_CLUE_BLOCKED = 1 << 6,    /* Something is, either way. */
  MT_CLUE_BOLTED = 1 << 7,     /* Holes or pins beside the axis line up. */
} MtClues;

typedef struct {
  MtJointLine line;
  gboolean slides;
  double confidence; /* From 0 to 1. */
  double diameter;   /* Of the circle that tells most. */
  MtClues clues;
} MtMotion;

/* 0 up to @none, 1 from @full on, and straight between. @full may be the smaller. */
static inline double
mt_ramp (double value, double none, double full)
{
  return CLAMP ((value - none) / (full - none), 0, 1);
}

/* A face that a motion meets at a smaller slope slides by, as the facets of a bore do. */
#define MT_LEAST_SLOPE 0.35

/* Its clues in words, translated. */
char *mt_motion_describe (const MtMotion *motion);
