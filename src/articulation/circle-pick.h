/* The axis that a click on a round edge, or down a hole, means. */
#pragma once

#include "model/scene.h"

/* Finds the visible round edge that @ray passes within @reach of, in millimetres; or else the hole
 * that it goes down, or the round face that it meets. It passes through the parts in @skipped
 * (MtPartId), which may be NULL. The first call for a mesh takes a while. Thread-safe. */
gboolean mt_circle_pick (const MtScene *scene, MtRay ray, double reach, const GArray *skipped,
                         MtJointLine *line, double *radius);
