/* Draws a held part onto the axis of a near slot that it fits, and leaves it free along that. */
#pragma once

#include "model/scene.h"

typedef struct MtSlotPull MtSlotPull;

/* It remembers fits, so no other part may change while it lives. */
MtSlotPull *mt_slot_pull_new (MtPartId held);
void mt_slot_pull_free (MtSlotPull *self);

/* The frame that the part is to have in place of @wanted. */
MtTransform mt_slot_pull_apply (MtSlotPull *self, const MtScene *scene, MtTransform wanted);
