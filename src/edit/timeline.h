/* The edits of the timeline, and the poses along it. These work as the edits of edit/part.h do. */
#pragma once

#include "model/scene.h"
#include "model/timeline.h"

MtScene *mt_timeline_pose_between (const MtTimeline *timeline, const MtScene *scene, guint row,
                                   double share, GError **error);

/* The second stands that @share of the way from the row
 * before @row to it, even if the two have one time. */
MtScene *mt_timeline_pose (const MtTimeline *timeline, const MtScene *scene, double time,
                           GError **error);

MtScene *mt_edit_set_timeline (const MtScene *scene, const MtTimeline *timeline, GError **error);
