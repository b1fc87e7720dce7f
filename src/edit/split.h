/* Makes a part of each body in a part's file, or of each member of a merged part. */
#pragma once

#include "model/scene.h"

/* 1 unless the part is merged, or one whole file. The first call for a file takes as long as
 * reading it. */
guint mt_part_count_bodies (const MtPart *part);

/* Works as the edits of edit/part.h do. Every body stays where it stood. The part keeps the first;
 * the others become the scene's last parts, and are fixed to it unless it is loose and carries
 * nothing.
 */
MtScene *mt_edit_split (const MtScene *scene, MtPartId id, GError **error);
