/* Draws a held part onto the axis of a near slot that it fits, and leaves it free along that. */
#pragma once

#include "mating/fit.h"

typedef struct MtSlotPull MtSlotPull;

/* It remembers fits, so other parts may only move while it lives. */
MtSlotPull *mt_slot_pull_new (MtPartId held);
void mt_slot_pull_free (MtSlotPull *self);

typedef struct {
  MtTransform frame; /* That the part is to have. */
  MtPartId other;    /* Whose slot draws it, by that fit; or MT_NO_PART. */
  MtFit fit;
} MtDrawnIn;

/* For a part that is to be at @wanted. The tree of the root @ignored, if any, does not draw it. */
MtDrawnIn mt_slot_pull_apply (MtSlotPull *self, const MtScene *scene, MtTransform wanted,
                              MtPartId ignored);
