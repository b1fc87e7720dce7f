/* Aligning and centring one part of a scene on another. These work as the edits of edit.h do. */
#pragma once

#include "assembly/probe.h"
#include "model/scene.h"

typedef struct {
  MtPartId part;
  MtPartId target;
  MtAxis axis; /* The target's. */
  MtProbeFrom from;
  double threshold;
} MtCentring;

/* Turns the part about its origin, the least that makes its axes parallel to the target's. */
MtScene *mt_centre_align (const MtScene *scene, MtPartId part, MtPartId target, GError **error);

/* Runs the probe. A miss is an outcome in @probe, not an error. */
gboolean mt_centre_probe (const MtScene *scene, MtCentring centring, MtProbe *probe,
                          GError **error);

/* Moves the part by the offset of a probe that found a centre. */
MtScene *mt_centre_apply (const MtScene *scene, MtPartId part, const MtProbe *probe,
                          GError **error);
