/* What two revisions of a scene have in common. */
#pragma once

#include "model/scene.h"

/* Whether the two have the same parts with the same names, roles and problems, and joints with the
 * same names, parents, types, limits and leaders: whether lists of one still describe the other. */
gboolean mt_scene_has_same_structure (const MtScene *scene, const MtScene *other);

/* Whether @scene is @other in another pose, in which of the joints that can be set only those of
 * the parts in @moved (MtPartId) differ. That may be NULL. */
gboolean mt_scene_is_posed_from (const MtScene *scene, const MtScene *other, const GArray *moved);
