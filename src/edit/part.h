/* The edits of parts. Each returns a new scene, or NULL with an error, and leaves
 * its argument as it was. Ids must be those of parts in the scene. Places are in the world frame,
 * in the scene's pose. */
#pragma once

#include "model/scene.h"

/* Adds a loose part at the origin, as the scene's last. @shape may be NULL for a plain frame. */
MtScene *mt_edit_add (const MtScene *scene, const char *name, const MtShape *shape, GError **error);

/* Deletes the part, and frees its children where they stand. */
MtScene *mt_edit_remove (const MtScene *scene, MtPartId id, GError **error);

MtScene *mt_edit_rename (const MtScene *scene, MtPartId id, const char *name, GError **error);

/* See model/groups.h. Empty names in @path are left out. */
MtScene *mt_edit_set_group (const MtScene *scene, MtPartId id, const char *path, GError **error);

/* Children follow. On a jointed part this moves the joint's origin. */
MtScene *mt_edit_place (const MtScene *scene, MtPartId id, MtPlacement placement, GError **error);

/* The same in the parent's frame, with the part's joint at zero. */
MtScene *mt_edit_set_origin (const MtScene *scene, MtPartId id, MtPlacement placement,
                             GError **error);

/* Applies the rigid @motion to the part where it stands. */
MtScene *mt_edit_move (const MtScene *scene, MtPartId id, MtTransform motion, GError **error);

/* The same for @ids (MtPartId) together: each moves once, even if it hangs on another of them. */
MtScene *mt_edit_move_all (const MtScene *scene, const GArray *ids, MtTransform motion,
                           GError **error);

/* Scales the part's own shapes only. */
MtScene *mt_edit_scale (const MtScene *scene, MtPartId id, MtVec3 scale, GError **error);

/* Sets the unit of every mesh file in the parts @ids (MtPartId). If they are several loose parts,
 * the distances between them change in step, so that a row stays a row. Beside files that declare
 * no unit, those that do are left alone. */
MtScene *mt_edit_set_unit (const MtScene *scene, const GArray *ids, double unit, GError **error);

/* With NULL, the robot goes by the name of its file. */
MtScene *mt_edit_name_robot (const MtScene *scene, const char *name, GError **error);
