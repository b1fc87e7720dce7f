/* The edits that copy parts. They work as those of edit/part.h do, and give each copy a free name.
 */
#pragma once

#include "model/scene.h"

/* Copies the part, and with @limb all that hangs on it, to where it stands. The copy hangs on the
 * same parent by a like joint. The copies are the scene's last parts, that of @id first. */
MtScene *mt_edit_duplicate (const MtScene *scene, MtPartId id, gboolean limb, GError **error);

/* Copies a limb as its mirror image, such that the same joint values give mirrored poses.
 * The mirror is square to @axis of the limb's root and passes through its origin; for a root itself
 * it is the world's. "left" and "right" change places in the names. */
MtScene *mt_edit_mirror (const MtScene *scene, MtPartId id, MtAxis axis, GError **error);

/* Makes all of the scene its mirror image, across the world's plane square to @axis. No name
 * changes. */
MtScene *mt_edit_reflect (const MtScene *scene, MtAxis axis, GError **error);

/* A scene of that part alone, standing firm at the origin, and named after it. */
MtScene *mt_edit_isolate (const MtScene *scene, MtPartId id, GError **error);
