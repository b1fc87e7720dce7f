/* Streams a table of poses: a row each, under a header that names joints.
 * docs/reference/pose-tables.md lists the forms that it may have. */
#pragma once

#include "base/error.h"
#include "kinematics/kinematic-tree.h"

typedef struct MtPoseTable MtPoseTable;

/* Reads up to the header. It borrows @tree and @warnings. */
MtPoseTable *mt_pose_table_open (const char *path, const MtKinematicTree *tree,
                                 MtWarnings *warnings, GError **error);
void mt_pose_table_free (MtPoseTable *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtPoseTable, mt_pose_table_free)

/* Fills the kinematic tree's variables for up to *@count further poses, and sets *@count to how
 * many: 0 at the end. A bad cell is named by its row and column. */
gboolean mt_pose_table_read (MtPoseTable *table, double *variables, guint *count, GError **error);

/* The same for one pose. It also sets *@time, in seconds, if the table has such a column. */
gboolean mt_pose_table_read_timed (MtPoseTable *table, double *variables, double *time,
                                   guint *count, GError **error);

/* The row that was read last, from 1. */
guint mt_pose_table_get_row_number (const MtPoseTable *table);

/* The variables that have a column, as guint. */
GArray *mt_pose_table_list_settings (const MtPoseTable *table);
