/* How edits and file readers make a scene: fork one, change the fork, and seal it (edit/seal.h).
 * Until then a part's frame is the one it had, or the one it was last made to stand at. */
#pragma once

#include "model/scene.h"

MtScene *mt_draft_fork (const MtScene *scene);

/* An empty one. */
MtScene *mt_draft_new (void);

/* A part of the draft's own, which it may change. */
MtPart *mt_draft_edit_part (MtScene *draft, MtPartId id);

/* Appends a part with no shapes. Its name is checked when the draft is sealed. */
MtPart *mt_draft_add_part (MtScene *draft, const char *name);

/* Parts that are added from now on get higher ids than @last. */
void mt_draft_skip_ids (MtScene *draft, MtPartId last);

/* Appends a part that is like @original in all but its id and name. */
MtPart *mt_draft_add_copy (MtScene *draft, const MtPart *original, const char *name);

/* The part must have no children left. */
void mt_draft_remove_part (MtScene *draft, MtPartId id);

void mt_draft_set_value (MtScene *draft, MtPartId id, double value);
void mt_draft_set_settings (MtScene *draft, MtSettings settings);

/* Sets the robot's name and foreign XML. Either may be NULL. */
void mt_draft_describe (MtScene *draft, const char *name, const char *foreign);

/* The draft shares these, and they must not change any more. */
void mt_draft_set_textures (MtScene *draft, GHashTable *textures);
void mt_draft_set_dimensions (MtScene *draft, GArray *dimensions);
void mt_draft_set_comments (MtScene *draft, GArray *comments);
void mt_draft_set_revision (MtScene *draft, const MtRevision *revision);

/* Sets the part's origin so that, with its present parent, joint and value, it stands at @frame. */
void mt_draft_stand_at (MtScene *draft, MtPartId id, MtTransform frame);

/* Builds and bakes @part's shapes and scale anew, or shares the meshes of a part that has the same.
 * A feature that cannot be built is refused, unless the part has had a failure already. */
gboolean mt_draft_bake (MtScene *draft, MtPart *part, GError **error);

/* The same for what a file has brought, which must open in any case: it is given the failure. */
gboolean mt_draft_bake_anyway (MtScene *draft, MtPart *part, GError **error);

/* That, with the meshes of @earlier, a part of another scene or NULL, if its shapes are the same.
 */
gboolean mt_draft_bake_again (MtScene *draft, MtPart *part, const MtPart *earlier, GError **error);
