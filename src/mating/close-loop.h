/* Closes a loop at the slots of two parts. */
#pragma once

#include "model/scene.h"

/* As mt_edit_pull_closed (), at a free hole of one part and a free shaft or hole of the other that
 * fits it: the nearest pair with parallel axes, or else the nearest of all. */
MtScene *mt_edit_close_at_slots (const MtScene *scene, MtPartId a, MtPartId b,
                                 const GArray *drivers, GError **error);
