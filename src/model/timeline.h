/* Poses at times. Between two of them, each joint moves evenly. A timeline is immutable and
 * reference-counted; a joint that it does not name stays as a scene has it. */
#pragma once

#include "model/poses.h"

typedef struct {
  GArray *joints; /* MtPartId. */
  GArray *times;  /* Doubles: seconds, never falling. */
  GArray *values; /* Doubles: for each time, one for each joint. */
} MtTimeline;

/* An empty one, which may be filled until it is shared. */
MtTimeline *mt_timeline_new (void);
MtTimeline *mt_timeline_ref (const MtTimeline *timeline);
void mt_timeline_unref (MtTimeline *timeline);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtTimeline, mt_timeline_unref)

static inline double
mt_timeline_get_time (const MtTimeline *timeline, guint row)
{
  return g_array_index (timeline->times, double, row);
}

static inline double
mt_timeline_get_value (const MtTimeline *timeline, guint row, guint column)
{
  return g_array_index (timeline->values, double, (gsize) row * timeline->joints->len + column);
}

/* From the first time to the last; at zero if there are none. */
MtSpan mt_timeline_get_span (const MtTimeline *timeline);

/* The first row that is not before @time, or the number of rows. */
guint mt_timeline_find_row (const MtTimeline *timeline, double time);

/* Whether a joint's value ever changes. */
gboolean mt_timeline_moves (const MtTimeline *timeline, guint column);

/* A joint's value at any time. Before the first row and after the last, it stands still. */
double mt_timeline_interpolate (const MtTimeline *timeline, guint column, double time);

/* One with the pose of @scene at @time, in place of any that was there. */
MtTimeline *mt_timeline_put (const MtTimeline *timeline, const MtScene *scene, double time);
MtTimeline *mt_timeline_remove (const MtTimeline *timeline, guint row);

/* These work as the edits of edit.h do. The second stands that @share of the way from the row
 * before @row to it, even if the two have one time. */
MtScene *mt_timeline_pose (const MtTimeline *timeline, const MtScene *scene, double time,
                           GError **error);
MtScene *mt_timeline_pose_between (const MtTimeline *timeline, const MtScene *scene, guint row,
                                   double share, GError **error);

/* Of each joint that the scene's timeline would take past a limit; and of each that an edit has
 * taken out of it. */
void mt_scene_warn_of_timeline (const MtScene *scene, MtWarnings *warnings);
void mt_scene_warn_of_lost_columns (const MtScene *before, const MtScene *after,
                                    MtWarnings *warnings);

/* Fails if it is too long for a scene to keep. */
gboolean mt_timeline_check_size (const MtTimeline *timeline, GError **error);

/* The scene's own, which may be empty. It may still name joints that are gone or that follow
 * others, and hold values that are past the present limits. */
const MtTimeline *mt_scene_get_timeline (const MtScene *scene);
MtScene *mt_edit_set_timeline (const MtScene *scene, const MtTimeline *timeline, GError **error);

/* For drafts. See mt_draft_remap_poses () and mt_draft_rename_in_poses (), which call the last two.
 */
void mt_draft_set_timeline (MtScene *draft, const MtTimeline *timeline);
void mt_draft_remap_timeline (MtScene *draft, MtPartId id, MtRemap remap);
void mt_draft_rename_in_timeline (MtScene *draft, MtPartId old_root, MtRenameFunc rename,
                                  gpointer data);
