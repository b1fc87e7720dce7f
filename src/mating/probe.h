/* The centring probe; docs/internals/methods.md has the method. */
#pragma once

#include "collision/body.h"

typedef enum {
  MT_PROBE_FROM_EITHER, /* Only in requests: let the probe choose. */
  MT_PROBE_FROM_OUTSIDE,
  MT_PROBE_FROM_INSIDE,
} MtProbeFrom;

extern const char *const mt_probe_from_names[];

typedef enum {
  MT_PROBE_CENTRED,
  MT_PROBE_PASSES_BY, /* The part never comes within the threshold. */
  MT_PROBE_NO_GAP,    /* From inside: no gap that the part fits is closed both ways. */
} MtProbeOutcome;

typedef struct {
  double trigger; /* Where the gap falls to the threshold. */
  double contact; /* Where the surfaces meet. */
} MtProbeSide;

typedef struct {
  MtProbeOutcome outcome;
  MtProbeFrom from;
  MtVec3 axis;

  /* When centred. */
  MtProbeSide plus;
  MtProbeSide minus;
  double offset;

  /* When it passes by: the smallest gap on its way. */
  double passing_gap;
} MtProbe;

/* Slides @part both ways along @axis, a unit vector in the world frame, and finds where it meets
 * @target. Distances are in millimetres from where the part stands. Thread-safe. */
MtProbe mt_probe_axis (const MtBody *part, const MtBody *target, MtVec3 axis, double threshold,
                       MtProbeFrom from);

/* "(140 + -80) / 2 = 30 mm". */
char *mt_probe_describe_sum (const MtProbe *probe);

/* Why the probe found no centre, translated. */
char *mt_probe_describe_miss (const MtProbe *probe, const char *part, const char *target);
