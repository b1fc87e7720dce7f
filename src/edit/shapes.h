/* The edits of a part's list of shapes. They work as those of edit/part.h do. The part keeps its
 * place and its joints, but what is mated to a feature goes with that; see follow-features.h. */
#pragma once

#include "model/scene.h"

/* The number of shapes as @index adds one, and a NULL @shape removes one. */
MtScene *mt_edit_replace_shape (const MtScene *scene, MtPartId id, guint index,
                                const MtShape *shape, GError **error);

/* Appends copies of @shapes (MtShape). */
MtScene *mt_edit_add_shapes (const MtScene *scene, MtPartId id, const GArray *shapes,
                             GError **error);

/* Takes the shape at @from out, and puts it back so that it has the index @to. */
MtScene *mt_edit_move_shape (const MtScene *scene, MtPartId id, guint from, guint to,
                             GError **error);
