/* Gives a part another frame. Nothing moves: its shapes, masses, slots, path, hinges and joint, and
 * what hangs on it, stay where they stand. */
#pragma once

#include "model/scene.h"

/* @frame is in the world. The part's scale goes into its shapes, which fails if it would shear one.
 * The part is left to be baked. */
gboolean mt_draft_reframe (MtScene *draft, MtPartId id, MtTransform frame, GError **error);

/* Puts the frame on the pivot of the part's joint, with z along the axis. It works as the edits of
 * edit/part.h do. */
MtScene *mt_edit_reframe_on_joint (const MtScene *scene, MtPartId id, GError **error);
