/* Aligning and centring one part of a scene on another. These work as the edits of edit/part.h do.
 */
#pragma once

#include "mating/probe.h"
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

/* The probes of one centring on several axes, in the order in which they were made. */
typedef struct {
  MtProbe probe;
  MtAxis axis;
  MtTransform start; /* Where the part stood for this probe. */
  gboolean applied;
} MtCentringStep;

/* Probes each of the target's axes in turn, moving the part as it goes; the axis of @centring is
 * not used. Axes that are probed from inside go first. An axis is passed over if the probe misses,
 * or if it would push a part that has just been centred in a gap into the target. */
MtScene *mt_centre_all (const MtScene *scene, MtCentring centring, MtCentringStep steps[3],
                        GError **error);

/* Moves the part by the offset of a probe that found a centre. */
MtScene *mt_centre_apply (const MtScene *scene, MtPartId part, const MtProbe *probe,
                          GError **error);
