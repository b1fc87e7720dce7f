/* Parts that belong together: by their place in a product tree, or by their shape. A group is only
 * the path that its parts bear, such as "Arm/Shoulder". */
#pragma once

#include "model/scene.h"

/* Whether @path, which may be NULL, is @group or lies within it. */
gboolean mt_group_holds (const char *group, const char *path);

/* The innermost group that holds both, as a GRefString; or NULL. Either may be NULL. */
char *mt_group_find_common (const char *a, const char *b);

/* The parts (MtPartId) in the group, however deep. */
GArray *mt_scene_list_group (const MtScene *scene, const char *group);

/* The parts (MtPartId) that have the shape of this one, wherever they stand, and itself. */
GArray *mt_scene_list_like (const MtScene *scene, MtPartId id);
