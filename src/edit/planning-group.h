/* The edits of kinematics/planning-groups.h. They work as those of edit/part.h do. */
#pragma once

#include "model/scene.h"

/* Makes the group @name that of just @ids (MtPartId): parts on joints that a motor moves, and at
 * most one other as its tip. With none it is removed. The other groups stay as they are now. */
MtScene *mt_edit_set_planning_group (const MtScene *scene, const char *name, const GArray *ids,
                                     GError **error);

MtScene *mt_edit_rename_planning_group (const MtScene *scene, const char *name,
                                        const char *new_name, GError **error);

/* From now on, all are found from the tree again. */
MtScene *mt_edit_forget_planning_groups (const MtScene *scene, GError **error);
