/* A part's way out of the assembly, and so its way in. It is kept in the part's own frame, and
 * moves with it. */
#pragma once

#include "model/scene.h"

#define MT_MAX_PATH_STEPS 10000U

/* The frames (MtTransform) of the part in the world: at its seat, and then at each corner of its
 * way out. NULL if it has no path. */
GArray *mt_scene_get_path (const MtScene *scene, MtPartId id);

/* Works as the edits of edit.h do. The first of @frames is taken to be where the part stands, and
 * corners that lie on a straight line are dropped. A path that was made by putting the part in is
 * the last to be gone in, and one made by taking it out is the first. NULL takes it away. */
MtScene *mt_edit_set_path (const MtScene *scene, MtPartId id, const GArray *frames,
                           gboolean was_put_in, GError **error);

/* The same for a way that the part has gone since @start. One that was taken out is put back. */
MtScene *mt_edit_keep_way (const MtScene *scene, const MtScene *start, MtPartId id,
                           const GArray *way, gboolean was_put_in, GError **error);

/* The part, and those that carry it, stand again as they did in @start, an earlier revision. */
MtScene *mt_edit_put_back (const MtScene *scene, const MtScene *start, MtPartId id, GError **error);
