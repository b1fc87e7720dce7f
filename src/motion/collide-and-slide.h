/* Moves that cannot pass through anything: a part stops at what it meets, and slides along it to
 * get as near as it can to where it is wanted. One that starts in an overlap may go any way but
 * deeper. Thread-safe. */
#pragma once

#include "edit/drag.h"

typedef struct {
  MtTransform motion; /* Rigid, in the world frame. */
  GArray *way;        /* MtTransform: the motion at each corner of its way, and at the end. */
  GArray *presses;    /* MtPress: what holds it back at the end. */
  GArray *met;        /* MtPartId: all that it ran into, in that order. */
} MtGuidedMove;

/* Takes the parts in @ids (MtPartId), with all that they carry, towards the rigid motion @wanted.
 * They turn about @centre, which is a point of theirs. */
MtGuidedMove mt_guided_move (const MtScene *scene, const GArray *ids, MtTransform wanted,
                             MtVec3 centre);
void mt_guided_clear (MtGuidedMove *guided);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MtGuidedMove, mt_guided_clear)

/* Appends its way to @frames (MtTransform), whose last is that of a part as the move began. */
void mt_guided_record (const MtGuidedMove *guided, GArray *frames);

/* Takes @drag on from where it has got to, towards its amounts, so that mt_drag_apply () gives that
 * place. A joint stops at contact. A change of scale is left alone. */
MtGuidedMove mt_drag_guide (MtDrag *drag);
