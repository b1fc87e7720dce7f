/* The edits that close and open loops. These work as the edits of edit/part.h do. */
#pragma once

#include "model/scene.h"

/* Joins two parts, where they stand, by a hinge on @line. The joints between them turn passive, but
 * for @drivers (MtPartId) or, if there are none, the one that was made first. */
MtScene *mt_edit_close (const MtScene *scene, MtPartId a, MtPartId b, MtJointLine line,
                        const GArray *drivers, GError **error);

/* The same for a hinge whose two axes may still lie apart: the passive joints move until they meet.
 * The axes may point either way, and the pivots lie anywhere on them. */
MtScene *mt_edit_pull_closed (const MtScene *scene, MtLoop loop, const GArray *drivers,
                              GError **error);

/* Takes away the hinges between two parts. Joints that are in no other loop can be set again. */
MtScene *mt_edit_open_loop (const MtScene *scene, MtPartId a, MtPartId b, GError **error);
