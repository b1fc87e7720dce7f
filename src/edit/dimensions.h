/* The edits of dimensions, and of what follows them. They work as those of edit/part.h do. */
#pragma once

#include "base/error.h"
#include "model/scene.h"

/* Takes a list of model/dimensions.h, which it solves and then shares, and rebuilds what follows.
 */
MtScene *mt_edit_set_dimensions (const MtScene *scene, GArray *dimensions, GError **error);

/* Sets the position or the rotation of the part's joint, from the MtMeasure @first on, to numbers
 * or formulas. */
MtScene *mt_edit_type_origin (const MtScene *scene, MtPartId id, guint first,
                              const char *const *texts, GError **error);

/* The first feature or joint that follows the dimension, however indirectly, in words; or NULL. */
char *mt_scene_name_follower (const MtScene *scene, const char *dimension);

/* Of each joint that an edit has left with fewer formulas. */
void mt_scene_warn_of_lost_formulas (const MtScene *before, const MtScene *after,
                                     MtWarnings *warnings);
