/* Streams a table of poses: a row each, under a header that names joints. docs/collision.md lists
 * the forms that it may have. */
#pragma once

#include "base/error.h"
#include "kinematics/rig.h"

typedef struct MtPoseTable MtPoseTable;

/* Reads up to the header. It borrows @rig. */
MtPoseTable *mt_pose_table_open (const char *path, const MtRig *rig, MtWarnings *warnings,
                                 GError **error);
void mt_pose_table_free (MtPoseTable *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtPoseTable, mt_pose_table_free)

/* Fills the rig's settings for up to *@count further poses, and sets *@count to how many: 0 at the
 * end. A bad cell is named by its row and column. */
gboolean mt_pose_table_read (MtPoseTable *table, double *settings, guint *count, GError **error);
