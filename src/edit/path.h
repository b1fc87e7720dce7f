/* The edits of a part's way out of the assembly. */
#pragma once

#include "model/scene.h"

/* Works as the edits of edit/part.h do. The first of @frames is taken to be where the part stands,
 * and corners that lie on a straight line are dropped. A path that was made by putting the part in
 * is the last to be gone in, and one made by taking it out is the first. NULL takes it away. */
MtScene *mt_edit_set_path (const MtScene *scene, MtPartId id, const GArray *frames,
                           gboolean was_put_in, GError **error);

/* The part, and those that carry it, stand again as they did in @start, an earlier revision. */
MtScene *mt_edit_put_back (const MtScene *scene, const MtScene *start, MtPartId id, GError **error);
