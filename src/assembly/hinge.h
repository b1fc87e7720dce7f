/* Where two parts could be hinged as they stand. */
#pragma once

#include "model/slot.h"

/* The axis that a hole of one shares most exactly with a fitting shaft or hole of the other, in the
 * world. If there is none, it says how far apart the nearest two are. */
gboolean mt_hinge_find (const MtScene *scene, MtPartId a, MtPartId b, MtJointLine *line,
                        GError **error);
