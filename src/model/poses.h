/* Poses that are kept in a scene under a name. The edits work as those of edit.h do. */
#pragma once

#include "base/error.h"
#include "model/scene.h"

typedef struct {
  MtPartId part;
  double value;
} MtPoseValue;

guint mt_scene_count_poses (const MtScene *scene);
const char *mt_scene_pose_name (const MtScene *scene, guint index);
gboolean mt_scene_has_pose (const MtScene *scene, const char *name);

/* What that pose holds for the part's joint, even if its limits or a linkage forbid that now. */
double mt_scene_get_pose_value (const MtScene *scene, const char *name, const MtPart *part);

/* Warns of each value of that pose that is past its joint's limits. */
void mt_scene_warn_of_pose (const MtScene *scene, const char *name, MtWarnings *warnings);

/* Keeps the joint values of @posed, a scene with the same parts, in place of any pose of that name.
 */
MtScene *mt_edit_name_pose (const MtScene *scene, const char *name, const MtScene *posed,
                            GError **error);

/* Sets every joint as the pose has it, as far as its limits allow. Others go to zero. */
MtScene *mt_edit_take_pose (const MtScene *scene, const char *name, GError **error);

MtScene *mt_edit_forget_pose (const MtScene *scene, const char *name, GError **error);

/* For drafts. @values holds MtPoseValue. */
void mt_draft_put_pose (MtScene *draft, const char *name, const GArray *values);
void mt_draft_take_pose (MtScene *draft, const GArray *values);

/* How a joint's values read after a change: factor * value + offset. */
typedef struct {
  double factor;
  double offset;
  gboolean wraps; /* Whole turns are then taken off. */
} MtRemap;

double mt_remap_apply (MtRemap remap, double value);

/* Remaps the values of the part's joint in the named poses and the timeline, so that they look the
 * same after the joint has been flipped, or given another zero or type. */
void mt_draft_remap_poses (MtScene *draft, MtPartId id, MtRemap remap);

/* Gives those values to other parts, once the tree is turned round.
 * The value of @old_root, which had no joint, is dropped. */
void mt_draft_rename_in_poses (MtScene *draft, MtPartId old_root, MtRenameFunc rename,
                               gpointer data);
