/* The edits of slots. These work as the edits of edit/part.h do. */
#pragma once

#include "model/slot.h"

/* Replaces @old, one of the part's slots, with @slot. With no @old it adds; with no @slot it
 * removes, or hides one that is found in the solid. */
MtScene *mt_edit_slot (const MtScene *scene, MtPartId id, const MtSlot *old, const MtSlot *slot,
                       GError **error);
