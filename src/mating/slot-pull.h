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

typedef gboolean (*MtMayDrawFunc) (MtPartId other, gconstpointer data);

/* For a part that is to be at @wanted. Without @may_draw, any other part draws it. */
MtDrawnIn mt_slot_pull_apply (MtSlotPull *self, const MtScene *scene, MtTransform wanted,
                              MtMayDrawFunc may_draw, gconstpointer data);
