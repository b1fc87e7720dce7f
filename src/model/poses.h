/* Poses that are kept in a scene under a name.  */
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

/* MtPoseValue. It may still name parts that have been removed. */
const GArray *mt_scene_get_pose (const MtScene *scene, const char *name);

/* What that pose holds for the part's joint, even if its limits or a linkage forbid that now. */
double mt_scene_get_pose_value (const MtScene *scene, const char *name, const MtPart *part);

/* Warns of each value of that pose that is past its joint's limits. */
void mt_scene_warn_of_pose (const MtScene *scene, const char *name, MtWarnings *warnings);

/* For drafts. @values holds MtPoseValue. */
void mt_draft_put_pose (MtScene *draft, const char *name, const GArray *values);
void mt_draft_forget_pose (MtScene *draft, const char *name);
void mt_draft_take_pose (MtScene *draft, const GArray *values);

/* Remaps the values of the part's joint in the named poses and the timeline, so that they look the
 * same after the joint has been flipped, or given another zero or type. */
void mt_draft_remap_poses (MtScene *draft, MtPartId id, MtRemap remap);

/* Gives those values to other parts, once the tree is turned round.
 * The value of @old_root, which had no joint, is dropped. */
void mt_draft_rename_in_poses (MtScene *draft, MtPartId old_root, MtRenameFunc rename,
                               gpointer data);
