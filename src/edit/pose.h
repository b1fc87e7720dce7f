/* The edits of the pose, and of the named poses. These work as the edits of edit/part.h do. */
#pragma once

#include "model/scene.h"

/* Sets the joint that the part hangs on. A value past a limit is refused. */
MtScene *mt_edit_drive (const MtScene *scene, MtPartId id, double value, GError **error);

/* Sets every joint to zero, or as near as its limits allow. */
MtScene *mt_edit_reset_pose (const MtScene *scene, GError **error);

/* Keeps the joint values of @posed, a scene with the same parts, in place of any pose of that name.
 */
MtScene *mt_edit_name_pose (const MtScene *scene, const char *name, const MtScene *posed,
                            GError **error);

/* Sets every joint as the pose has it, as far as its limits allow. Others go to zero. */
MtScene *mt_edit_take_pose (const MtScene *scene, const char *name, GError **error);

MtScene *mt_edit_forget_pose (const MtScene *scene, const char *name, GError **error);

/* As mt_edit_drive (), but a linkage that cannot get there goes as far as it can. */
MtScene *mt_edit_drive_towards (const MtScene *scene, MtPartId id, double value, GError **error);

/* Sets the joints of @values (MtPoseValue) all at once. Those that are passive choose the branch of
 * their loop. */
MtScene *mt_edit_set_values (const MtScene *scene, const GArray *values, GError **error);
